package browser

import (
	"strings"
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
		shared := Share(b.Context(), Options{})
		defer shared.Close()
		name, value, _ := strings.Cut(shared.Env()[0], "=")
		b.Setenv(name, value)
		first := NewPool(Options{})
		_, err := first.NewContext(b.Context(), ContextOptions{})
		check(b, err)
		first.Close()
		pooled(b)
	})
}
