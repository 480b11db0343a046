package explore

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

const (
	userVariable     = "APP_USERNAME"
	passwordVariable = "APP_PASSWORD"
	userMark         = "{{env." + userVariable + "}}"
	passwordMark     = "{{env." + passwordVariable + "}}"
)

// say words a step, with each of texts in quotes. The texts may hold
// placeholders. It returns no step if the grammar would not read them back as
// they are, so that nothing on a page can become an instruction or a selector.
func say(format string, texts ...string) []Step {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	sentence := fmt.Sprintf(format, quoted...)
	ops, ok := grammar.Parse(sentence, wording.Undeclared)
	if !ok || len(ops) != 1 || prose.Printable(sentence) != sentence {
		return nil
	}
	read := append([]string{ops[0].Value}, ops[0].Values...)
	ops[0].Target.Walk(func(t *plan.Target) { read = append(read, t.Name, t.Text, t.CSS) })
	for _, text := range texts {
		if text == "" || !slices.Contains(read, text) {
			return nil
		}
	}
	return []Step{{Text: sentence}}
}

func quote(text string) string {
	switch {
	case !strings.ContainsAny(text, `"”`):
		return `"` + text + `"`
	case !strings.ContainsAny(text, `'’`):
		return `'` + text + `'`
	}
	return "«" + text + "»"
}

func incidental(steps []Step) []Step {
	for i := range steps {
		steps[i].Incidental = true
	}
	return steps
}

// sequence joins the parts, or returns nothing if one could not be worded.
func sequence(parts ...[]Step) []Step {
	if slices.ContainsFunc(parts, func(part []Step) bool { return len(part) == 0 }) {
		return nil
	}
	return slices.Concat(parts...)
}

// text makes a text of the page fit for a step. One that held a secret gives "".
func (x *explorer) text(text string) string {
	if strings.Contains(text, "{{"+placeholder.EnvPrefix) {
		return ""
	}
	text = placeholder.Escape(text)
	if len(x.username) >= 3 {
		text = textmatch.Replace(text, x.username, userMark)
	}
	return text
}

// route returns the part of an address that tells the app's pages apart.
func route(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	route := "/" + strings.TrimLeft(u.RequestURI(), "/")
	if isRoute(u.Fragment) {
		route += "#" + u.EscapedFragment()
	}
	return route
}

func isRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

var query = regexp.MustCompile(`\?[^#]*`)

// pathOf is route without the query.
func pathOf(address string) string { return query.ReplaceAllString(route(address), "") }

func (x *explorer) goTo(address string) []Step {
	steps := say("Go to %s", x.text(route(address)))
	if len(steps) == 0 {
		return nil
	}
	bare := "Go to " + x.text(route(address))
	if ops, ok := grammar.Parse(bare, wording.Undeclared); ok && len(ops) == 1 && ops[0].Value == x.text(route(address)) {
		steps[0].Text = bare
	}
	return steps
}

// clickLink words a click on link, or returns nothing if its name does not single it out.
func (x *explorer) clickLink(page *survey.Page, link survey.Link) []Step {
	namesakes := slices.DeleteFunc(slices.Clone(page.Links), func(l survey.Link) bool { return !l.Visible || !strings.EqualFold(l.Name, link.Name) })
	switch {
	case !link.Visible || link.NewTab || !isSteady(link.Name) || len(namesakes) == 0 || namesakes[0].URL != link.URL:
		return nil
	case len(namesakes) > 1:
		return say("Click the first %s link", x.text(link.Name))
	}
	return say("Click the %s link", x.text(link.Name))
}

// fieldName returns what a step calls field: its label or, if it has none, a selector.
func (x *explorer) fieldName(field survey.Field) string {
	switch {
	case field.Label != "":
		return x.text(field.Label)
	case identifier.MatchString(field.Name):
		return "[name='" + field.Name + "']"
	case identifier.MatchString(field.ID):
		return "#" + field.ID
	}
	return ""
}

var identifier = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

func (x *explorer) fill(field survey.Field, value string) []Step {
	return say("Fill %s with %s", x.fieldName(field), value)
}

// submit words the sending of form, whose last field has just been filled.
func (x *explorer) submit(page *survey.Page, form survey.Form) []Step {
	namesakes := slices.DeleteFunc(slices.Clone(page.Buttons), func(b survey.Button) bool { return b.Name != form.Submit })
	if click := say("Click the %s button", x.text(form.Submit)); len(namesakes) == 1 && len(click) > 0 {
		return click
	}
	return []Step{{Text: "Press Enter"}}
}

