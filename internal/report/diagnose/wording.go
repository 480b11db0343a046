package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/source"
)

const (
	// alike is the least share of characters that two wordings of one text have in common.
	alike = 0.6
	// longestWording bounds the quadratic cost of comparing.
	longestWording = 300
)

var number = regexp.MustCompile(`\d+([.,]\d+)*`)

// wording explains a text or name that is nearly what the page has.
func (f *failure) wording() *results.Cause {
	if f.err.Reason != fault.TargetLost && f.err.Reason != fault.CheckFailed || slices.ContainsFunc(f.step.Plan, plan.Op.IsAbsence) {
		return nil
	}
	want, got, edits := nearestPair(f.err.Wanted, f.err.Seen)
	if edits == 0 || opposed(want, got) {
		return nil
	}
	if !slices.Equal(number.FindAllString(want, -1), number.FindAllString(got, -1)) {
		// Another number is another fact: offering it as the fix would hide a bug.
		if f.err.Reason == fault.TargetLost && !f.step.Plan.HasCheck() {
			return nil
		}
		return newCause(App, fmt.Sprintf("A value is wrong: expected “%s”, but the page has “%s”", want, got),
			f.watch("Check the app's data and arithmetic. To stop here with the browser open:"), "value", want, got)
	}
	blame := Unclear
	if !f.step.Plan.HasCheck() && respelled(want, got) {
		blame = Test
	}
	var fix string
	switch {
	case !strings.Contains(f.step.Text, want) && f.proposedHeal() != nil:
		return nil
	case !strings.Contains(f.step.Text, want) && !f.usesPlaceholders():
		fix = f.rerun("The recording holds that wording. If the page is right, record the test again:", "--rerecord --frozen=false")
	case f.usesPlaceholders() || strings.Contains(got, `"`):
		fix = f.watch(fmt.Sprintf("If the page is right, make the step at %s, or its data, say “%s”. To look:", f.place(), got))
	default:
		fix = f.rewrite("If the page's wording is right", replaceQuoted(f.step.Text, want, got))
	}
	return newCause(blame, fmt.Sprintf("The wording differs by %s: expected “%s”, but the page has “%s”", prose.Count(edits, "character"), want, got),
		fix, "wording", want, got)
}

// respelled reports whether a and b differ in spelling alone, as "Log in" and
// "Login" do, and not in a word, as "Sign in" and "Sign up" do.
func respelled(a, b string) bool {
	x, y := onlyIn(a, b), onlyIn(b, a)
	return 2*source.EditDistance(x, y) <= min(len(x), len(y))
}

// onlyIn returns the letters of the words that text has and other lacks.
func onlyIn(text, other string) []rune {
	words := func(s string) []string {
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	return []rune(strings.Join(slices.DeleteFunc(words(text), func(w string) bool { return slices.Contains(words(other), w) }), ""))
}

// opposed reports whether one of a and b seems to deny the other.
func opposed(a, b string) bool {
	if lexicon.HasDenial(a) != lexicon.HasDenial(b) {
		return true
	}
	x, y := string(onlyIn(a, b)), string(onlyIn(b, a))
	return lexicon.Reverses(x, y)
}

func (f *failure) usesPlaceholders() bool { return strings.Contains(f.step.Plan.String(), "{{") }

// replaceQuoted replaces want where step quotes it, or else where it first occurs.
func replaceQuoted(step, want, got string) string {
	if strings.Contains(step, `"`+want+`"`) {
		want, got = `"`+want+`"`, `"`+got+`"`
	}
	return strings.Replace(step, want, got, 1)
}

// nearestPair returns the most alike of the wanted and found texts, and the
// edits between them; 0 when none are alike. A text that was found as it is
// cannot be what failed.
func nearestPair(wanted, found []string) (want, got string, edits int) {
	best := alike
	for _, w := range wanted {
		if slices.Contains(found, w) {
			continue
		}
		for _, g := range found {
			a, b := []rune(w), []rune(g)
			longer := max(len(a), len(b))
			if len(a) == 0 || len(b) == 0 || longer > longestWording {
				continue
			}
			d := source.EditDistance(a, b)
			score := 1 - float64(d)/float64(longer)
			if strings.EqualFold(w, g) || !strings.Contains(g, w) && strings.Contains(number.ReplaceAllString(g, "0"), number.ReplaceAllString(w, "0")) {
				score = max(score, alike)
			}
			if score > best || score == best && edits == 0 {
				best, want, got, edits = score, w, g, d
			}
		}
	}
	return want, got, edits
}
