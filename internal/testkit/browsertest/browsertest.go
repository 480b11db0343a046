// Package browsertest gives this module's tests pages in one shared browser.
package browsertest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/page/browser"
)

// Page returns a blank page in a fresh context, which is closed when t ends.
// The test fails, and never skips, if there is no browser.
func Page(t testing.TB) playwright.Page {
	t.Helper()
	return Context(t, browser.ContextOptions{}).Page
}

// Context is Page for a context with options.
func Context(t testing.TB, o browser.ContextOptions) *browser.Context {
	t.Helper()
	c, err := browser.ProcessPool(browser.Options{Path: os.Getenv("OPENQA_BROWSER_PATH")}).NewContext(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// Serve serves HTML pages by path on loopback until t ends, and returns the base URL.
func Serve(t testing.TB, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		html, ok := pages[r.URL.Path]
		switch {
		case ok:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = w.Write([]byte(html))
		case r.URL.Path == "/favicon.ico":
			w.WriteHeader(http.StatusNoContent)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
