package browser

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// BenchmarkFirstPage measures what a test binary pays before its first step.
func BenchmarkFirstPage(b *testing.B) {
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	pooled := func(b *testing.B) {
		for b.Loop() {
			pool := NewPool(Options{})
			_, err := pool.NewContext(b.Context(), ContextOptions{})
			b.StopTimer()
			pool.Close()
			check(b, err)
			b.StartTimer()
		}
	}
	b.Run("playwright-go", func(b *testing.B) {
		dir, err := readyDriver(b.Context())
		check(b, err)
		b.Setenv(nodeVariable, findNode(dir))
		for b.Loop() {
			pw, err := playwright.Run()
			check(b, err)
			browser, err := launch(pw.Chromium, Options{})
			check(b, err)
			_, err = browser.NewPage()
			check(b, err)
			b.StopTimer()
			check(b, pw.Stop())
			b.StartTimer()
		}
	})
	b.Run("own", pooled)
	b.Run("shared", func(b *testing.B) {
		useShared(b)
		first := NewPool(Options{})
		_, err := first.NewContext(b.Context(), ContextOptions{})
		check(b, err)
		first.Close()
		pooled(b)
	})
}

func useShared(tb testing.TB) {
	shared := Share(tb.Context(), Options{})
	tb.Cleanup(shared.Close)
	name, value, _ := strings.Cut(shared.Env()[0], "=")
	tb.Setenv(name, value)
}

// BenchmarkSharing compares launcher.js's way to share a browser with Playwright's
// public Bind and Connect. Each of four test binaries joins, and runs a short test.
func BenchmarkSharing(b *testing.B) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html><input>") }))
	defer app.Close()
	binary := func(join func(playwright.BrowserType) (playwright.Browser, error)) error {
		d, err := startDriver(b.Context(), Options{})
		if err != nil {
			return err
		}
		defer d.stop()
		browser, err := join(d.Chromium)
		if err != nil {
			return err
		}
		page, err := browser.NewPage()
		if err != nil {
			return err
		}
		_, err = page.Goto(app.URL)
		for range 20 {
			err = errors.Join(err, page.Keyboard().Press("a"))
		}
		return errors.Join(err, page.Close())
	}
	run := func(b *testing.B, join func(playwright.BrowserType) (playwright.Browser, error)) {
		if err := binary(join); err != nil { // the browser has started after this
			b.Fatal(err)
		}
		for b.Loop() {
			var wg sync.WaitGroup
			for range 4 {
				wg.Go(func() {
					if err := binary(join); err != nil {
						b.Error(err)
					}
				})
			}
			wg.Wait()
		}
	}
	b.Run("relay", func(b *testing.B) {
		useShared(b)
		run(b, func(kind playwright.BrowserType) (playwright.Browser, error) { return launch(kind, Options{}) })
	})
	b.Run("bind", func(b *testing.B) {
		host := NewPool(Options{})
		defer host.Close()
		c, err := host.NewContext(b.Context(), ContextOptions{})
		if err != nil {
			b.Fatal(err)
		}
		bound, err := c.Browser().Bind("openqa")
		if err != nil {
			b.Fatal(err)
		}
		defer func() { _ = c.Browser().Unbind() }()
		run(b, func(kind playwright.BrowserType) (playwright.Browser, error) { return kind.Connect(bound.Endpoint) })
	})
}