var volatile = regexp.MustCompile(`(?i)\d{4}|\d:\d\d|\d+[./-]\d+[./-]\d+|\b[\da-f]{8,}\b|\d\s?(ms|[kmg]i?b)\b|` +
	`\b(ago|today|yesterday|now|morning|afternoon|evening|(mon|tues|wednes|thurs|fri|satur|sun)day)\b|` +
	`\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)

// isSteady reports whether text is worth a check and should read the same
// tomorrow: it holds words, and no date, time, version, size or id.
func isSteady(text string) bool {
	n := utf8.RuneCountInString(text)
	return n >= 2 && n <= 90 && strings.ContainsFunc(text, unicode.IsLetter) && !volatile.MatchString(text)
}

// fresh returns the steady ones among texts that before does not show.
func fresh(texts []string, before *survey.Page) []string {
	var old string
	if before != nil {
		old = strings.Join(before.Lines, "\n")
	}
	var list []string
	for _, text := range texts {
		if isSteady(text) && !textmatch.Mentions(old, text) && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

// noneWords tells of an empty list, which is a fact about the data and not about the page.
var noneWords = regexp.MustCompile(`(?i)\b(no|nothing|none|0|not found|empty)\b`)

// heading returns the heading that best tells page from before, which may be nil.
func heading(page, before *survey.Page) string {
	for i, text := range page.Headings {
		if noneWords.MatchString(text) && !textmatch.Mentions(page.Title, text) {
			continue
		}
		// A page's own heading may be a lesser one of the list that led to it.
		if isSteady(text) && (before == nil || !slices.Contains(before.Headings, text) || i == 0 && before.Headings[0] != text) {
			return text
		}
	}
	return ""
}

// label returns what to call page in a test's name.
func label(page *survey.Page) string {
	title, _, _ := strings.Cut(page.Title, " - ")
	if len(page.Headings) > 0 && isSteady(page.Headings[0]) && (title == "" || textmatch.Mentions(page.Title, page.Headings[0])) {
		title = page.Headings[0]
	}
	if !isSteady(title) {
		title = ""
	}
	return cmp.Or(prose.Clip(title, 50), pathOf(page.URL))
}

// checkAddress checks page's path, up to the first id in it.
func (x *explorer) checkAddress(page *survey.Page) []Step {
	path := pathOf(page.URL)
	segments := strings.Split(path, "/")
	if i := slices.IndexFunc(segments, idSegment.MatchString); i > 1 {
		return say("Verify the URL contains %s", x.text(strings.Join(segments[:i], "/")+"/"))
	}
	return say("Verify the URL is %s", x.text(path))
}

// checkArrival checks that page is the one that shows, coming from before.
func (x *explorer) checkArrival(page, before *survey.Page) []Step {
	checks := say("Verify the %s heading is visible", x.text(heading(page, before)))
	if len(checks) == 0 {
		lines := slices.DeleteFunc(fresh(page.Lines, before), func(line string) bool {
			return strings.ContainsFunc(line, unicode.IsDigit) || len(line) < 6 || noneWords.MatchString(line)
		})
		checks = x.checkTexts(lines, 1)
	}
	if isSteady(page.Title) && (before == nil || before.Title != page.Title) {
		checks = append(checks, say("Verify the page title is %s", x.text(page.Title))...)
	}
	return slices.Concat(x.checkAddress(page), incidental(x.checkQuery(page)), incidental(checks))
}

// checkQuery checks the parameter that best tells page from the captured pages that have its path.
func (x *explorer) checkQuery(page *survey.Page) []Step {
	own := parameters(page.URL)
	best, most := "", 0
	for _, name := range slices.Sorted(maps.Keys(own)) {
		differing := 0
		for _, other := range x.result.Pages {
			differing += rank(pathOf(other.URL) == pathOf(page.URL) && parameters(other.URL).Get(name) != own.Get(name))
		}
		if differing > most && isSteady(own.Get(name)) {
			best, most = name+"="+own.Get(name), differing
		}
	}
	return say("Verify the URL contains %s", x.text(best))
}

// checkTexts checks that up to n of texts show.
func (x *explorer) checkTexts(texts []string, n int) []Step {
	var checks []Step
	for _, text := range texts {
		if len(checks) < n {
			checks = append(checks, say("Verify %s is visible", x.text(text))...)
		}
	}
	return checks
}
