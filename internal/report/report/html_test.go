package report

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

// A reader has a report open from its file. Any script error, breach of the
// report's own policy or request to a network fails the test.
type reader struct {
	playwright.Page
	t *testing.T
}

var expect = playwright.NewPlaywrightAssertions(60_000)

func open(t *testing.T, path ...string) reader {
	r := reader{browsertest.Page(t), t}
	var mu sync.Mutex
	var faults []string
	note := func(isFault bool, text string) {
		mu.Lock()
		defer mu.Unlock()
		if isFault {
			faults = append(faults, text)
		}
	}
	r.OnPageError(func(err error) { note(true, err.Error()) })
	r.OnConsole(func(m playwright.ConsoleMessage) {
		note(strings.Contains(m.Text(), "Content Security Policy"), m.Text())
	})
	r.OnRequest(func(req playwright.Request) { note(strings.HasPrefix(req.URL(), "http"), req.URL()) })
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if len(faults) > 0 {
			t.Errorf("the page had faults: %q", faults)
		}
	})
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(path...))}
	_, err := r.Goto(address.String(), playwright.PageGotoOptions{Timeout: new(120_000.0)})
	r.must(err)
	return r
}

func (r reader) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r reader) shows(selector string, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		r.must(expect.Locator(r.Locator(selector)).ToContainText(text))
	}
}

func (r reader) lists(names ...string) {
	r.t.Helper()
	r.must(expect.Locator(r.Locator(".test .name")).ToHaveText(names))
}

func (r reader) holds(condition string) {
	r.t.Helper()
	if ok, err := r.Evaluate(condition); err != nil || ok != true {
		r.t.Errorf("%s is %v, %v", condition, ok, err)
	}
}

func (r reader) press(keys ...string) {
	r.t.Helper()
	for _, key := range keys {
		r.must(r.Keyboard().Press(key))
	}
}

// openAll opens every disclosure, and those that appear inside them.
func (r reader) openAll() {
	r.t.Helper()
	_, err := r.Evaluate(`async () => {
		for (let d; (d = document.querySelector("details:not([open])")); ) {
			await new Promise((done) => { d.addEventListener("toggle", done); d.open = true; });
		}
	}`)
	r.must(err)
}

const picturesLoad = `Promise.all([...document.images].map((i) => { i.loading = "eager"; return i.decode(); })).then((all) => all.length > 0)`

func TestHTMLExplainsFailuresFirst(t *testing.T) {
	s := project(t)
	before := sample()
	before.ID, before.Started, before.Tests[3].Status = "r0", before.Started.Add(-time.Hour), results.Passed
	finish(t, s, before)
	finish(t, s, sample())

	r := open(t, s.ReportDir, LatestHTML)
	r.shows("header", "3 of 7 tests failed", "2 causes, most likely in the app", "2 model calls, 1840 tokens")
	r.shows(".cause[open]", "POST /checkout returned 500", "Orders a Fern", "new failure", "failing for 2 runs", "tests/shop.spec.yaml:7", "openqa run")
	r.lists("Adds up two ferns", "Orders a Fern", "Orders an Aloe", "Searches", "Logs in", "Empties the basket", "Browses", "Uploads a photo")

	r.must(r.Locator(".links a", playwright.PageLocatorOptions{HasText: "Aloe"}).Click())
	r.shows("#test-4 .step.failed", "Expected", `"Total: $12.00"`, "built-in grammar")
	r.must(r.Locator("#test-4 .picture").Click())
	r.must(expect.Locator(r.Locator("#viewer img")).ToBeVisible())
	r.press("Escape")

	r.openAll()
	r.shows("#test-0", "healed", `Beforebutton "Sign in"`, `Afterbutton "Log in"`, "confidence 0.91")
	r.shows("#test-1", "model-judged", "as a model interpreted", "1,800 tokens in", "Called browser_verify_text", "All is well.")
	r.shows("#test-3", "POST http://localhost:3000/checkout → 500")
	r.shows("#test-5", "Attempt 1 failed")
	r.shows("#test-6", "has no checks")
	r.shows("#test-7", "no camera")
	r.holds(picturesLoad)
	r.must(r.SetViewportSize(320, 640))
	r.holds("document.documentElement.scrollWidth <= 320")
}

