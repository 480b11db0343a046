package helpers

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

// Locator looks in the page and in its frames.
func (p *tab) Locator(selector any) playwright.Locator { return p.FrameLocator().Locator(selector) }

// GetByRole looks in the page and in its frames.
func (p *tab) GetByRole(role playwright.AriaRole, options ...playwright.LocatorGetByRoleOptions) playwright.Locator {
	return p.Locator(":root").GetByRole(role, options...)
}

// GetByText looks in the page and in its frames.
func (p *tab) GetByText(text any) playwright.Locator { return p.FrameLocator().GetByText(text) }

// GetByPlaceholder looks in the page and in its frames.
func (p *tab) GetByPlaceholder(text any) playwright.Locator {
	return p.FrameLocator().GetByPlaceholder(text)
}

// within starts a locator that is for use inside another.
func (p *tab) within() playwright.Locator { return p.Page.Locator(":scope") }

const fields = `:is(input:not([type=hidden], [type=submit], [type=button], [type=reset]), textarea, select, [contenteditable], [role=textbox], [role=combobox])`

const dropdowns = `select, [role=combobox], [role=listbox]`

const buttons = `button, input:is([type=submit], [type=button], [type=reset]), [role=button], .btn, .button`

const controls = `:is(a[href], button, summary, input, select, textarea, [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=switch])`

const icons = `svg, img, i, [role=img]`

const dialogs = `dialog[open], [role=dialog], [role=alertdialog], :is(.modal, .dialog, .popup):not([role], :has([role=dialog]))`

const alerts = `[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], .alert, .toast, .snackbar, .notification, .flash`

// tableRows leaves out a table's head and foot.
const tableRows = `tr:has(td):not(thead *, tfoot *), [role=row]:not(:has([role=columnheader]))`

const listItems = `:is(li, [role=listitem]):not(nav *, header *, footer *)`

// rowsOrItems takes a list's items for rows on a page with no table.
const rowsOrItems = tableRows + `, body:not(:has(table, [role=table], [role=grid])) ` + listItems

const cards = `article, [role=article], .card, .tile, [class$=-card], [class*="-card "]`

// items are whatever a person takes for a row.
const items = `:is(tr:has(td), [role=row], li, [role=listitem], article, .card, .tile)`

// exactly matches a text, whatever its case and the marks or counter around it.
func exactly(text string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^` + marks + spelled(text) + `(\s+\d+|\s*[(\[](\d+|required|optional)[)\]])?` + marks + `$`)
}

const marks = `[\s*:.!?+>«»‹›←→×✓-]*`

// words matches a text that holds these whole words, whatever their case.
func words(text string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|\W)` + spelled(text) + `($|\W)`)
}

func spelled(text string) string {
	return strings.NewReplacer(" ", `\s+`, "'", `['‘’]`, `"`, `["“”]`, "/", `\/`).Replace(regexp.QuoteMeta(fold(text)))
}

// named picks by accessible name.
func named(name string) playwright.LocatorGetByRoleOptions {
	return playwright.LocatorGetByRoleOptions{Name: exactly(name)}
}

// namedWith picks by a part of the accessible name.
func namedWith(name string) playwright.LocatorGetByRoleOptions {
	return playwright.LocatorGetByRoleOptions{Name: words(name)}
}

// holding keeps the elements that have such a text in them.
func (p *tab) holding(text *regexp.Regexp) playwright.LocatorFilterOptions {
	return playwright.LocatorFilterOptions{Has: p.Page.GetByText(text)}
}

// called finds what a person would call name, by its text, label, title or id.
func (p *tab) called(match func(string) *regexp.Regexp, name string) playwright.Locator {
	text, id := match(name), strings.ReplaceAll(strings.ToLower(name), " ", "-")
	return p.Page.GetByText(text).Or(p.Page.GetByLabel(text)).Or(p.Page.GetByPlaceholder(text)).Or(p.Page.GetByAltText(text)).
		Or(p.Page.GetByTitle(text)).Or(p.Page.Locator(testID(id) + ", " + attribute("id", id)))
}

