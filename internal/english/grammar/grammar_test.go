package grammar

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

var update = flag.Bool("update", false, "rewrite the Plans in testdata/taken.txt")

const refused = "refused"

// english returns the Plan of step in English, or refused.
func english(step string, declared wording.Declared) string {
	p, ok := Parse(step, declared)
	if !ok {
		return refused
	}
	return p.String()
}

func lines(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
}

// Each line of taken.txt is "step => Plan".
func TestTakenSteps(t *testing.T) {
	all := lines(t, "testdata/taken.txt")
	for i, line := range all {
		if strings.HasPrefix(line, "# ") {
			continue
		}
		step, want, _ := strings.Cut(line, " => ")
		got := english(step, wording.Undeclared)
		if got == refused || got != want && !*update {
			t.Errorf("%s\n got %s\nwant %s", step, got, want)
		}
		all[i] = step + " => " + got
	}
	if *update {
		if err := os.WriteFile("testdata/taken.txt", []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRefusedSteps(t *testing.T) {
	for _, step := range lines(t, "testdata/refused.txt") {
		if got := english(step, wording.Undeclared); got != refused {
			t.Errorf("%s was taken as: %s", step, got)
		}
	}
}

func TestWhatTheSpecSays(t *testing.T) {
	for _, c := range []struct {
		step     string
		declared wording.Declared
		want     string
	}{
		{`Check "Gift wrap"`, wording.DeclaredCheck, refused},
		{`Click "Save" and I see "Saved"`, wording.DeclaredCheck, refused},
		{`Wait 1 second`, wording.DeclaredCheck, refused},
		{`"Saved"`, wording.DeclaredCheck, `the page shows "Saved"`},
		{`the "Save" button`, wording.DeclaredCheck, `the "Save" button is visible`},
		{`Scroll to the bottom and I see "End"`, wording.DeclaredCheck, `scroll bottom; the page shows "End"`},
		{`I am on "/pots"`, wording.DeclaredCheck, `the URL is "/pots"`},
		{`I am on "/pots"`, wording.DeclaredAction, `go to /pots`},
		{`Ensure "Gift wrap" is selected`, wording.DeclaredAction, refused},
		{`Wait for "Done"`, wording.DeclaredAction, `the page shows "Done"`},
	} {
		if got := english(c.step, c.declared); got != c.want {
			t.Errorf("%s (declared %d)\n got %s\nwant %s", c.step, c.declared, got, c.want)
		}
	}
}

// The English of a Plan leaves out Quoted and Waits.
func TestQuotedAndWaits(t *testing.T) {
	for step, want := range map[string]bool{`Click "Water"`: true, `Click {{name}}`: true, `Click Water`: false} {
		if p, _ := Parse(step, wording.Undeclared); p[0].Target.Quoted != want {
			t.Errorf("%s: Quoted is not %v", step, want)
		}
	}
	for step, want := range map[string]bool{
		`"A" disappears`: true, `Wait until "A" is hidden`: true, `I no longer see "A"`: true, `The "A" row is no longer shown`: true,
		`I do not see "A" any more`: true, `"A" is gone`: true, `The dialog is closed`: true, `"A" becomes hidden`: true,
		`"A" is hidden`: false, `I do not see "A"`: false, `There is no "A" button`: false,
	} {
		if p, _ := Parse(step, wording.Undeclared); p[0].Waits != want {
			t.Errorf("%s: Waits is not %v", step, want)
		}
	}
}

func TestRemembers(t *testing.T) {
	for step, want := range map[string][]string{
		`Remember the "Total" cell as total`:                            {"total"},
		`Save the text of "#id" as {{id}} and remember the URL as here`: {"id", "here"},
		`Remember the price of the cheapest pot as "low"`:               {"low"},
		`Select "Clay" as pot`:                                          nil,
		`Enter Note as Fern`:                                            nil,
		`Save the file as draft`:                                        nil,
		`Type "remember it as x"`:                                       nil,
	} {
		if got := Remembers(step); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", step, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for step, want := range map[string]string{
		`Clcik "Save"`:                     `Click the "Save" button`,
		`Search for "Fern"`:                `Type "Fern" into the "field" field`,
		`No warning message is shown`:      `I do not see "text"`,
		`Go to the nursery page`:           `Go to "/path"`,
		`The basket has a number of items`: `The list has 3 items`,
	} {
		if got := Nearest(step); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
		}
	}
	for _, s := range slices.Concat(actionSuggestions, checkSuggestions, denialSuggestions) {
		if form := s.fill("", nil); english(form, wording.Undeclared) == refused {
			t.Errorf("the suggestion %s is not taken", form)
		}
	}
}

func TestLongSteps(t *testing.T) {
	for _, clause := range []string{`fill the "a" field with "b", `, `the "a" row shows "b" and `} {
		if p, _ := Parse(strings.Repeat(clause, 12)+"press Enter", wording.Undeclared); len(p) != 13 {
			t.Errorf("13 clauses gave: %s", p)
		}
	}
	for _, step := range []string{
		strings.Repeat(`click "a" and `, 25) + "frobnicate",
		`Click "a"` + strings.Repeat(` in the "b" row`, 12) + " somehow",
		strings.Repeat(`"a" `, 5000),
	} {
		if got := english(step, wording.Undeclared); got != refused {
			t.Errorf("taken as %s", got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for some := range slices.Chunk(slices.Concat(lines(f, "testdata/taken.txt"), lines(f, "testdata/refused.txt")), 8) {
		step, _, _ := strings.Cut(some[0], " => ")
		f.Add(step)
	}
	f.Fuzz(checkInvariants)
}

// Halves of real steps reach much deeper into the tables than random bytes do.
func TestSplicedSteps(t *testing.T) {
	all := lines(t, "testdata/taken.txt")
	random := rand.New(rand.NewPCG(1, 2))
	halves := func() (front, back []string) {
		step, _, _ := strings.Cut(all[random.IntN(len(all))], " => ")
		words := strings.Fields(step)
		cut := random.IntN(len(words) + 1)
		return words[:cut], words[cut:]
	}
	for range 300 {
		front, _ := halves()
		_, back := halves()
		checkInvariants(t, strings.Join(slices.Concat(front, back), " "))
	}
}

func checkInvariants(t *testing.T, step string) {
	if nearest := Nearest(step); english(nearest, wording.Undeclared) == refused {
		t.Errorf("the suggestion %s is not taken", nearest)
	}
	Remembers(step)
	for _, declared := range []wording.Declared{wording.Undeclared, wording.DeclaredCheck, wording.DeclaredAction} {
		p, ok := Parse(step, declared)
		if ok != (len(p) > 0) {
			t.Errorf("ok is %v for %d operations", ok, len(p))
		}
		for _, op := range p {
			if declared == wording.DeclaredCheck && op.Kind.ChangesPage() {
				t.Errorf("the check %s would %s", step, op)
			}
			if op.Kind == plan.CheckVisible && op.Not && !op.Optional && op.Target.Name != "" && !op.Target.Quoted {
				t.Errorf("%s denies a description: %s", step, op)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	steps := lines(b, "testdata/taken.txt")
	for i := 0; b.Loop(); i++ {
		step, _, _ := strings.Cut(steps[i%len(steps)], " => ")
		Parse(step, wording.Undeclared)
	}
}
