package healer

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

type fp = plan.Fingerprint

// button returns a button in a fixed place, altered by changes.
func button(name string, changes ...func(*fp)) fp {
	f := fp{Tag: "button", Role: "button", Name: name, Nearby: "Your plants Help", Path: "main[1]/div[1]/button[1]", Box: []int{40, 200, 90, 30}}
	for _, change := range changes {
		change(&f)
	}
	return f
}

func id(v string) func(*fp)     { return func(f *fp) { f.ID = v } }
func row(v string) func(*fp)    { return func(f *fp) { f.Row = v } }
func region(v string) func(*fp) { return func(f *fp) { f.Region = v } }
func class(v string) func(*fp)  { return func(f *fp) { f.Class = v } }
func text(v string) func(*fp)   { return func(f *fp) { f.Text = v } }
func role(v string) func(*fp)   { return func(f *fp) { f.Role = v } }
func href(v string) func(*fp)   { return func(f *fp) { f.Tag, f.Role, f.Href = "a", "link", v } }
func beside(f *fp)              { f.Box[0], f.Path = f.Box[0]+10, "main[1]/div[1]/button[2]" }
func far(f *fp) {
	f.Box, f.Path, f.Nearby = []int{900, 1500, 60, 20}, "div[4]/p[2]/button[1]", "Newsletter"
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		name    string
		was     fp
		page    []fp
		refusal string // or else the first candidate is accepted
	}{
		{"reworded in place", button("Sign in"), []fp{button("Log in"), button("Help", beside)}, ""},
		{"a new id", button("Save", id("a")), []fp{button("Save", id("b"))}, ""},
		{"moved with its id", button("Save", id("a")), []fp{button("Save changes", id("a"), far)}, ""},
		{"an icon got a name", button("", id("bin")), []fp{button("Remove", id("bin"))}, ""},
		{"a link was renamed", button("Journal", href("/blog"), id("b")), []fp{button("Stories", href("/blog/"), id("b"))}, ""},
		{"its row moved", button("Remove", row("Fern")), []fp{button("Delete", row("Fern"), beside), button("Delete", row("Moss"))}, ""},
		{"its row is masked", button("Remove", row(plan.Mask("ada@a.test"))), []fp{button("Delete", row("ada@a.test")), button("Delete", row("bob@a.test"))}, ""},
		{"an object from around it", button("Add"), []fp{button("Add plants")}, ""},
		{"links to one place are no rivals", button("Help", href("/h")), []fp{button("Help", href("/h")), button("Help", href("/h"), beside)}, ""},

		{"an empty page", button("Save"), nil, "nothing to compare"},
		{"another meaning, whatever its id", button("Follow", id("f")), []fp{button("Unfollow", id("f"))}, "does not mean"},
		{"a stale aria-label", button("Ann", text("Follow")), []fp{button("Ann", text("Unfollow"))}, "its text"},
		{"another icon", button("", id("x"), class("icon-edit")), []fp{button("", id("x"), class("icon-trash"))}, "another action"},
		{"words that say nothing", button("Water", id("w")), []fp{button("Prune", id("w"))}, "neither its name"},
		{"another row", button("Remove", row("Fern"), id("r1")), []fp{button("Remove", row("Fern deluxe"), id("r1"))}, `not in the row "Fern"`},
		{"an icon with a like id elsewhere", button("", id("delete")), []fp{button("", id("comment-delete"), far)}, "below the threshold"},
		{"a row's button for the toolbar's", button("Delete"), []fp{button("Delete", row("Fern"))}, "was in none"},
		{"another dialog", button("OK", id("ok"), region(`dialog "Save plant"`)), []fp{button("OK", id("ok"), region(`dialog "Water bill"`))}, "not in the dialog"},
		{"another form", button("Save", region(`form "Billing"`)), []fp{button("Save", region(`form "Shipping"`))}, "not in the form"},
		{"another kind", button("Search"), []fp{button("Search", role("textbox"))}, "another kind"},
		{"its neighbour", button("Support"), []fp{button("Help")}, "already there"},
		{"two that fit", button("Save"), []fp{button("Save changes"), button("Save changes", beside)}, "fits about as well"},
		{"another product at its address", button("Fern", href("/p"), id("p")), []fp{button("Cactus", href("/p"), id("p"))}, "neither its name"},
		{"another person", button("Ada Lovelace", href("/me")), []fp{button("Grace Hopper", href("/me"))}, "does not mean"},
		{"another masked row", button("Remove", row(plan.Mask("ada@a.test"))), []fp{button("Remove", row("bob@a.test"))}, "not in the row"},
		{"a blank", button("Pay", id("p")), []fp{button("", id("p"))}, "went blank"},
		{"a missing value", button("Save", id("s")), []fp{button("Save undefined", id("s"))}, "is code"},
		{"a translation key", button("Save", id("s")), []fp{button("button.save", id("s"))}, "is code"},
		{"a key in camel case", button("Sign in", id("s")), []fp{button("signIn", id("s"))}, "is code"},
		{"plain text", button("Save", id("s")), []fp{button("Save", id("s"), role(""))}, "plain text"},
		{"a namesake elsewhere", button("Save"), []fp{button("Save", far)}, "below the threshold"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := Match(c.was, c.page, DefaultThreshold)
			if v.Accepted != (c.refusal == "") || v.Accepted && v.Index != 0 || !strings.Contains(v.Reason, c.refusal) ||
				v.Accepted != (v.Confidence >= DefaultThreshold) {
				t.Errorf("%+v", v)
			}
		})
	}
}

