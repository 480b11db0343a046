package helpers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// arrive opens the site's address, unless a page is open.
func (p *tab) arrive() {
	p.t.Helper()
	if p.URL() == "about:blank" {
		p.visitHome()
	}
}

// expectAround is expect for what the page does not show.
func (p *tab) expectAround(read reading, m matcher) {
	p.t.Helper()
	p.must(p.until(func() error { return compare(read, m, true) }))
	p.must(p.whole())
}

// A mockAnswer is what a mock does with a request. With no status, it only delays the server's own.
type mockAnswer struct {
	status     int
	headers    map[string]string
	body, file string
	abort      bool
	delay      time.Duration
	times      int // 0 is no limit
}

// A mockedRoute is a mock that a step has set.
type mockedRoute struct {
	fits      func(playwright.Request) bool
	answer    func(playwright.Route)
	left      int // of its times; negative if it has no limit
	after     int // how many actions came before it
	requested bool
}

func (p *tab) parsedRoute(route string) func(playwright.Request) bool {
	p.t.Helper()
	pattern, err := ParseRoute(route)
	p.must(err)
	return func(r playwright.Request) bool { return pattern.Matches(r.Method(), r.URL()) }
}

// mockRoute answers requests in the server's place. The test fails if none comes.
func (p *tab) mockRoute(route string, a mockAnswer) {
	p.t.Helper()
	body, headers := []byte(a.body), map[string]string{}
	if a.file != "" {
		var err error
		body, err = os.ReadFile(a.file)
		p.must(err)
	}
	headers["content-type"] = cmp.Or(mime.TypeByExtension(filepath.Ext(a.file)), map[bool]string{true: "application/json"}[json.Valid(body)], http.DetectContentType(body))
	for name, value := range a.headers {
		headers[name] = value
	}
	p.addMock(route, cmp.Or(a.times, -1), func(r playwright.Route) {
		p.locked(func() { // steps may look at the waiting, unless a failure is to take it back
			p.staged[r.Request()], p.requests[r.Request()] = a.abort || a.status != 0, a.delay == 0 || a.abort || a.status >= 400
		})
		time.Sleep(a.delay)
		switch {
		case a.abort:
			_ = r.Abort()
		case a.status == 0:
			_ = r.Fallback()
		default:
			_ = r.Fulfill(playwright.RouteFulfillOptions{Status: &a.status, Headers: headers, Body: body})
		}
	})
}

func (p *tab) addMock(route string, times int, answer func(playwright.Route)) {
	p.t.Helper()
	m := &mockedRoute{fits: p.parsedRoute(route), left: times, after: p.actions, answer: answer}
	if p.locked(func() { p.mocks = append(p.mocks, m) }); len(p.mocks) == 1 {
		p.must(p.Context().Route("**", p.serveMocks))
	}
	p.t.Cleanup(func() {
		_ = p.until(func() (err error) {
			p.locked(func() { err = map[bool]error{false: errors.New("not yet")}[m.requested || p.t.Failed()] })
			return err
		})
		p.locked(func() {
			if !m.requested {
				p.t.Errorf("nothing requested the mock %s", route)
			}
		})
	})
}

// serveMocks has the latest mock answer, or of those with no action between them the first that has a limit.
func (p *tab) serveMocks(route playwright.Route) {
	answer := func(r playwright.Route) { _ = r.Fallback() }
	p.locked(func() {
		fitting := slices.DeleteFunc(slices.Clone(p.mocks), func(m *mockedRoute) bool { return p.offline || m.left == 0 || !m.fits(route.Request()) })
		for _, m := range fitting {
			m.requested = true
			if latest := fitting[len(fitting)-1]; m == latest || m.left > 0 && m.after == latest.after {
				answer = m.answer
				m.left--
				return
			}
		}
	})
	answer(route)
}

// sentFor returns the requests for a route: all of the test's, or the last action's.
func (p *tab) sentFor(route string, onlyNew bool) (found []playwright.Request) {
	fits := p.parsedRoute(route)
	p.locked(func() { found = slices.Clone(p.sent[map[bool]int{true: p.sentBefore}[onlyNew]:]) })
	return slices.DeleteFunc(found, func(r playwright.Request) bool { return !fits(r) })
}

// requestsFor reads how many requests for a route had each of parts in their body or query.
func (p *tab) requestsFor(route string, onlyNew bool, parts ...string) reading {
	return func(absence bool) ([]string, error) {
		count := 0
		for _, r := range p.sentFor(route, onlyNew) {
			body, _ := r.PostData()
			_, query, _ := strings.Cut(r.URL(), "?")
			form, _ := url.QueryUnescape(body + "\n" + query)
			readable := regexp.MustCompile(`"(?:[^"\\]|\\.)*"`).ReplaceAllStringFunc(body, func(quoted string) (plain string) {
				_ = json.Unmarshal([]byte(quoted), &plain)
				return `"` + plain + `"`
			})
			if !slices.ContainsFunc(parts, func(part string) bool {
				m := map[bool]matcher{true: hasCharacters(part), false: contains(part)}[absence]
				return !slices.ContainsFunc([]string{body, query, form, readable}, m.fits)
			}) {
				count++
			}
		}
		return []string{strconv.Itoa(count)}, nil
	}
}

