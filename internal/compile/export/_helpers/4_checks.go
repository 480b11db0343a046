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
// For an absence, what a popup covers is still there.
type reading func(absence bool) ([]string, error)

// until tries f until it has no error, or the wait is over.
func (p *tab) until(f func() error) error {
	for end := time.Now().Add(p.wait); ; time.Sleep(50 * time.Millisecond) {
		if err := f(); err == nil || time.Now().After(end) {
			return err
		}
	}
}

func compare(read reading, m matcher, want bool) error {
	texts, err := read(!want)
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
	p.must(p.whole())
	p.locked(func() { p.troubles, p.judged = nil, 0 })
}

// expectAddress is expect for the page's address, which a missing page has too.
func (p *tab) expectAddress(m matcher) {
	p.t.Helper()
	p.must(p.until(func() error { return compare(p.address, m, true) }))
	p.must(p.whole())
	var lost error
	p.locked(func() {
		if len(p.troubles) > 0 && slices.Contains([]int{403, 404, 410}, p.status) {
			lost = errors.New(p.troubles[0])
		}
	})
	p.must(lost)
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
		var troubles []string
		if p.locked(func() { troubles = slices.Clone(p.troubles) }); len(troubles) > 0 {
			return fmt.Errorf("an absence proves nothing on a page that did not work: %s", troubles[0])
		}
		shown, err := p.Evaluate(`() => !!document.body?.innerText.trim() || !!document.querySelector("img, svg, canvas, input, iframe")`)
		if err != nil || shown != true || strings.HasPrefix(p.URL(), "chrome-error:") {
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
	p.expect(read(l, "present"), atLeast("1"))
}

// expectHidden waits for the page to show none of the elements.
func (p *tab) expectHidden(l playwright.Locator) {
	p.t.Helper()
	p.expectNot(read(l, "present"), atLeast("1"))
}

// expectThere waits for the scope of a check, without which an absence proves nothing.
func (p *tab) expectThere(scope playwright.Locator) {
	p.t.Helper()
	p.must(scope.First().WaitFor(playwright.LocatorWaitForOptions{
		State: playwright.WaitForSelectorStateAttached, Timeout: playwright.Float(float64(p.wait.Milliseconds())),
	}))
}

// expectNoNotice fails if the last action brought up such a message, even one that goes away.
func (p *tab) expectNoNotice(m matcher) {
	p.t.Helper()
	p.rest()
	p.must(compare(evaluate(p.Locator(":root"), "() => window.notices", nil), m, false))
}

// evaluate reads one element with a script that returns a list of texts.
func evaluate(l playwright.Locator, script string, arg any) reading {
	return func(bool) ([]string, error) { return textsIn(l.Evaluate(script, arg)) }
}

// read has one of the readers look at what l finds.
func read(l playwright.Locator, reader string, args ...any) reading {
	return func(absence bool) ([]string, error) {
		return textsIn(l.EvaluateAll("(all, [reader, ...args]) => window.__read(reader, all, args)", append([]any{reader, absence}, args...)))
	}
}

func textsIn(result any, err error) (texts []string, _ error) {
	list, _ := result.([]any)
	for _, text := range list {
		texts = append(texts, fmt.Sprint(text))
	}
	return texts, err
}

// textOf reads an element's visible text.
func textOf(l playwright.Locator) reading { return read(l, "text", "") }

// textAfter reads an element's visible text, also without its own caption.
func textAfter(caption string, l playwright.Locator) reading { return read(l, "text", caption) }

// textUnder reads the text from a heading up to the next.
func textUnder(caption string, heading playwright.Locator) reading {
	return read(heading, "section", caption)
}

// pageText reads the visible text of the page and its frames.
func (p *tab) pageText(absence bool) ([]string, error) {
	texts, err := textOf(p.Locator("body"))(absence)
	for _, frame := range p.Frames() {
		if owner, e := frame.FrameElement(); e == nil && err == nil && frame.URL() != "" {
			if shown, _ := owner.IsVisible(); shown {
				var more []string
				more, err = textOf(frame.Locator("body"))(absence)
				texts = append(texts, more...)
			}
		}
	}
	return texts, err
}

// pageLines reads the page's text, and each block of it.
func (p *tab) pageLines(absence bool) ([]string, error) {
	texts, err := p.pageText(absence)
	return append(texts, strings.Split(strings.Join(texts, "\n"), "\n")...), err
}

// valueOf reads what a field holds.
func valueOf(l playwright.Locator) reading { return read(l, "value") }

// chosenIn reads each of the options that a list holds.
func chosenIn(l playwright.Locator) reading { return read(l, "chosen") }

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
	return read(l, "style", property, spelling)
}

// stateOf reads whether an element is in a state, such as "checked".
func stateOf(l playwright.Locator, state string) reading { return read(l, "state", state) }

// countOf reads how many of the elements show.
func countOf(l playwright.Locator) reading { return read(l, "count") }

// address reads the page's URL.
func (p *tab) address(bool) ([]string, error) { return []string{p.URL()}, nil }

// title reads the page's title.
func (p *tab) title(bool) ([]string, error) {
	title, err := p.Title()
	return []string{title}, err
}

// tabCount reads how many tabs are open.
func (p *tab) tabCount(bool) ([]string, error) {
	return []string{strconv.Itoa(len(p.Context().Pages()))}, nil
}

// responseStatus reads the HTTP status that the page came with.
func (p *tab) responseStatus(bool) (texts []string, _ error) {
	p.locked(func() { texts, p.broken = []string{strconv.Itoa(p.status)}, "" })
	return texts, nil
}

// dialogCount reads how many of its own dialogs the browser has shown.
func (p *tab) dialogCount(bool) (texts []string, _ error) {
	p.locked(func() { texts = []string{strconv.Itoa(len(p.dialogs))} })
	return texts, nil
}

// dialogText reads the message of the browser's latest dialog.
func (p *tab) dialogText(bool) (texts []string, err error) {
	p.locked(func() {
		if texts = slices.Clone(p.dialogs[max(len(p.dialogs)-1, 0):]); len(texts) == 0 {
			err = errors.New("the browser showed no dialog")
		}
	})
	return texts, err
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
func (p *tab) downloadName(bool) ([]string, error) {
	if d := p.lastDownload(); d != nil {
		return []string{d.SuggestedFilename()}, d.Failure()
	}
	return nil, nil
}

// downloadText reads the content of the latest download.
func (p *tab) downloadText(bool) ([]string, error) {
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