func TestDiffers(t *testing.T) {
	for _, c := range []struct {
		name     string
		was, now fp
		placed   bool
		differs  bool
	}{
		{"it moved", button("Save"), button("Save", far), false, false},
		{"it has a new id", button("Save", id("a")), button("Save", id("b")), false, false},
		{"it became a link", button("Save"), button("Save", href("/save")), false, false},
		{"its heading was reworded", button("Save", region("section Profile")), button("Save", region("section Identity")), false, false},
		{"its row has a new number", button("Open", row("Order 41")), button("Open", row("Order 42")), false, false},
		{"the step picks the row", button("Open", row("Fern")), button("Open", row("Moss")), true, false},
		{"its text is read", button(""), button("report.pdf"), false, false},

		{"plain text", button("Save"), button("Save", role("")), true, true},
		{"a field", button("Search"), button("Search", role("textbox")), false, true},
		{"another row", button("Open", row("Fern"), id("o")), button("Open", row("Moss"), id("o")), false, true},
		{"another form", button("Save", region("form Billing")), button("Save", region("form Shipping")), false, true},
		{"another dialog", button("OK", id("ok"), region("dialog Discard draft")), button("OK", id("ok"), region("dialog Close account")), false, true},
		{"outside the dialog", button("Delete", region("dialog")), button("Delete"), false, true},
		{"a link elsewhere", button("Save"), button("Save", href("/help"), far), false, true},
		{"a broken name", button("Save", id("s")), button("undefined", id("s")), true, true},
	} {
		if why := Differs(c.was, c.now, c.placed); (why != "") != c.differs {
			t.Errorf("%s: %q", c.name, why)
		}
	}
}

func TestRenamesDoNotAddUpToAnotherMeaning(t *testing.T) {
	if !Drifts("Save profile", button("Save"), button("Save message")) || Drifts("Log in", button("Sign in"), button("Login")) {
		t.Error("only the first rename leaves the quoted name's meaning")
	}
}

func TestNoThresholdLiftsAVeto(t *testing.T) {
	if v := Match(button("Follow", id("f")), []fp{button("Unfollow", id("f"))}, 0); v.Accepted {
		t.Errorf("%+v", v)
	}
	if v := Match(button("Save"), []fp{button("Save")}, 1); v.Accepted {
		t.Errorf("a threshold of 1 accepted %+v", v)
	}
}

func TestAnyPageGivesAVerdict(t *testing.T) {
	fingerprints := rapid.Make[fp]()
	rapid.Check(t, func(t *rapid.T) {
		page := rapid.SliceOfN(fingerprints, 1, 3).Draw(t, "page")
		v := Match(page[0], page, DefaultThreshold)
		if !(v.Confidence >= 0 && v.Confidence < 1) || v.Reason == "" || v.Index >= len(page) {
			t.Fatalf("%+v", v)
		}
	})
}

func TestAsk(t *testing.T) {
	was := button("Water", id("w"), row("Fern"))
	sure := choice{1, 0.95, "it waters the fern"}
	for _, c := range []struct {
		name     string
		page     []fp
		answers  []any
		accepted bool
		requests int
	}{
		{"it knows the word", []fp{button("Irrigate", id("w"), row("Fern"))}, []any{sure}, true, 1},
		{"it corrects itself", []fp{button("Irrigate", row("Fern"))}, []any{choice{7, 1, ""}, choice{1, 95, ""}, sure}, true, 3},
		{"it is unsure", []fp{button("Irrigate", row("Fern"))}, []any{choice{1, 0.69, "perhaps"}}, false, 1},
		{"it finds none", []fp{button("Prune", row("Fern"))}, []any{choice{0, 1, "gone"}}, false, 1},
		{"it picks one of two alike", []fp{button("Irrigate", row("Fern")), button("Irrigate", row("Fern"), beside)}, []any{sure}, false, 1},
		{"another row is not offered", []fp{button("Water", id("w"), row("Moss"))}, []any{sure}, false, 0},
		{"nor another meaning", []fp{button("Water all", id("w"), row("Fern")), button("Prune", row("Fern"), beside)}, []any{sure}, false, 0},
		{"nor a neighbour", []fp{button("Help", row("Fern"))}, []any{sure}, false, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			model := modeltest.New(modeltest.Submit(c.answers...))
			v, usage, err := Ask(t.Context(), model, "Water the fern", was, c.page, DefaultThreshold)
			if err != nil || v.Accepted != c.accepted || usage.Requests != c.requests {
				t.Errorf("%+v, %+v, %v", v, usage, err)
			}
			if seen := model.Seen(); c.requests > 0 && (!strings.Contains(seen, "Water the fern") || !strings.Contains(seen, c.page[0].Name)) {
				t.Errorf("the model saw %s", seen)
			}
		})
	}
}

func TestSubstitute(t *testing.T) {
	for _, c := range []struct {
		quoted   string
		chosen   fp
		page     []fp
		accepted bool
	}{
		{"Login", button("Sign in"), []fp{button("Sign in"), button("Sign up")}, true},
		{"Delete", button("", class("icon-trash")), nil, true},
		{"Delete", button("", class("icon-trash-all")), nil, false},
		{"Delete", button(""), nil, false},
		{"Follow", button("Unfollow", id("follow")), nil, false},
		{"Checkout", button("Browse"), nil, false},
		{"Save", button("Save profile"), []fp{button("Save address", beside)}, false},
	} {
		if v := Substitute(c.quoted, c.chosen, c.page, DefaultThreshold); v.Accepted != c.accepted {
			t.Errorf("%s for %q: %+v", c.chosen, c.quoted, v)
		}
	}
}