// ofKind finds the elements of a kind that are called name, or hold that text.
func (p *tab) ofKind(kind string, match func(string) *regexp.Regexp, name string) playwright.Locator {
	return p.Page.Locator(kind).And(p.called(match, name)).Or(p.Page.Locator(kind).Filter(playwright.LocatorFilterOptions{Has: p.called(match, name)}))
}

// section finds a region by its label, or by the one heading in it.
func (p *tab) section(name string) playwright.Locator {
	heading := p.Page.Locator("h1, h2, h3, h4, h5, h6, legend, [role=heading]").Filter(playwright.LocatorFilterOptions{HasText: exactly(name)})
	return heading.Locator("xpath=ancestor::*[not(self::header)][count(*) > 1][1][not(self::body or self::main)][count(h1|h2|h3|h4|h5|h6) < 2]").
		Or(p.Page.GetByLabel(exactly(name)).And(p.Page.Locator(":not(" + controls + ")"))).
		Or(p.Page.Locator(testID(name) + ", " + attribute("id", strings.ToLower(name))))
}

// captioned finds the value that follows a caption, in its element or in the next.
func (p *tab) captioned(caption string) playwright.Locator {
	inline := regexp.MustCompile(`(?i)^\s*` + spelled(caption) + `[\s:]+[^\s:]`)
	return p.Page.GetByText(exactly(caption)).Locator("xpath=following-sibling::*[1]").Or(p.Page.GetByText(inline))
}

// beside finds the candidates that share the innermost element of a kind with anchor.
func (p *tab) beside(kind string, anchor, candidates playwright.Locator) playwright.Locator {
	return p.Page.Locator(kind).Filter(playwright.LocatorFilterOptions{Has: anchor}).Last().Locator(candidates)
}

// around finds the candidates that lie closest to anchor.
func (p *tab) around(anchor, candidates playwright.Locator) playwright.Locator {
	both := p.Page.Locator("*").Filter(playwright.LocatorFilterOptions{Has: anchor}).Filter(playwright.LocatorFilterOptions{Has: candidates})
	return both.Last().Locator(candidates)
}

// column is a selector for the cells under a table's header.
func column(header string) string {
	const upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	parts := "concat('', '" + strings.ReplaceAll(header, "'", `', "'", '`) + "')"
	th := fmt.Sprintf("ancestor::table[1]//th[translate(normalize-space(), '%s', '%s') = translate(%s, '%[1]s', '%[2]s')]", upper, strings.ToLower(upper), parts)
	return fmt.Sprintf("xpath=.//*[parent::tr[td][not(parent::tfoot)]][%s][count(preceding-sibling::*) = count(%[1]s/preceding-sibling::*)]", th)
}

// testID is a selector for a test id, under any of its usual attributes.
func testID(id string) string {
	var all []string
	for _, name := range []string{"data-testid", "data-test-id", "data-test", "data-qa", "data-cy"} {
		all = append(all, attribute(name, id))
	}
	return strings.Join(all, ", ")
}

// frame is a selector for the iframe with that title, name or id.
func frame(name string) string {
	return fmt.Sprintf(`iframe:is([title="%s" i], [name="%[1]s" i], [id="%[1]s" i], [aria-label="%[1]s" i])`, inCSS(name))
}

func attribute(name, value string) string { return "[" + name + `="` + inCSS(value) + `"]` }

// inCSS makes a text safe in a selector.
func inCSS(text string) string {
	return regexp.MustCompile(`[^\w\x{80}-\x{10ffff}-]`).ReplaceAllStringFunc(text, func(c string) string { return fmt.Sprintf(`\%06x`, c[0]) })
}

// inXPath refuses a text that would change the meaning of an XPath.
func (p *tab) inXPath(text string) string {
	p.t.Helper()
	if strings.ContainsAny(text, `'"[]|`) {
		p.t.Fatalf("%q cannot stand in an XPath", text)
	}
	return text
}
