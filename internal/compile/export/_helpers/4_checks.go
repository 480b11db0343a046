package helpers

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// A reading is one look at something, in each form that a person may take it in.
type reading func() ([]string, error)

// until tries f until it has no error, or the wait is over.
func (p *tab) until(f func() error) error {
	for end := time.Now().Add(p.wait); ; time.Sleep(50 * time.Millisecond) {
		if err := f(); err == nil || time.Now().After(end) {
			return err
		}
	}
}

func compare(read reading, m matcher, want bool) error {
	texts, err := read()
	if err != nil || slices.ContainsFunc(texts, m.fits) == want {
		return err
	}
	found := "nothing"
	if len(texts) > 0 {
		found = `"` + fold(texts[0]) + `"`
	}
	if want {
		return fmt.Errorf("want something that %s\nfound %s", m.says, found)
	}
	return fmt.Errorf("want nothing that %s\nfound %s", m.says, found)
}

// expect waits for a reading to match.
func (p *tab) expect(read reading, m matcher) {
	p.t.Helper()
	p.must(p.until(func() error { return compare(read, m, true) }))
}

// expectAtRest is expect for what would also hold on a page that has not loaded.
func (p *tab) expectAtRest(read reading, m matcher) {
	p.t.Helper()
	p.must(p.atRest(func() error { return compare(read, m, true) }))
}

// expectNot waits for a reading not to match, on a page that is at rest.
func (p *tab) expectNot(read reading, m matcher) {
	p.t.Helper()
	p.must(p.atRest(func() error { return compare(read, m, false) }))
}

func (p *tab) atRest(check func() error) error {
	p.rest()
	return p.until(func() error {
		var status int
		p.locked(func() { status = p.status })
		shown, err := p.Evaluate(`() => !!document.body?.innerText.trim() || !!document.querySelector("img, svg, canvas, input, iframe")`)
		if err != nil || shown != true || status >= 500 || strings.HasPrefix(p.URL(), "chrome-error:") {
			return errors.New("the page is blank or broken, so an absence proves nothing")
		}
		return check()
	})
}

// holds reports whether a reading matches once the page is at rest.
func (p *tab) holds(read reading, m matcher) bool {
	p.rest()
	return compare(read, m, true) == nil
}

// expectVisible waits for the page to show one of the elements.
func (p *tab) expectVisible(l playwright.Locator) {
	p.t.Helper()
	p.expect(countOf(l), atLeast("1"))
}

// expectHidden waits for the page to show none of the elements.
func (p *tab) expectHidden(l playwright.Locator) {
	p.t.Helper()
	p.expectAtRest(countOf(l), equals("0"))
}

// expectThere waits for the scope of a check, without which an absence proves nothing.
func (p *tab) expectThere(scope playwright.Locator) {
	p.t.Helper()
	p.must(scope.First().WaitFor(playwright.LocatorWaitForOptions{State: playwright.WaitForSelectorStateAttached}))
}

// expectNoAlert fails if the last action brought up such a message, even one that goes away.
func (p *tab) expectNoAlert(m matcher) {
	p.t.Helper()
	p.must(compare(func() ([]string, error) { return p.alerts, nil }, m, false))
}

// readText returns the visible text of an element as it is written, and as it is styled.
const readText = `el => {
	if (el.matches("input, textarea")) return [el.value];
	const read = (el, styled) => {
		const style = getComputedStyle(el);
		if (style.display === "none" || style.opacity === "0" || el.matches("script, style, noscript, textarea")) return "";
		if (el.matches("input")) return /^(submit|button|reset)$/.test(el.type) ? el.value : "";
		if (el.matches("select")) return [...el.selectedOptions].map(o => o.label).join("\n");
		if (el.matches("iframe")) return el.contentDocument?.body ? read(el.contentDocument.body, styled) : "";
		const shown = style.visibility === "visible" && style.fontSize !== "0px" && !el.matches("details:not([open])") &&
			(style.display === "contents" || el.checkVisibility());
		const slotted = el.assignedNodes?.() ?? [];
		return [...(slotted.length ? slotted : (el.shadowRoot ?? el).childNodes)].map(node => {
			if (node.nodeType === 1) {
				const display = getComputedStyle(node).display;
				const inRow = node.matches("br") || /^(inline-|table-cell)/.test(display) || /flex/.test(style.display) && style.flexDirection === "row";
				const gap = inRow ? "\t" : /^(inline|contents|none)$/.test(display) ? "" : "\n";
				return (node.matches("dd") ? "\t" : gap) + read(node, styled) + (node.matches("dt") ? "\t" : gap);
			}
			const text = node.nodeType === 3 && shown ? node.data.normalize().replace(/\s+/g, " ") : "";
			return !styled ? text : {uppercase: text.toUpperCase(), lowercase: text.toLowerCase(),
				capitalize: text.replace(/(^|\s)\S/g, c => c.toUpperCase())}[style.textTransform] ?? text;
		}).join("");
	};
	return [read(el, false), read(el, true)];
}`

