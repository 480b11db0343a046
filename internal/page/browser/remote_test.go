package browser

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// serveBrowser runs a program that serves a browser, and returns the address that it prints.
func serveBrowser(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	lifeline, _ := cmd.StdinPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lifeline.Close(); _ = cmd.Wait() })
	for lines := bufio.NewScanner(out); lines.Scan(); t.Log(lines.Text()) {
		if address := regexp.MustCompile(`ws://\S+`).FindString(lines.Text()); address != "" {
			return address
		}
	}
	t.Fatal("no address was printed")
	return ""
}

func TestRemoteBrowsers(t *testing.T) {
	dir, err := readyDriver(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	path, _ := Executable(Options{Path: os.Getenv("OPENQA_BROWSER_PATH")})
	serve := func(t *testing.T, kind string) string {
		return serveBrowser(t, findNode(dir), filepath.Join("testdata", "serve.js"), filepath.Dir(driverScript(dir)), path, kind)
	}
	t.Run("Playwright server", func(t *testing.T) { uploadAndDownload(t, serve(t, "server")) })
	t.Run("CDP", func(t *testing.T) {
		address := serve(t, "cdp")
		uploadAndDownload(t, address)
		host, _, _ := strings.Cut(strings.TrimPrefix(address, "ws://"), "/")
		open(t, newPool(t, Options{URL: "http://" + host}))
	})
}

func uploadAndDownload(t *testing.T, address string) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("file"); err == nil {
			w.Header().Set("Content-Disposition", "attachment; filename=echo.txt")
			_, _ = io.Copy(w, file)
			return
		}
		_, _ = fmt.Fprint(w, `<html><form method=post enctype=multipart/form-data><input type=file name=file><button>Send`)
	}))
	defer app.Close()
	sent, received := filepath.Join(t.TempDir(), "sent.txt"), filepath.Join(t.TempDir(), "received.txt")
	pool := newPool(t, Options{URL: address})
	defer pool.Close()
	page := open(t, pool).Page
	_, err := page.Goto(app.URL)
	if err = errors.Join(err, os.WriteFile(sent, []byte("fern"), 0o600), page.Locator("input").SetInputFiles(sent)); err != nil {
		t.Fatal(err)
	}
	var download playwright.Download
	if download, err = page.ExpectDownload(func() error { return page.Locator("button").Click() }); err == nil {
		err = download.SaveAs(received)
	}
	if got, _ := os.ReadFile(received); string(got) != "fern" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	notABrowser := httptest.NewServer(http.NotFoundHandler())
	defer notABrowser.Close()
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", t.TempDir())
	for want, o := range map[string]Options{
		"OPENQA_BROWSER_PATH":               {Path: filepath.Join(t.TempDir(), "chrome")},
		"`openqa install --browser webkit`": {Name: WebKit},
		"OPENQA_BROWSER_URL":                {URL: notABrowser.URL + "/?token=hunter2"},
	} {
		last := Doctor(t.Context(), o)[2]
		if last.OK || !strings.Contains(last.Fix, want) || strings.Contains(last.Detail, "hunter2") {
			t.Errorf("got %+v, want a fix with %s", last, want)
		}
	}
}