func TestHTMLByKeyboard(t *testing.T) {
	s := project(t)
	finish(t, s, sample())
	r := open(t, s.ReportDir, LatestHTML)

	r.press("j", "j", "j", "j", "k", "Enter")
	r.shows(".test[open]", "Adds up two ferns", "the check is false")
	r.press("/")
	r.must(r.Keyboard().Type("place ALOE"))
	r.lists("Orders an Aloe")
	r.must(r.Locator("#search").Fill("@smoke"))
	r.lists("Logs in")
	r.must(r.Locator("#search").Fill("nothing of the kind"))
	r.shows("#shown", "No test matches")
	r.must(r.Locator("#search").Fill(""))
	r.press("Tab", "Tab", "Tab", "Tab", "Enter")
	r.lists("Searches")
	r.must(r.Locator(".chip.review").Press("Space"))
	_, err := r.Reload()
	r.must(err)
	r.lists("Empties the basket", "Browses")

	r.must(r.EmulateMedia(playwright.PageEmulateMediaOptions{ColorScheme: playwright.ColorSchemeDark}))
	r.must(expect.Locator(r.Locator("body")).ToHaveCSS("background-color", "rgb(14, 17, 22)"))
	r.must(r.Locator("#theme").Press("Enter"))
	r.must(expect.Locator(r.Locator("body")).ToHaveCSS("background-color", "rgb(246, 247, 249)"))
}

func TestHTMLFindsItsPicturesFromARunsFolderAndAlone(t *testing.T) {
	s := project(t)
	finish(t, s, sample())
	r := open(t, runlog.Dir(s, "r1"), RunHTML)
	r.openAll()
	r.holds(`[...document.images].some((i) => i.src.startsWith("file:"))`)
	r.holds(picturesLoad)

	r.must(os.RemoveAll(runlog.Dir(s, "r1")))
	open(t, s.ReportDir, LatestHTML).holds(picturesLoad)
}

func TestHostileTextStaysTextInHTML(t *testing.T) {
	s := project(t)
	finish(t, s, hostileRun())
	r := open(t, s.ReportDir, LatestHTML)
	r.openAll()
	r.shows("#test-0 .name", `</script><img src=x onerror="window.hit=1"><!-- ]]> {{data}} /*script*/`)
	r.holds(`window.hit === undefined && !document.querySelector("[onerror]") && document.scripts.length === 2`)
	r.holds(`[...document.querySelectorAll("a, video, img")].every((e) => (e.href ?? e.src).startsWith(new URL(".", location).href))`)
}

func TestHTMLOfTenThousandTestsDrawsOnlyWhatIsAskedFor(t *testing.T) {
	s, run := project(t), bigRun(10_000)
	diagnose.Explain(run)
	page, err := newHTMLPage(run, nil, s.ReportDir)
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(s.ReportDir, LatestHTML), string(page.render("")))

	start := time.Now()
	r := open(t, s.ReportDir, LatestHTML)
	r.shows("#shown", "Showing 200 of 10,000 tests")
	t.Logf("%d MB opened in %v", len(page.data)>>20, time.Since(start))
	r.holds(`document.querySelectorAll("*").length < 3000`)
	r.must(r.Locator("#more").Click())
	r.shows("#shown", "Showing 400 of")
	r.must(r.Locator("#search").Fill("9999."))
	r.lists("Case 9999.")
}

func BenchmarkFinish(b *testing.B) {
	for _, n := range []int{60, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			s, run := project(b), bigRun(n)
			for b.Loop() {
				run.ID = runlog.NewID()
				finish(b, s, run)
			}
		})
	}
}

func TestSearchTakesPhrasesAndWholeTags(t *testing.T) {
	s, run := project(t), sample()
	run.Tests[1].Tags = []string{"smoke-extra"}
	finish(t, s, run)
	r := open(t, s.ReportDir, LatestHTML)
	for query, want := range map[string]string{"@smoke": "Logs in", "@Smoke-Extra": "Empties the basket", `"orders an"`: "Orders an Aloe", `“a fern`: "Orders a Fern"} {
		r.must(r.Locator("#search").Fill(query))
		r.lists(want)
	}
}
