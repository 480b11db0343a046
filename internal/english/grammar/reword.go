package grammar

import (
	"cmp"
	"strings"

	"github.com/openqa-go/openqa/internal/english/wording"
)

// A suggestion is a wording that the grammar takes, and the words that call for it.
type suggestion struct {
	// form holds «hints», which the step's own quotations replace in order.
	form string
	cues string
}

var actionSuggestions = []suggestion{
	{`Click the «name» button`, "click tap button press hit log login sign add create delete remove save close cancel edit"},
	{`Click the «name» link`, "link follow"},
	{`Click «name» in the «text» row`, "row each for"},
	{`Double-click «name»`, "double double-click"},
	{`Right-click «name»`, "right-click context"},
	{`Hover over «name»`, "hover mouse"},
	{`Fill «field» with «value»`, "fill set change update with"},
	{`Type «value» into the «field» field`, "type enter input write search into field box"},
	{`Clear the «field» field`, "clear empty erase"},
	{`Select «option» from «field»`, "select choose pick dropdown option sort filter"},
	{`Tick the «name» checkbox`, "tick check checkbox mark enable agree toggle"},
	{`Untick the «name» checkbox`, "untick uncheck disable"},
	{`Press the Enter key`, "key keyboard shortcut"},
	{`Go to "/path"`, "go navigate visit open page url"},
	{`Go back`, "back previous"},
	{`Reload the page`, "reload refresh"},
	{`Submit the form`, "submit form"},
	{`Upload «file» to «field»`, "upload attach file"},
	{`Download «name»`, "download export"},
	{`Drag «name» to «place»`, "drag drop move reorder"},
	{`Scroll to «name»`, "scroll"},
	{`Accept the dialog`, "accept confirm dialog alert"},
	{`Dismiss the dialog`, "dismiss"},
	{`Switch to the new tab`, "switch tab window popup"},
	{`Remember the text of «name» as total`, "remember store note"},
	{`Wait until «text» is visible`, "wait until load"},
	{`Wait until «text» disappears`, "disappear spinner gone"},
	{`Click «name» if it is visible`, "if optional present"},
}

var checkSuggestions = []suggestion{
	{`I see «text»`, "see visible shown displayed appear message text"},
	{`The «name» button is visible`, "button"},
	{`The «name» section shows «text»`, "show contain display section in"},
	{`The «name» row shows «text»`, "row"},
	{`The «name» field has the value «value»`, "field value input"},
	{`The «name» field is empty`, "empty blank"},
	{`The «name» button is disabled`, "disabled"},
	{`The «name» button is enabled`, "enabled clickable"},
	{`The «name» checkbox is checked`, "checked ticked checkbox selected"},
	{`The list has 3 items`, "items count number many list"},
	{`The table has 3 rows`, "rows table"},
	{`«text» appears before «other text»`, "before after order sorted above below"},
	{`The URL is "/path"`, "url redirected address page"},
	{`The page title is «text»`, "title"},
	{`The dialog says «text»`, "dialog alert modal"},
	{`The downloaded file is named «name»`, "download"},
}

var denialSuggestions = []suggestion{
	{`I do not see «text»`, "see visible shown displayed message"},
	{`The «name» button is not visible`, "button"},
	{`The «name» section does not show «text»`, "contain section in"},
	{`The «name» checkbox is not checked`, "checked ticked checkbox unchecked"},
	{`The URL does not contain "/path"`, "url redirected"},
}

// Nearest returns the wording that the grammar takes and that comes closest
// to text, with the quotations of text in it where they fit. It is a hint
// for a person, and need not mean the same.
func Nearest(text string) string {
	tokens := wording.Tokenize(text)
	tokens = tokens[:min(len(tokens), mostTokens)]
	candidates := actionSuggestions
	if reading := wording.Read(text, wording.Undeclared); reading.Kind == wording.Check {
		if candidates = checkSuggestions; reading.Negated {
			candidates = denialSuggestions
		}
	}
	best, bestScore := candidates[0], 0
	for _, c := range candidates {
		if score := c.score(tokens); score > bestScore {
			best, bestScore = c, score
		}
	}
	own := best.fill(text, tokens)
	if _, ok := Parse(own, wording.Undeclared); ok {
		return own
	}
	return best.fill("", nil)
}

// score counts the cues among tokens. The verb that opens a step counts
// most, and may have a slip in it.
func (s suggestion) score(tokens []wording.Token) int {
	cues, score := wording.Verbs(s.cues), 0
	for i, t := range tokens {
		switch {
		case cues[t.Word] && i == 0:
			score += 3
		case cues[t.Word]:
			score += 2
		case i == 0 && len(t.Word) > 2 && isSlipOf(t.Word, strings.Fields(s.cues)[0]):
			score += 3
		}
	}
	return score
}

// isSlipOf reports whether a and b differ by one letter, or by two that are swapped.
func isSlipOf(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == string([]byte{a[1], a[0]})
}

func (s suggestion) fill(text string, tokens []wording.Token) string {
	var quotations []string
	for _, t := range tokens {
		if t.IsQuoted() {
			quotations = append(quotations, text[t.Start:t.End])
		}
	}
	var out strings.Builder
	for i, piece := range strings.Split(s.form, "«") {
		if hint, rest, ok := strings.Cut(piece, "»"); ok {
			quotations = append(quotations, "")
			piece = cmp.Or(quotations[i-1], `"`+hint+`"`) + rest
		}
		out.WriteString(piece)
	}
	return out.String()
}
