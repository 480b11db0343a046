// playwright-go reads a frame's page, unguarded, while it routes a request.
//go:build !race

package browser

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

// The route is all that Firefox and WebKit have, and WebKit refuses an answer that is a redirect.
func TestARouteFollowsRedirectsForABrowserThatCannot(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		switch r.URL.Path {
		case "/302":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case "/307":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusTemporaryRedirect)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		default:
			_, _ = fmt.Fprintf(w, "%s key=%s body=%s", r.Method, r.Header.Get("X-Key"), body)
		}
	})
	app, other := httptest.NewServer(echo), httptest.NewServer(echo)
	defer app.Close()
	defer other.Close()
	for _, takesRedirects := range []bool{true, false} {
		c := open(t, ProcessPool(Options{}))
		if _, err := c.Page.Goto(app.URL); err != nil {
			t.Fatal(err)
		}
		h := &headerSender{headers: map[string]string{"x-key": "k"}, origins: Origins(app.URL), client: c.Request(), takesRedirects: takesRedirects}
		if err := c.Route(h.isApp, h.route); err != nil {
			t.Fatal(err)
		}
		for path, want := range map[string]string{
			"/302?to=/end":         "GET key=k body=",
			"/307?to=/end":         "POST key=k body=fern",
			"/307?to=" + other.URL: "POST key= body=fern",
			"/loop":                "failed",
		} {
			got, err := c.Page.Evaluate(`path => fetch(path, {method: "POST", body: "fern"}).then(r => r.text(), () => "failed")`, path)
			if got != want {
				t.Errorf("takes redirects: %t; %s gave %q (%v), want %q", takesRedirects, path, got, err, want)
			}
		}
	}
}
