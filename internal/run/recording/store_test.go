package recording

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const spec, lock = "tests/b.spec.yaml", "tests/b.lock.yaml"

func projectAt(root string) *settings.Settings {
	return &settings.Settings{Root: root, TestsDir: filepath.Join(root, "tests"), StateDir: filepath.Join(root, ".state")}
}

func click(name string) Entry {
	return Entry{Plan: plan.Plan{{Kind: plan.Click, Target: &plan.Target{Role: "button", Name: name}}}, By: ByAgent}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, s *settings.Settings, file, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(fromRoot(optionsOf(s), file)), 0o755))
	must(t, os.WriteFile(fromRoot(optionsOf(s), file), []byte(text), 0o644))
}

func get(s *settings.Settings, file string) string {
	data, _ := os.ReadFile(fromRoot(optionsOf(s), file))
	return string(data)
}

// clicked returns the name of the button that a step's entry clicks, or "".
func clicked(t *testing.T, st *Store, k Key) string {
	t.Helper()
	e, ok, err := st.Find(k)
	must(t, err)
	if !ok {
		return ""
	}
	return e.Plan[0].Target.Name
}

func TestTheLockFileIsReadableAndInStepOrder(t *testing.T) {
	s := projectAt(t.TempDir())
	st := Open(s)
	st.Expect(Outline{spec, map[string][]string{"Buys": {"Pick a fern", "The basket is empty"}}})
	pick := click("Add")
	pick.Plan[0].Target.Fingerprint = &plan.Fingerprint{Tag: "button", Row: "{{plant}}", Box: []int{1, 2, 3, 4}}
	pick.Plan[0].Target.Quoted = true
	empty := Entry{Plan: plan.Plan{{Kind: plan.CheckText, Target: &plan.Target{TestID: "count"}, Value: "0"}}, By: ByAgent, Interpreted: true}
	must(t, st.Save(map[Key]Entry{{File: spec, Scope: "Buys", Step: "The basket is empty", Occurrence: 0}: empty}))
	must(t, st.Save(map[Key]Entry{{File: spec, Scope: "Buys", Step: "Pick a fern", Occurrence: 0}: pick}))
	want := header + `version: 1
sources:
  b.spec.yaml:
    Buys:
      - step: Pick a fern
        means: click the "Add" button
        by: agent
        plan:
          - op: click
            target:
              role: button
              name: Add
              was: {tag: button, row: '{{plant}}', box: [1, 2, 3, 4]}
      - step: The basket is empty
        means: the element with test id "count" is "0"
        by: agent
        interpreted: true
        plan:
          - op: check_text
            target:
              testid: count
            value: "0"
`
	if got := get(s, lock); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if files, _ := os.ReadDir(s.TestsDir); len(files) != 1 {
		t.Errorf("the tests folder holds %v", files)
	}
}

func TestAnyTextComesBack(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ \t\n\r:#'"{}\[\],&*!|>%@a0~-]{0,8}`),
		rapid.SampledFrom([]string{"<<", "null", "~", "true", "007", "1e3", "2024-01-02", "=======", "a\n<<<<<<< b"}))
	rapid.Check(t, func(t *rapid.T) {
		v := text.Draw(t, "text")
		doc := newDocument()
		doc.set(v, v, []record{newRecord(Key{Step: v}, Entry{Plan: plan.Plan{{
			Kind: plan.Select, Value: v, Values: []string{v}, Target: &plan.Target{Name: v, Fingerprint: &plan.Fingerprint{Name: v}},
		}}})})
		data, err := encode(doc)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := decode("f", data); err != nil || !reflect.DeepEqual(back, doc) {
			t.Fatalf("%v: %+v from\n%s", err, back, data)
		}
	})
}

func TestSourcesWithOneStemKeepTheirOwnEntries(t *testing.T) {
	s := projectAt(t.TempDir())
	sources := []string{spec, "tests/b.spec.yml", "tests/b.feature", "tests/b.feature.spec.yaml", "tests/b_test.go", "tests/b.yaml", "tests/a/b.spec.yaml"}
	for _, source := range sources {
		must(t, Open(s).Save(map[Key]Entry{{File: source, Scope: "T", Step: "Go", Occurrence: 0}: click(source)}))
	}
	for _, source := range sources {
		if got := clicked(t, Open(s), Key{File: source, Scope: "T", Step: "Go", Occurrence: 0}); got != source {
			t.Errorf("%s replays the entry of %q", source, got)
		}
	}
}

func TestSavingTheSameAgainKeepsEveryByte(t *testing.T) {
	s := projectAt(t.TempDir())
	entries := map[Key]Entry{{File: spec, Scope: "T", Step: "Go", Occurrence: 0}: click("Go")}
	must(t, Open(s).Save(entries))
	edited := strings.ReplaceAll(get(s, lock)+"# a note\n", "\n", "\r\n")
	put(t, s, lock, edited)
	put(t, s, spec, "")
	must(t, Open(s).Save(entries))
	must(t, Reconcile(s, []Outline{{spec, map[string][]string{"T": {"Go", "Unrecorded"}}}}))
	if got := get(s, lock); got != edited {
		t.Errorf("the file became\n%s", got)
	}
}