// statusFrom reads the status of the latest answer for a route.
func (p *tab) statusFrom(route string, onlyNew bool) reading {
	return func(bool) (texts []string, err error) {
		found := p.sentFor(route, onlyNew)
		p.locked(func() {
			if len(found) == 0 || p.statuses[found[len(found)-1]] == 0 {
				err = errors.New("there is no answer to " + route)
				return
			}
			texts = []string{strconv.Itoa(p.statuses[found[len(found)-1]])}
		})
		return texts, err
	}
}

// ownRoot returns the root of the site that is open, or else of the app.
func (p *tab) ownRoot() string {
	if p.URL() == "about:blank" {
		return resolve(p.url, "/")
	}
	return resolve(p.URL(), "/")
}

func (p *tab) removeCookie(name string) {
	p.t.Helper()
	p.must(p.Context().ClearCookies(playwright.BrowserContextClearCookiesOptions{Name: name}))
}

func (p *tab) setCookie(name, value string) {
	p.t.Helper()
	p.removeCookie(name)
	p.do(p.Context().AddCookies([]playwright.OptionalCookie{{Name: name, Value: value, URL: playwright.String(p.ownRoot())}}))
}

// cookieOf reads a cookie, also decoded, if it is set.
func (p *tab) cookieOf(name string) reading {
	return func(bool) (texts []string, _ error) {
		all, err := p.Context().Cookies()
		root, _ := url.Parse(p.ownRoot())
		for _, c := range all {
			if plain, _ := url.PathUnescape(c.Value); c.Name == name && strings.HasSuffix("."+root.Hostname(), "."+strings.TrimPrefix(c.Domain, ".")) {
				texts = append(texts, c.Value, cmp.Or(plain, c.Value))
			}
		}
		return texts, err
	}
}

// showDocument has the tab show a document that no server sends. None of its scripts run.
func (p *tab) showDocument(address, document string) {
	p.t.Helper()
	p.must(p.Route(address, func(r playwright.Route) {
		_ = r.Fulfill(playwright.RouteFulfillOptions{Body: document, Headers: map[string]string{
			"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "script-src 'unsafe-eval'",
		}})
	}))
	p.must(failure(p.Goto(address)))
}

// changeStorage runs a script on the site's origin, even before its first page.
func (p *tab) changeStorage(script string, args ...string) {
	p.t.Helper()
	if p.URL() == "about:blank" {
		p.showDocument(p.ownRoot()+".blank", `<link rel="icon" href="data:,">`)
		defer func() { p.must(failure(p.Goto("about:blank"))) }()
	}
	p.do(failure(p.Evaluate(script, args)))
}

func (p *tab) setItem(area, key, value string) {
	p.t.Helper()
	p.changeStorage("([area, key, value]) => window[area].setItem(key, value)", area, key, value)
}

func (p *tab) removeItem(area, key string) {
	p.t.Helper()
	p.changeStorage("([area, key]) => window[area].removeItem(key)", area, key)
}

// itemOf reads an item of localStorage or sessionStorage, if it is set.
func (p *tab) itemOf(area, key string) reading {
	return func(bool) ([]string, error) {
		return textsIn(p.Evaluate("([area, key]) => [window[area].getItem(key) ?? []].flat()", []string{area, key}))
	}
}

func (p *tab) setOffline(offline bool) {
	p.t.Helper()
	p.locked(func() { p.offline = offline })
	p.do(p.Context().SetOffline(offline))
}

// keepScreenshot saves a picture of the page, and logs where. Nothing in it is painted over.
func (p *tab) keepScreenshot() {
	p.t.Helper()
	p.rest()
	dir, err := os.MkdirTemp("", "screenshot")
	p.must(err)
	file := filepath.Join(dir, "page.png")
	p.must(failure(p.Screenshot(playwright.PageScreenshotOptions{Path: &file})))
	p.t.Log("saved", file)
}

// withClock installs Playwright's clock. It yields after each timer by a timeout
// with no delay, which the script keeps the browser from holding back.
func withClock(p *tab, context playwright.BrowserContext) {
	p.must(context.AddInitScript(playwright.Script{Content: playwright.String(`{
		const set = setTimeout;
		window.setTimeout = (f, ms) => {
			if (ms !== undefined) return set(f, ms);
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = () => (port1.close(), f());
			port2.postMessage(null);
		};
	}`)}))
	p.must(context.Clock().Install(playwright.ClockInstallOptions{Time: time.Now().Add(p.team.shift)}))
}