// evaluate reads one element with a script that returns a list of texts.
func evaluate(l playwright.Locator, script string, arg any) reading {
	return func() (texts []string, err error) {
		result, err := l.Evaluate(script, arg)
		list, _ := result.([]any)
		for _, text := range list {
			texts = append(texts, fmt.Sprint(text))
		}
		return texts, err
	}
}

// textOf reads an element's visible text.
func textOf(l playwright.Locator) reading { return evaluate(l, readText, nil) }

// textAfter reads an element's visible text, also without its own caption.
func textAfter(caption string, l playwright.Locator) reading {
	return func() ([]string, error) {
		texts, err := textOf(l)()
		if err == nil && strings.HasPrefix(strings.ToLower(fold(texts[0])), strings.ToLower(caption)) {
			texts = append(texts, strings.TrimLeft(fold(texts[0])[len(caption):], ": "))
		}
		return texts, err
	}
}

// pageText reads the visible text of the page and its frames.
func (p *tab) pageText() ([]string, error) {
	texts, err := textOf(p.Page.Locator("body"))()
	for _, frame := range p.Frames() {
		if owner, e := frame.FrameElement(); e == nil && err == nil && frame.URL() != "" {
			if shown, _ := owner.IsVisible(); shown {
				var more []string
				more, err = textOf(frame.Locator(":root"))()
				texts = append(texts, more...)
			}
		}
	}
	return texts, err
}

// pageLines reads the page's text, and each block of it.
func (p *tab) pageLines() ([]string, error) {
	texts, err := p.pageText()
	return append(texts, strings.Split(strings.Join(texts, "\n"), "\n")...), err
}

// valueOf reads what a field holds.
func valueOf(l playwright.Locator) reading {
	return evaluate(l, `el => el.selectedOptions ? [[...el.selectedOptions].map(o => o.label).join(", "), el.value] :
		[el.value ?? el.getAttribute("aria-valuenow") ?? el.innerText]`, nil)
}

// attributeOf reads an attribute, which may be missing.
func attributeOf(l playwright.Locator, name string) reading {
	return evaluate(l, `(el, name) => el.hasAttribute(name) ? [el.getAttribute(name)] : []`, name)
}

// classesOf reads the class attribute, and each class in it.
func classesOf(l playwright.Locator) reading {
	return evaluate(l, `el => [el.getAttribute("class") ?? "", ...el.classList]`, nil)
}

// styleOf reads a computed style. If that is spelling's colour or weight, it is spelled so.
func styleOf(l playwright.Locator, property, spelling string) reading {
	return evaluate(l, `(el, [property, spelling]) => {
		const normal = value => {
			if (!CSS.supports("color", value)) return property === "font-weight" && {bold: "700", normal: "400"}[value] || value;
			return Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {fillStyle: value}).fillStyle;
		};
		const value = getComputedStyle(el).getPropertyValue(property);
		return [normal(value) === normal(spelling) ? spelling : value];
	}`, []any{property, spelling})
}

