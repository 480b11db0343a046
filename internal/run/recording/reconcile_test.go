package recording

import (
	"os"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
)

const otherSpec = "tests/sub/c.spec.yaml"

// outline reads "Test: a b, Other: c" as scopes and one-word steps.
func outline(file, text string) Outline {
	o := Outline{file, map[string][]string{}}
	for scope := range strings.SplitSeq(text, ", ") {
		if name, steps, ok := strings.Cut(scope, ": "); ok {
			o.Scopes[name] = strings.Fields(steps)
		}
	}
	return o
}

// recorded returns a project in which the nth step of each test T clicks "Tn".
func recorded(t *testing.T, text string) *settings.Settings {
	s := projectAt(t.TempDir())
	put(t, s, spec, text)
	st, o := Open(s), outline(spec, text)
	st.Expect(o)
	for scope, steps := range o.Scopes {
		for i, n := range occurrences(steps) {
			must(t, st.Save(map[Key]Entry{{File: spec, Scope: scope, Step: steps[i], Occurrence: n}: click(scope + string(rune('1'+i)))}))
		}
	}
	return s
}

// replay lists what a test's steps would click, with "-" for no recording.
func replay(t *testing.T, st *Store, o Outline, scope string) string {
	var names []string
	for i, n := range occurrences(o.Scopes[scope]) {
		name := clicked(t, st, Key{File: o.File, Scope: scope, Step: o.Scopes[scope][i], Occurrence: n})
		if name == "" {
			name = "-"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		name, before, after, test, want string
		entries                         int
		onlyReconciled                  bool
	}{
		{"a step is edited", "A: a b c", "A: a x c", "A", "A1 - A3", 2, false},
		{"steps are reordered", "A: a b a c", "A: c a a b", "A", "A4 A1 A3 A2", 4, false},
		{"the first of equal steps is deleted", "A: a n b n c n", "A: a b n c n", "A", "A1 A3 A4 A5 A6", 5, false},
		{"an equal step is put in front", "A: a b n", "A: a n b n", "A", "A1 - A2 A3", 3, false},
		{"a test is renamed", "A: a b, B: a c", "N: a b, B: a c", "N", "A1 A2", 4, false},
		{"and edited too", "A: a b c", "N: a b x", "N", "A1 A2 -", 2, false},
		{"two like tests are renamed", "A: a b, B: a c", "M: a c, N: a b", "M", "B1 B2", 4, false},
		{"a new test borrows nothing", "A: a b", "A: a b, N: a b", "N", "- -", 2, false},
		{"a test is replaced by another", "A: a b c", "N: a x y", "N", "- - -", 0, false},
		{"two tests swap names", "A: a b, B: c d", "B: a b, A: c d", "B", "A1 A2", 4, true},
		{"steps move to a hook", "A: a b c", "beforeEach: a b, A: c", "beforeEach", "A1 A2", 3, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, o := recorded(t, c.before), outline(spec, c.after)
			st := Open(s)
			st.Expect(o)
			if got := replay(t, st, o, c.test); got != c.want && !c.onlyReconciled {
				t.Errorf("by Expect: %s, want %s", got, c.want)
			}
			must(t, Reconcile(s, []Outline{o}))
			once := get(s, lock)
			if got, n := replay(t, Open(s), o, c.test), strings.Count(once, "- step:"); got != c.want || n != c.entries {
				t.Errorf("by Reconcile: %s in %d entries, want %s in %d", got, n, c.want, c.entries)
			}
			must(t, Reconcile(s, []Outline{o}))
			if get(s, lock) != once {
				t.Error("a second pass changed the file")
			}
		})
	}
}

func TestATestThatIsCutAndLaterPastedElsewhere(t *testing.T) {
	for _, name := range []string{"A", "Renamed"} {
		s := recorded(t, "A: a b, B: c")
		put(t, s, otherSpec, "")
		rest, pasted := outline(spec, "B: c"), outline(otherSpec, name+": a b")
		must(t, Reconcile(s, []Outline{rest, outline(otherSpec, "")}))
		if strings.Contains(get(s, lock), "A1") {
			t.Error("the entries of the cut test stayed")
		}
		must(t, Reconcile(s, []Outline{rest})) // the other file is invalid for a while
		must(t, Reconcile(s, []Outline{rest, pasted}))
		if got := replay(t, Open(s), pasted, name); got != "A1 A2" {
			t.Errorf("%s replays %s", name, got)
		}
	}
}

func TestAStepThatIsDeletedAndPutBack(t *testing.T) {
	s := recorded(t, "A: a b c")
	before := get(s, lock)
	must(t, Reconcile(s, []Outline{outline(spec, "A: a c")}))
	must(t, Reconcile(s, []Outline{outline(spec, "A: a b c")}))
	if got := get(s, lock); got != before {
		t.Errorf("the file became\n%s", got)
	}
}

func TestAnUnrelatedTestInheritsNothing(t *testing.T) {
	s := recorded(t, "A: save")
	put(t, s, otherSpec, "")
	o := outline(otherSpec, "N: x y save z")
	must(t, Reconcile(s, []Outline{outline(spec, ""), o}))
	if got := replay(t, Open(s), o, "N"); got != "- - - -" {
		t.Errorf("it replays %s", got)
	}
}

func TestASpecThatIsRenamed(t *testing.T) {
	s, o := recorded(t, "A: a b"), outline(otherSpec, "A: a b")
	frozen := *s
	frozen.Frozen = true
	frozenReplay := func() string {
		must(t, Reconcile(&frozen, []Outline{o}))
		st := Open(&frozen)
		st.Expect(o)
		return replay(t, st, o, "A")
	}
	put(t, s, otherSpec, "A: a b")
	if got := frozenReplay(); got != "- -" {
		t.Errorf("a copy replays %s", got)
	}
	must(t, os.Remove(fromRoot(optionsOf(s), spec)))
	if got := frozenReplay(); got != "A1 A2" || get(s, lock) == "" {
		t.Errorf("a frozen run replays %s, and left the lock file as %q", got, get(s, lock))
	}
	must(t, Reconcile(s, []Outline{o}))
	if got := replay(t, Open(s), o, "A"); got != "A1 A2" || get(s, lock) != "" {
		t.Errorf("it replays %s, and the old lock file is %q", got, get(s, lock))
	}
}

func TestWhatHasNoOutlineIsKept(t *testing.T) {
	s := recorded(t, "A: a b")
	const foreign = "packages: [a]\n"
	put(t, s, "tests/deps.lock.yaml", foreign)
	before := get(s, lock)
	must(t, Reconcile(s, []Outline{outline("tests/b.feature", "A: a b")}))
	if get(s, lock) != before || get(s, "tests/deps.lock.yaml") != foreign {
		t.Error("an invalid spec's entries, or another program's file, changed")
	}
}
