package helpers

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// trackTimers lists a page's pending timers, less those that keep setting themselves.
const trackTimers = `{
	const set = setTimeout, clear = clearTimeout, pending = (window.pendingTimers = new Map());
	let depth = 0;
	window.setTimeout = (f, ms, ...args) => {
		if (typeof f !== "function") return set(f, ms, ...args);
		const own = depth + 1;
		const id = set(() => { pending.delete(id); depth = own; try { f(...args); } finally { depth = 0; } }, ms);
		if (own < 4) pending.set(id, Number(ms) || 0);
		return id;
	};
	window.clearTimeout = (id) => { pending.delete(id); clear(id); };
}`

// trackNotices lists the messages that the page has put up since it was last used.
const trackNotices = `{
	const notice = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], .alert, .toast, .snackbar, .notification, .flash";
	window.notices = [];
	for (const use of ["pointerdown", "keydown", "input"]) addEventListener(use, () => { window.notices = []; }, true);
	new MutationObserver((changes) => {
		const changed = changes.flatMap((c) => c.type === "childList" ? [...c.addedNodes] : c.target).map((n) => n.nodeType === 1 ? n : n.parentElement);
		const all = changed.flatMap((el) => el ? [el.closest(notice) ?? [], ...el.querySelectorAll(notice)].flat() : []);
		window.notices.push(...all.filter((el) => el.checkVisibility({ visibilityProperty: true })).map((el) => el.innerText));
	}).observe(document, { subtree: true, childList: true, characterData: true });
}`

// do takes an action's result, and lets the page react before anything reads it.
func (p *tab) do(err error) {
	p.t.Helper()
	if !errors.Is(err, playwright.ErrTargetClosed) || !p.IsClosed() || len(p.left) == 0 { // a popup may close itself
		p.must(err)
	}
	p.settle(2*time.Second, 500*time.Millisecond)
	p.locked(func() { p.troubles, p.judged = p.troubles[p.judged:], len(p.troubles)-p.judged })
	p.locked(func() { p.sentBefore, p.sentAfter, p.actions = p.sentAfter, len(p.sent), p.actions+1 })
	p.must(nil)
}

// rest waits for all that the page is about to do.
func (p *tab) rest() { p.settle(p.wait, 2500*time.Millisecond) }

// settle waits, at most for bound, until no request and no timer as short as timers is pending.
func (p *tab) settle(bound, timers time.Duration) {
	for calm, end := 0, time.Now().Add(bound); calm < 2 && time.Now().Before(end); {
		time.Sleep(40 * time.Millisecond)
		for p.IsClosed() && len(p.left) > 0 {
			p.Page, p.left = p.left[len(p.left)-1], p.left[:len(p.left)-1]
		}
		busy, err := p.Evaluate(`ms => document.readyState === "loading" || [...window.pendingTimers?.values() ?? []].some(t => t <= ms)`, timers.Milliseconds())
		p.locked(func() {
			for r, awaited := range p.requests {
				if r.ResourceType() != "eventsource" && (awaited || timers > time.Second) {
					busy = true
				}
			}
		})
		if calm++; err != nil || busy == true {
			calm = 0
		}
	}
}

// visit opens an address, which may be relative to the site's.
func (p *tab) visit(address string) {
	p.t.Helper()
	base := p.url
	if base == "" || strings.HasPrefix(address, "#") && p.URL() != "about:blank" {
		base = p.URL()
	}
	before := 0
	p.locked(func() { before = len(p.sent) })
	_, err := p.Goto(resolve(base, address), playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateDomcontentloaded})
	if err != nil && strings.Contains(err.Error(), "Download is starting") {
		err = nil
	}
	p.locked(func() { // those of the page before never end
		for _, r := range p.sent[:before] {
			delete(p.requests, r)
		}
	})
	p.do(err)
}

// visitHome opens the site's address, if it has one.
func (p *tab) visitHome() {
	p.t.Helper()
	if p.url != "" {
		p.visit(p.url)
	}
}

// resize takes a size such as "375x667".
func (p *tab) resize(size string) {
	p.t.Helper()
	var width, height int
	_, err := fmt.Sscanf(size, "%dx%d", &width, &height)
	p.must(err)
	p.do(p.SetViewportSize(width, height))
}

// sleep takes a time such as "1.5s".
func (p *tab) sleep(text string) {
	p.t.Helper()
	d, err := time.ParseDuration(text)
	p.must(err)
	time.Sleep(d)
}

// inPath makes a text safe in an address's path.
func inPath(text string) string { return strings.ReplaceAll(url.PathEscape(text), "%2F", "/") }

// moved takes the result of going back or forward, or of a reload.
func (p *tab) moved(_ playwright.Response, err error) {
	p.t.Helper()
	if err == nil && p.URL() == "about:blank" {
		err = errors.New("there is no page to go to")
	}
	p.do(err)
}

// failure keeps the error of a call that also returns a value.
func failure[T any](_ T, err error) error { return err }

// labels names the options to select.
func labels(all ...string) playwright.SelectOptionValues {
	return playwright.SelectOptionValues{Labels: &all}
}

// across and down give the point that lies at a fraction of an element's width and height.
func (p *tab) across(l playwright.Locator, fraction float64) float64 {
	p.t.Helper()
	box := p.box(l)
	return box.X + fraction*box.Width
}

func (p *tab) down(l playwright.Locator, fraction float64) float64 {
	p.t.Helper()
	box := p.box(l)
	return box.Y + fraction*box.Height
}

