package browser_test

import (
	"archive/zip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func TestTraceHoldsNoSecrets(t *testing.T) {
	const password = `p&ss "hunter2" <é>`
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, _, ok := r.BasicAuth(); !ok {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "cookie-hunter2"})
		_, _ = fmt.Fprint(w, `<html><form method=post onsubmit="console.log(pw.value); localStorage.token = 'stored-hunter' + 2">`,
			`<input name=pw type=password><button>Sign in</button></form>`)
	}))
	defer app.Close()
	o := browser.ContextOptions{BaseURL: app.URL, Trace: true, Secrets: secret.New(map[string]string{"APP_PASSWORD": password}),
		Config: testconfig.Config{HTTPCredentials: testconfig.Credentials{Username: "ada", Password: "basic-hunter2"}}}
	dir := t.TempDir()
	for range 2 { // the second starts from the first's saved state
		c := browsertest.Context(t, o)
		must(c.Page.Goto("/"))
		o.StatePath = filepath.Join(dir, "state")
		trace := filepath.Join(dir, "trace.zip")
		err := errors.Join(c.Page.Locator("input").Fill(password), c.Page.Locator("button").Click(), c.Page.WaitForLoadState(),
			c.SaveTrace(trace), browser.SaveState(t.Context(), c.BrowserContext, o.StatePath))
		if err != nil {
			t.Fatal(err)
		}
		text := unzip(t, trace)
		for _, leak := range []string{"hunter2", base64.StdEncoding.EncodeToString([]byte("ada:basic-hunter2"))} {
			if i := strings.Index(text, leak); i >= 0 {
				t.Errorf("the trace holds %s", text[max(i-200, 0):i+len(leak)])
			}
		}
		if !strings.Contains(text, "{{env.APP_PASSWORD}}") || !strings.Contains(text, "Sign in") {
			t.Error("the trace lacks the steps")
		}
	}
}

func unzip(t *testing.T, path string) string {
	archive := must(zip.OpenReader(path))
	t.Cleanup(func() { _ = archive.Close() })
	var all strings.Builder
	for _, file := range archive.File {
		must(io.Copy(&all, must(file.Open())))
	}
	return all.String()
}
