package recording

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

func withProjects(t *testing.T) *settings.Settings {
	s := projectAt(t.TempDir())
	s.Model, s.Projects = "a/model", []settings.Project{{Name: "desktop"}, {Name: "phone", Config: testconfig.Config{Device: "Pixel 7"}}}
	put(t, s, spec, "")
	return s
}

func in(project, scope string) Key {
	return Key{File: spec, Scope: scope, Step: "Open the basket", Project: project}
}

func TestProjectsKeepTheirOwnRecordingsThroughARename(t *testing.T) {
	s := withProjects(t)
	must(t, Open(s).Save(map[Key]Entry{in("desktop", "Old"): click("Basket"), in("phone", "Old"): click("Menu")}))
	must(t, Reconcile(s, []Outline{{File: spec, Scopes: map[string][]string{"New": {"Open the basket"}}}}))
	for project, want := range map[string]string{"desktop": "Basket", "phone": "Menu"} {
		if got := clicked(t, Open(s), in(project, "New")); got != want {
			t.Errorf("%s clicks %q, want %q", project, got, want)
		}
	}
	if get(s, lock) != "" {
		t.Errorf("%s was written", lock)
	}
}

func TestAProjectBorrowsWhatWasRecordedWithoutProjects(t *testing.T) {
	s := withProjects(t)
	must(t, Open(s).Save(map[Key]Entry{in("", "T"): click("Basket")}))
	if desktop, phone := clicked(t, Open(s), in("desktop", "T")), clicked(t, Open(s), in("phone", "T")); desktop != "Basket" || phone != "" {
		t.Errorf("with a model, desktop clicks %q and phone %q", desktop, phone)
	}
	if got := clicked(t, Frozen(s), in("phone", "T")); got != "Basket" {
		t.Errorf("with no model, phone clicks %q", got)
	}

	must(t, Open(s).Save(map[Key]Entry{in("desktop", "T"): click("Basket")}))
	if text := get(s, in("desktop", "T").Lock()); text != "" {
		t.Errorf("what was only borrowed has been copied:\n%s", text)
	}
	must(t, Open(s).Edit(in("desktop", "T"), func(e *Entry) error { *e = click("Cart"); return nil }))
	if desktop, plain := clicked(t, Open(s), in("desktop", "T")), clicked(t, Open(s), in("", "T")); desktop != "Cart" || plain != "Basket" {
		t.Errorf("after an edit, desktop clicks %q and a run without projects %q", desktop, plain)
	}
}