func TestAFileThatCannotBeReadIsReportedAndLeftAlone(t *testing.T) {
	const step = "version: 1\nsources:\n  b.spec.yaml:\n    T:\n      - step: Go\n"
	for text, want := range map[string]string{
		"version: 1\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n":   "b.lock.yaml:2: the recordings hold merge-conflict marks",
		"version: 3\nsources: [new]\nmore: 1\n":                  "format version 3, and this openqa reads up to 2: upgrade",
		"sources: {}\n":                                          "no version",
		"version: [\n":                                           "delete it to record afresh",
		step + "        plan: [{op: explode}]\n":                 `unknown op "explode"`,
		step + "        plan: [{op: check_url, negate: true}]\n": "line 6: field negate",
	} {
		s := projectAt(t.TempDir())
		s.Rerecord = true
		put(t, s, lock, text)
		k := Key{File: spec, Scope: "T", Step: "Go", Occurrence: 0}
		_, _, findErr := Open(s).Find(k)
		for _, err := range []error{findErr, Open(s).Save(map[Key]Entry{k: click("Go")}), Reconcile(s, []Outline{{File: spec}})} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if get(s, lock) != text {
			t.Errorf("%q was changed", text)
		}
	}
}

func TestAnEmptyPlanIsNoRecording(t *testing.T) {
	s := projectAt(t.TempDir())
	k := Key{File: spec, Scope: "T", Step: "Go", Occurrence: 0}
	must(t, Open(s).Save(map[Key]Entry{k: {}}))
	if get(s, lock) != "" {
		t.Error("it was saved")
	}
	put(t, s, lock, "version: 1\nsources: {b.spec.yaml: {T: [{step: Go, plan: []}]}}\n")
	if _, ok, err := Open(s).Find(k); ok || err != nil {
		t.Errorf("found: %v, %v", ok, err)
	}
}

func TestDrafts(t *testing.T) {
	s := projectAt(t.TempDir())
	frozen := *s
	frozen.Frozen = true
	k := Key{File: spec, Scope: "T", Step: "Go", Occurrence: 0}
	must(t, Open(s).SaveDraft(map[Key]Entry{k: click("draft")}))
	if _, err := os.Stat(s.TestsDir); !errors.Is(err, fs.ErrNotExist) {
		t.Error("a draft touched the tests folder")
	}
	if got := clicked(t, Open(s), k) + "/" + clicked(t, Open(&frozen), k); got != "draft/" {
		t.Errorf("a run and a frozen run found %q", got)
	}
	must(t, Open(s).DropDraft(k))
	if clicked(t, Open(s), k) != "" {
		t.Error("the draft was not dropped")
	}

	put(t, s, Open(s).draftFile(Key{File: spec}), "{{{")
	must(t, Open(s).SaveDraft(map[Key]Entry{k: click("draft")}))
	must(t, Open(s).Save(map[Key]Entry{k: click("saved")}))
	must(t, Open(&frozen).Save(map[Key]Entry{k: click("frozen")}))
	if got := clicked(t, Open(s), k); got != "saved" {
		t.Errorf("found %q", got)
	}
	must(t, os.Remove(fromRoot(optionsOf(s), lock)))
	if got := clicked(t, Open(s), k); got != "" {
		t.Errorf("after the lock file was deleted, found %q", got)
	}
}

func TestRerecordingReplaysOnlyWhatItSaved(t *testing.T) {
	s := projectAt(t.TempDir())
	k, other := Key{File: spec, Scope: "T", Step: "Go", Occurrence: 0}, Key{File: spec, Scope: "Not run", Step: "Go", Occurrence: 0}
	must(t, Open(s).Save(map[Key]Entry{k: click("old"), other: click("other")}))
	again := *s
	again.Rerecord = true
	st := Open(&again)
	if got := clicked(t, st, k); got != "" {
		t.Errorf("found %q", got)
	}
	must(t, st.Save(map[Key]Entry{k: click("new")}))
	if got := clicked(t, st, k) + clicked(t, Open(s), k) + clicked(t, Open(s), other); got != "newnewother" {
		t.Errorf("found %q", got)
	}
}

func TestAFileIsParsedOnceAndItsEntriesAreCopies(t *testing.T) {
	s := projectAt(t.TempDir())
	put(t, s, lock, "version: 1\nsources: {b.spec.yaml: {T: [{step: Go, plan: [{op: click, target: {name: A}}]}]}}\n")
	k := Key{File: spec, Scope: "T", Step: "Go", Occurrence: 0}
	first, _ := load(fromRoot(optionsOf(s), lock))
	e, _, _ := Open(s).Find(k)
	e.Plan[0].Target.Name = "changed"
	if second, _ := reload(fromRoot(optionsOf(s), lock)); first != second || clicked(t, Open(s), k) != "A" {
		t.Error("the file was parsed again, or its entry was shared")
	}
}

const writers, perWriter = 3, 8

func TestParallelProcessesDropNothing(t *testing.T) {
	if root, writer, ok := strings.Cut(os.Getenv("RECORDING_WRITER"), "|"); ok {
		var wg sync.WaitGroup
		for i := range perWriter {
			wg.Go(func() {
				if err := Open(projectAt(root)).Save(map[Key]Entry{{File: spec, Scope: writer, Step: "Go", Occurrence: i}: click("x")}); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		return
	}
	s := projectAt(t.TempDir())
	var wg sync.WaitGroup
	for w := range writers {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), fmt.Sprintf("RECORDING_WRITER=%s|%d", s.Root, w))
		wg.Go(func() {
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	wg.Wait()
	if got := strings.Count(get(s, lock), "step: Go"); got != writers*perWriter {
		t.Errorf("%d entries, want %d", got, writers*perWriter)
	}
}
