package grammar

import (
	"flag"
	"fmt"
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
		`Clcik "Save"`:                                   `Click "Save"`,
		`"Fern" is not visibel in the dialog`:            `"Fern" is not visible in the dialog`,
		`I do not see Wilted`:                            `I do not see "Wilted"`,
		`The Delete button is not visible`:               `The "Delete" button is not visible`,
		`No warning message is shown`:                    `No "text" is shown`,
		`Wait until the spinner disappears`:              `Wait until "text" disappears`,
		`Go to the nursery page`:                         `Go to "/path"`,
		`I should not be on the login page`:              `I should not be on "/path"`,
		`Fill "Email" with a random address`:             `Fill "Email" with "text"`,
		`Click the cheapest plant in the "Sale" section`: `Click "name" in the "Sale" section`,

		// No wording that the grammar takes means the same.
		`Pause`:                             "",
		`Clock "Save"`:                      "",
		`Search for "Fern"`:                 "",
		`Enter a valid postcode`:            "",
		`Check the total`:                   "",
		`The "Alerts" switch is glowing`:    "",
		`Click the second seedling`:         "",
		`Only "Fern" is listed`:             "",
		`I do not see "Fern" and "Moss"`:    "",
		`The basket has a number of items`:  "",
		`Click "Next" until "End" is shown`: "",
	} {
		if got := Nearest(step); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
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
	t.Parallel()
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
	if _, ok := Parse(step, wording.Undeclared); !ok {
		checkSuggestion(t, step)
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

func checkSuggestion(t *testing.T, step string) {
	nearest := Nearest(step)
	if nearest == "" {
		return
	}
	if english(nearest, wording.Undeclared) == refused {
		t.Errorf("the suggestion %s is not taken", nearest)
	}
	for _, l := range wording.Read(step, wording.Undeclared).Literals {
		if !strings.Contains(nearest, l.Text) && !l.Number {
			t.Errorf("the suggestion %s for %s loses %s", nearest, step, l.Text)
		}
	}
}

// Every quotation of a step that is taken must reach its Plan.
func TestNoQuotationIsDropped(t *testing.T) {
	for _, line := range lines(t, "testdata/taken.txt") {
		step, _, _ := strings.Cut(line, " => ")
		p, _ := Parse(step, wording.Undeclared)
		for _, token := range wording.Tokenize(step) {
			isRole := singularRoles[strings.ReplaceAll(token.Text, "_", " ")] != "" || strings.HasSuffix(token.Text, "_element")
			if text := strings.Trim(token.Text, "/"); token.IsQuoted() && !isRole && !strings.Contains(p.String(), text) {
				t.Errorf("%s loses %s: %s", step, text, p)
			}
		}
	}
}

// A check and its negation must differ in nothing but that.
func TestADenialReadsTheSameSubject(t *testing.T) {
	subjects := []string{`"Name"`, `the "Name" field`, `the "Name" dropdown`, `the "Fern" row`, `the dialog`, `the "#note" element`, `the status`, `the page`}
	objects := []string{`"Ada"`, `the text "Ada"`, `the error "Ada"`, `the value "Ada"`, `the "Ada" button`, `"#ada"`, `the option "Ada"`}
	for _, subject := range subjects {
		for _, object := range objects {
			for _, form := range []string{"%[1]s should %[3]scontain %[2]s", "%[1]s should %[3]shave %[2]s", "I should %[3]ssee %[2]s in %[1]s"} {
				denial := fmt.Sprintf(form, subject, object, "not ")
				no, taken := Parse(denial, wording.Undeclared)
				yes, _ := Parse(fmt.Sprintf(form, subject, object, ""), wording.Undeclared)
				if taken && (yes == nil || !slices.ContainsFunc(no, func(op plan.Op) bool {
					return op.Not && op.Kind == yes[0].Kind && op.Target.String() == yes[0].Target.String()
				})) {
					t.Errorf("%s: %s, but its affirmation: %s", denial, no, yes)
				}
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
