package blot

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/secret"
)

//go:embed js/watch.js
var watch string

const binding = "__openqaShown"

// lag is how many milliseconds a picture may be older than its time says.
const lag = 120

// A Watcher keeps the secrets of a browser context painted over, and knows
// when they were not. Its times are the browser's, in milliseconds since 1970.
type Watcher struct {
	context playwright.BrowserContext
	secrets *secret.Redactor

	mu    sync.Mutex
	looks map[playwright.Frame][]look
}

// A look is one report from a frame.
type look struct {
	since, at float64
	exposed   bool
}

// Watch starts a Watcher, for the documents that are opened from now on. It
// adds to secrets whatever is typed into a password field, by any means.
func Watch(context playwright.BrowserContext, secrets *secret.Redactor) (*Watcher, error) {
	w := &Watcher{context: context, secrets: secrets, looks: map[playwright.Frame][]look{}}
	if err := context.ExposeBinding(binding, w.onReport); err != nil {
		return nil, err
	}
	gone := func(frame playwright.Frame) { w.note(frame, look{at: float64(time.Now().UnixMilli())}) }
	context.OnFrameDetached(gone)
	context.OnPageClose(func(page playwright.Page) {
		for _, frame := range page.Frames() {
			gone(frame)
		}
	})
	script := fmt.Sprintf("(() => {%s\n%s\nwatch(%q) })()", blotter, watch, binding)
	return w, context.AddInitScript(playwright.Script{Content: &script})
}

func (w *Watcher) onReport(source *playwright.BindingSource, args ...any) any {
	var l look
	l.since, _ = strconv.ParseFloat(fmt.Sprint(args[1]), 64)
	l.at, _ = strconv.ParseFloat(fmt.Sprint(args[2]), 64)
	for _, password := range texts(args[3]) {
		w.secrets.AddPassword(password)
	}
	p := shownOf(args[0]).places(w.secrets)
	l.exposed = !p.none()
	w.note(source.Frame, l)
	return p.json()
}

func (w *Watcher) note(frame playwright.Frame, l look) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.looks[frame] = append(w.looks[frame], l)
}

// Rest waits until the open pages have reported, and have been pictured with their blots.
func (w *Watcher) Rest() {
	var wg sync.WaitGroup
	for _, page := range w.context.Pages() {
		for _, frame := range page.Frames() {
			if frame.URL() != "" { // a lazy frame has no document
				wg.Go(func() { _, _ = frame.Evaluate("window." + binding + "Rest?.()") })
			}
		}
	}
	wg.Wait()
}

// Exposed returns a test of whether a picture may show a secret, if it was taken between two past times.
func (w *Watcher) Exposed() func(from, to float64) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	var spells [][2]float64
	for _, looks := range w.looks {
		for _, l := range looks {
			if l.exposed {
				spells = append(spells, [2]float64{l.since, coveredAt(looks, l.at) + lag})
			}
		}
	}
	return func(from, to float64) bool {
		return slices.ContainsFunc(spells, func(spell [2]float64) bool { return spell[0] <= to && from <= spell[1] })
	}
}

// coveredAt returns the time of the first look after a time that found nothing to hide.
func coveredAt(looks []look, after float64) float64 {
	first := math.Inf(1)
	for _, l := range looks {
		if !l.exposed && l.at > after {
			first = min(first, l.at)
		}
	}
	return first
}