func (p *tab) box(l playwright.Locator) *playwright.Rect {
	p.t.Helper()
	box, err := l.BoundingBox()
	if p.must(err); box == nil {
		p.t.Fatal("the element to point at is not visible")
	}
	return box
}

// decoded returns the value that a text spells in JSON.
func (p *tab) decoded(text string) (value any) {
	p.t.Helper()
	p.must(json.Unmarshal([]byte(text), &value))
	return value
}

// inJSON makes a text safe in a string of JSON.
func inJSON(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

// upload gives files to an input, or to the chooser that a button opens. Each
// is sought in dir and in the root of the project, from the working folder up.
func (p *tab) upload(to playwright.Locator, dir string, names ...string) {
	p.t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, findFile(dir, name))
	}
	input, err := to.Evaluate(`el => el.matches("input[type=file]")`, nil)
	if p.must(err); input == true {
		p.do(to.SetInputFiles(paths))
		return
	}
	chooser, err := p.ExpectFileChooser(func() error { return to.Click() })
	p.must(err)
	p.do(chooser.SetFiles(paths))
}

func findFile(dir, name string) string {
	for root, _ := os.Getwd(); root != filepath.Dir(root); root = filepath.Dir(root) {
		for _, path := range []string{filepath.Join(root, dir, name), filepath.Join(root, name)} {
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
	}
	return name
}

// download clicks a link and waits for its file.
func (p *tab) download(link playwright.Locator) {
	p.t.Helper()
	file, err := p.ExpectDownload(func() error { return link.Click() })
	p.must(err)
	p.do(file.Failure())
}

// forget drops the dialogs and checked downloads so far, which must not vouch for what comes next.
func (p *tab) forget() {
	p.locked(func() { p.dialogs, p.downloads, p.checked = nil, p.downloads[p.checked:], 0 })
}

// scroll scrolls an element, or what scrolls in or around it. No pixels means most of a screen.
func (p *tab) scroll(l playwright.Locator, way string, pixels int) {
	p.t.Helper()
	p.do(failure(read(l, "scroll", way, pixels)(false)))
}

// willAccept has the browser's next dialog accepted, and a prompt answered with text.
func (p *tab) willAccept(text string) {
	p.locked(func() {
		p.answers = append(p.answers, func(d playwright.Dialog) error {
			if text == "" {
				return d.Accept(d.DefaultValue())
			}
			return d.Accept(text)
		})
	})
}

// willDismiss has the browser's next dialog dismissed.
func (p *tab) willDismiss() {
	p.locked(func() { p.answers = append(p.answers, playwright.Dialog.Dismiss) })
}

// answered waits until the dialogs that were foreseen have come.
func (p *tab) answered() {
	p.t.Helper()
	p.do(p.until(func() (err error) {
		p.locked(func() {
			if len(p.answers) > 0 {
				err = errors.New("the browser showed no dialog")
			}
		})
		return err
	}))
}

// answeredIfShown stops expecting a dialog that need not come.
func (p *tab) answeredIfShown() { p.locked(func() { p.answers = nil }) }

// openTab goes on in a new tab.
func (p *tab) openTab() {
	p.t.Helper()
	page, err := p.Context().NewPage()
	p.must(err)
	p.left, p.Page = append(p.left, p.Page), page
}

// closeTab goes on in the tab before.
func (p *tab) closeTab() {
	p.t.Helper()
	p.left = slices.Concat(p.Context().Pages(), p.left)
	p.do(p.Close())
}

// switchTab goes on in the tab that is new, previous, first, last or numbered from 1.
func (p *tab) switchTab(which string) {
	p.t.Helper()
	p.enter(func(page playwright.Page, number, count int) bool {
		switch which {
		case "new", "last":
			return number == count && count > 1
		case "previous":
			others := slices.DeleteFunc(slices.Clone(p.left), func(o playwright.Page) bool { return o.IsClosed() || o == p.Page })
			return count == 1 || len(others) > 0 && page == others[len(others)-1]
		}
		return which == strconv.Itoa(number) || which == "first" && number == 1
	})
}

// switchToTab goes on in the tab whose title or address holds text.
func (p *tab) switchToTab(text string) {
	p.t.Helper()
	p.enter(func(page playwright.Page, _, _ int) bool {
		title, _ := page.Title()
		return anyCase(contains, text).fits(title) || urlContains(text).fits(page.URL())
	})
}

func (p *tab) enter(wanted func(page playwright.Page, number, count int) bool) {
	p.t.Helper()
	p.do(p.until(func() error {
		var found []playwright.Page
		all := p.Context().Pages()
		for i, page := range all {
			if wanted(page, i+1, len(all)) {
				found = append(found, page)
			}
		}
		if len(found) != 1 {
			return fmt.Errorf("%d of the %d tabs are the one to switch to", len(found), len(all))
		}
		p.left, p.Page = append(p.left, p.Page), found[0]
		return errors.Join(p.BringToFront(), p.WaitForLoadState())
	}))
}

// remember keeps the shortest form of a reading, for value.
func (p *tab) remember(name string, read reading) {
	p.t.Helper()
	var texts []string
	p.must(p.until(func() (err error) {
		texts, err = read(false)
		return err
	}))
	p.values[name] = fold(texts[0])
	for _, text := range texts {
		if text = fold(text); text != "" && len(text) < len(p.values[name]) {
			p.values[name] = text
		}
	}
}