// stateOf reads an element's states, such as "checked" and "not disabled". One that it cannot have is left out.
func stateOf(l playwright.Locator) reading {
	return evaluate(l, `el => {
		const aria = name => el.hasAttribute("aria-" + name) ? !/^(false|)$/.test(el.getAttribute("aria-" + name)) : null;
		const field = el.matches("input, textarea, select, [contenteditable], [role=textbox], [role=combobox]") || null;
		const control = field || el.matches("a, button, summary, fieldset, option, [role], [tabindex], [onclick]") || null;
		const checked = el.matches("[type=checkbox], [type=radio]") ? el.checked : el.hasAttribute("aria-checked") ? el.ariaChecked === "true" : aria("pressed");
		const disabled = el.matches(":disabled") || !!el.closest("[aria-disabled=true]") || control && el.matches(".disabled");
		const readonly = field && el.matches("[readonly], [aria-readonly=true]");
		const states = {
			checked, disabled, readonly, enabled: disabled === null ? null : !disabled, editable: field && !readonly && !disabled,
			selected: el.selected ?? aria("selected") ?? aria("current") ?? checked ?? (el.matches("[role=tab], [role=option]") ? false : null),
			focused: el.getRootNode().activeElement === el, pressed: aria("pressed"),
			required: field && el.matches("[required], [aria-required=true]"), invalid: field && el.matches(":invalid, [aria-invalid=true]"),
			expanded: (el.matches("summary") ? el.parentElement : el.matches("details") ? el : {}).open ?? aria("expanded"),
			empty: el.matches("table") ? !el.querySelector("tbody td") : !(field ? el.value ?? el.innerText : el.innerText).trim() && !el.querySelector("img"),
		};
		const held = Object.entries(states).flatMap(([name, on]) => on === null ? [] : [on ? name : "not " + name]);
		return [held.join(", "), ...held];
	}`, nil)
}

// countOf reads how many of the elements show.
func countOf(l playwright.Locator) reading {
	return func() ([]string, error) {
		n, err := l.EvaluateAll(`all => all.filter(el => {
			const painted = el.matches("option") ? el.closest("select") ?? el : el.matches("[type=checkbox], [type=radio], [type=file]") ? el.parentElement : el;
			const box = painted.getBoundingClientRect();
			return box.width * box.height > 0 && painted.checkVisibility({opacityProperty: true, visibilityProperty: true});
		}).length`)
		return []string{fmt.Sprint(n)}, err
	}
}

// address reads the page's URL.
func (p *tab) address() ([]string, error) { return []string{p.URL()}, nil }

// title reads the page's title.
func (p *tab) title() ([]string, error) {
	title, err := p.Title()
	return []string{title}, err
}

// tabCount reads how many tabs are open.
func (p *tab) tabCount() ([]string, error) {
	return []string{strconv.Itoa(len(p.Context().Pages()))}, nil
}

// responseStatus reads the HTTP status that the page came with.
func (p *tab) responseStatus() (texts []string, _ error) {
	p.locked(func() { texts = []string{strconv.Itoa(p.status)} })
	return texts, nil
}

// dialogCount reads how many of its own dialogs the browser has shown.
func (p *tab) dialogCount() (texts []string, _ error) {
	p.locked(func() { texts = []string{strconv.Itoa(len(p.dialogs))} })
	return texts, nil
}

// dialogText reads the message of the browser's latest dialog.
func (p *tab) dialogText() (texts []string, err error) {
	p.locked(func() {
		if texts = slices.Clone(p.dialogs[max(len(p.dialogs)-1, 0):]); len(texts) == 0 {
			err = errors.New("the browser showed no dialog")
		}
	})
	return texts, err
}

// orDialog is the reading own, of the browser's dialog, when the page shows none of the elements.
func (p *tab) orDialog(l playwright.Locator, read func(playwright.Locator) reading, own reading) reading {
	return func() ([]string, error) {
		if p.has(l) {
			return read(l)()
		}
		return own()
	}
}

func (p *tab) lastDownload() (d playwright.Download) {
	p.locked(func() {
		if p.checked = len(p.downloads); p.checked > 0 {
			d = p.downloads[p.checked-1]
		}
	})
	return d
}

// downloadName reads the name of the latest download, if there is one.
func (p *tab) downloadName() ([]string, error) {
	if d := p.lastDownload(); d != nil {
		return []string{d.SuggestedFilename()}, d.Failure()
	}
	return nil, nil
}

// downloadText reads the content of the latest download.
func (p *tab) downloadText() ([]string, error) {
	d := p.lastDownload()
	if d == nil {
		return nil, errors.New("nothing was downloaded")
	}
	path, err := d.Path()
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	return []string{string(content)}, err
}