// setClock sets the clock of all the test's users, from where it runs on.
func (p *tab) setClock(text string) {
	p.t.Helper()
	zone, err := time.LoadLocation(*cmp.Or(p.context.TimezoneId, playwright.String("Local")))
	p.must(err)
	moment, err := Moment(text, time.Now().Add(p.team.shift).In(zone))
	p.must(err)
	p.team.shift = time.Until(moment)
	for _, user := range p.team.tabs {
		user.do(user.Context().Clock().SetSystemTime(moment))
	}
}

// advanceClock runs the timers one by one for two seconds, and lets the rest of the time pass in a jump.
func (p *tab) advanceClock(text string) {
	p.t.Helper()
	span, err := Span(text)
	p.must(err)
	p.team.shift += span
	for _, user := range p.team.tabs {
		clock, start := user.Context().Clock(), time.Now()
		for left, slice := span.Milliseconds(), int64(1000); left > 0; left, slice = left-slice, min(2*slice, math.MaxInt32) {
			pass := clock.RunFor
			if time.Since(start) > 2*time.Second {
				pass, slice = clock.FastForward, math.MaxInt32
			}
			p.must(pass(min(slice, left)))
		}
		user.do(clock.SetSystemTime(time.Now().Add(p.team.shift)))
	}
}

// oneTimeCode returns the current code for a secret.
func (p *tab) oneTimeCode(secret string) string {
	p.t.Helper()
	code, err := currentCode(secret)
	if err != nil {
		p.t.Fatalf("the secret of a one-time code must be %v", err)
	}
	return code
}

// A mailMessage is an email as Mailpit gives it.
type mailMessage struct {
	ID, Subject, HTML, Text string
	To, Cc, Bcc             []struct{ Address string }
}

// withMail has a test read the mail that reaches the Mailpit at address from its start on. $OPENQA_MAIL_URL beats address.
func withMail(address string) func(*tab, playwright.BrowserContext) {
	return func(p *tab, _ playwright.BrowserContext) {
		if p.team.mailpit != "" {
			return
		}
		p.team.mailpit, p.team.mail = strings.TrimSuffix(resolve(p.url, cmp.Or(os.Getenv("OPENQA_MAIL_URL"), address)), "/"), map[string]string{}
		all, err := p.latestMail()
		p.must(err)
		for _, m := range all {
			p.team.mail[m.ID] = "old"
		}
	}
}

func (p *tab) askMailpit(path string, into any) error {
	response, err := http.Get(p.team.mailpit + path)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("Mailpit answered " + response.Status)
	}
	return json.NewDecoder(response.Body).Decode(into)
}

func (p *tab) latestMail() ([]mailMessage, error) {
	var list struct{ Messages []mailMessage }
	err := p.askMailpit("/api/v1/messages?limit=1000", &list)
	return list.Messages, err
}

// emailsTo reads the IDs of the test's messages to an address, the newest first. A new one is one that no step has had.
func (p *tab) emailsTo(address string, subject matcher, onlyNew bool) reading {
	return func(absence bool) (ids []string, _ error) {
		all, err := p.latestMail()
		for _, m := range all {
			isTo := slices.ContainsFunc(slices.Concat(m.To, m.Cc, m.Bcc), func(to struct{ Address string }) bool { return strings.EqualFold(to.Address, address) })
			if state := p.team.mail[m.ID]; isTo && subject.fits(m.Subject) && state != "old" && (!onlyNew || state == "") {
				ids = append(ids, m.ID)
			}
		}
		if len(ids) > 0 && !absence {
			p.team.mail[ids[0]] = cmp.Or(p.team.mail[ids[0]], "checked")
		}
		return ids, err
	}
}

// openEmail shows the newest message in a tab. If that has been opened before, it first waits for another.
func (p *tab) openEmail(address string, subject matcher, onlyNew bool) {
	p.t.Helper()
	var ids []string
	err := p.until(func() (err error) {
		if ids, err = p.emailsTo(address, subject, onlyNew)(false); err == nil && (len(ids) == 0 || p.team.mail[ids[0]] == "opened") {
			err = fmt.Errorf("there is no such email to %s", address)
		}
		return err
	})
	if len(ids) == 0 {
		p.must(err)
	}
	var m mailMessage
	p.must(p.askMailpit("/api/v1/message/"+ids[0], &m))
	p.team.mail[ids[0]] = "opened"
	p.openTab()
	p.showDocument(resolve(p.team.mailpit, "/.mail"), "<!doctype html><meta name=referrer content=no-referrer>"+m.HTML)
	p.do(failure(p.Evaluate(`([subject, text]) => {
		document.title = subject;
		for (const el of document.querySelectorAll("[target]")) el.removeAttribute("target");
		if (text) document.body.style.whiteSpace = "pre-wrap";
		text.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]'])/).forEach((part, i) =>
			document.body.append(i % 2 ? Object.assign(document.createElement("a"), { href: part, textContent: part }) : part));
	}`, []string{m.Subject, map[bool]string{true: m.Text}[m.HTML == ""]})))
}
