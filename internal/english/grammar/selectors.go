package grammar

import (
	"regexp"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// lazily compiles expr when it is first used, since every test binary links this package.
func lazily(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// The parts of a CSS selector.
const (
	tags = `a|button|input|select|textarea|form|label|div|span|p|ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]|img|nav|header|footer|main|` +
		`section|article|aside|dialog|iframe|option|body`
	rareTags    = `html|svg|canvas|video|audio|pre|code|strong|em|b|i|small|dl|dt|dd|details|summary|fieldset|legend|figure|caption|tfoot|progress|blockquote|hr`
	pseudoNames = `nth|first|last|only|not|has|is|where|checked|disabled|enabled|focus|hover|visible|empty|invalid|valid|required|optional|read|indeterminate`
	qualifier   = `(?:[#.]-?[A-Za-z_][\w-]*|\[[\w:-]+(?:[~|^$*]?=.*)?\]|::?[a-z-]+(?:\(.*\))?)`
	compound    = `(?:(?:` + tags + `|` + rareTags + `|\*)` + qualifier + `*|(?:[a-z]+(?:-[a-z\d]+)+)?` + qualifier + `+)`
)

var (
	// certainCSS could be no label; likelyCSS could be a hashtag or a file's
	// name; possibleCSS is a selector only where the step says so.
	certainCSS = lazily(`^(?:(?:` + tags + `|\*)?(?:[#.][A-Za-z_][\w-]*)*(?:\[[\w-]+[~|^$*]?=.*\]|\[(?:data|aria)-[\w-]+\]|:(?:` + pseudoNames + `)\b)` +
		`|(?:` + tags + `)#[A-Za-z_]|(?:` + tags + `|(?:` + tags + `)?[#.][A-Za-z_][\w.-]*)(?:\[[a-z-]+\]| ?> ?[a-z.#\[*])` +
		`|(?:(?:` + tags + `)?[#.][A-Za-z_][\w.-]*|` + tags + `)(?:,| [+~])? (?:[.#][A-Za-z_]|(?:` + tags + `)(?:[.#][A-Za-z_]|\[))` +
		`|(?:` + tags + `)?[#.][A-Za-z_][\w.-]* (?:\[|(?:` + tags + `)(?:$|:| [.#>])))`)
	likelyCSS   = lazily(`^(?:(?:` + tags + `)?(?:#[A-Za-z_][\w-]*|\.[a-z_][\w-]*)+|h[1-6])$`)
	possibleCSS = lazily(`^` + compound + `(?:(?: ?[>+~,] ?| )` + compound + `)*$`)
	hashtag     = lazily(`^(?:#[A-Za-z_]|\.[a-z_])[\w-]*$`)
	xpath       = lazily(`^(?:\(*\.?//[\w*]|/html\b)`)
	fileName    = lazily(`^\w+\.(?:txt|csv|png|jpe?g|gif|svg|pdf|html?|js|ts|css|json|xml|md|go|py|zip|docx?|xlsx?|com|org|net|io)$`)

	// otherLocator is a locator in another tool's notation, and no text: "text=Save", "button*=Save".
	otherLocator = lazily(`^(?:text|role|data-testid|(?:button|div|span|h[1-6])\*?|\*)=\S`)
)

// selector reads text as CSS or XPath. Unless the step says that it is one,
// it must look like one.
func selector(t *plan.Target, text string, said bool) bool {
	css, isCSS := strings.CutPrefix(text, "css=")
	path, isXPath := strings.CutPrefix(text, "xpath=")
	switch {
	case !said && !strings.ContainsAny(text, "#.[:>/=123456"): // spares plain words the expressions
		return false
	case isXPath || xpath().MatchString(text):
		t.XPath = path
	case isCSS || certainCSS().MatchString(text), said && possibleCSS().MatchString(text) && !fileName().MatchString(text):
		t.CSS = css
	case hashtag().MatchString(text):
		t.Name, t.Quoted = text, true // the executor tries it as a name, then as a selector
	case likelyCSS().MatchString(text) && !fileName().MatchString(text):
		t.CSS = text
	default:
		return false
	}
	return t.Name+t.CSS+t.XPath != ""
}

// isSelector reports whether the token that opens s is said to be a selector:
// by backticks, by Capybara's "within", or by a mark where it has no quotes.
func (s span) isSelector() bool {
	t := s.first()
	if !t.IsQuoted() {
		return strings.ContainsAny(t.Text, "#.[")
	}
	return t.Quote == '`' || s.wordBefore() == "within" && s.to == len(s.tokens)
}
