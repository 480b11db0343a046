package builtin_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/runtime/tool"
	"github.com/openqa-go/openqa/runtime/tool/tooltest"
)

// expect calls a tool, and wants its outcome to start with label and to mention each of texts.
func expect(t *testing.T, b *tooltest.Bench, name, with, label string, texts ...string) {
	t.Helper()
	got := b.Call(name, with).String()
	ok := strings.HasPrefix(got, "["+label)
	for _, text := range texts {
		ok = ok && strings.Contains(got, text)
	}
	if !ok {
		t.Errorf("%s %s:\ngot %s\nwant %s with %q", name, with, got, label, texts)
	}
}

func TestCheckTitle(t *testing.T) {
	t.Parallel()
	b := tooltest.New(t, tooltest.Options{HTML: "<title>Basket (2)</title>", Data: map[string]string{"n": "(2)", "any": ".*"}})
	expect(t, b, "check_title", `{"pattern": "^basket {{n}}$"}`, "SUCCESS")
	expect(t, b, "check_title", `{"pattern": "^basket", "case_sensitive": true}`, "FAILURE", "Basket (2)")
	expect(t, b, "check_title", `{"pattern": "B{{any}}2"}`, "FAILURE")
	expect(t, b, "check_title", `{"pattern": ".*"}`, "CRITICAL_ERROR:VALIDATION_ERROR", "cannot fail")
	expect(t, b, "check_title", `{"patern": "x"}`, "CRITICAL_ERROR:VALIDATION_ERROR", "case_sensitive, pattern")
	expect(t, b, "check_title", `{}`, "CRITICAL_ERROR:VALIDATION_ERROR", "pattern")
}

func TestCheckLinks(t *testing.T) {
	t.Parallel()
	var unwanted atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		unwanted.Add(1)
		http.NotFound(w, r)
	}))
	defer other.Close()
	app := http.NewServeMux()
	app.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<html><a href=/ok>Fine</a><a href=/moved>Old</a><a href=/logout>Bye</a>
			<a href=/do/1>Report 1</a><a href=/do/1>Mark as paid</a><a href=/do/2 data-method=post>Thumbs</a><a href=/do/3><img alt="Move to trash"></a>
			<a href="/do/4?csrf=1">Four</a><a href=%s>Out</a><a href=mailto:a@b.test>Mail</a><img src=/ok?img alt=Fern>`, other.URL)
	})
	app.HandleFunc("/ok", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok") })
	app.HandleFunc("/logout", func(http.ResponseWriter, *http.Request) { unwanted.Add(1) })
	app.HandleFunc("/do/", func(http.ResponseWriter, *http.Request) { unwanted.Add(1) })
	app.Handle("/moved", http.RedirectHandler("/gone", http.StatusFound))
	b := tooltest.New(t, tooltest.Options{Handler: app})
	expect(t, b, "check_links", `{}`, "FAILURE", "2 of 3", `/moved ("Old"): status 404`, "does not load as a picture")
	expect(t, b, "check_links", `{"ignore": ["moved", "img"]}`, "SUCCESS", "1 links")
	expect(t, b, "check_links", `{"max": 1}`, "CANNOT_VERIFY", "only 1 of 3")
	if unwanted.Load() != 0 {
		t.Error("it logged out, or left the origin")
	}
	expect(t, b, "check_links", `{"ignore": "moved|img", "external": true}`, "FAILURE", other.URL)
}

func TestCheckAPI(t *testing.T) {
	t.Parallel()
	app := http.NewServeMux()
	app.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "user=ada") })
	app.HandleFunc("/api", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, `{"cookie": %q, "q": %q, "sent": %q, "items": [{"id": 7, "price": 4.50}]}`, r.Header.Get("Cookie"), r.URL.Query().Get("q"), r.Method+r.Header.Get("Content-Type")+string(body))
	})
	b := tooltest.New(t, tooltest.Options{Handler: app, Data: map[string]string{"q": `a&b="c"`, "code": "404"}})
	expect(t, b, "check_api", `{"url": "/api?q={{q}}", "fields": {"cookie": "user=ada", "q": "{{q}}", "items.length": 1, "items[0].price": 4.5}, "remember": {"id": "items.0.id"}}`, "SUCCESS")
	expect(t, b, "check_api", `{"url": "/api", "method": "post", "body": {"id": "{{id}}"}, "fields": {"sent": "POSTapplication/json{\"id\":\"7\"}"}}`, "SUCCESS")
	expect(t, b, "check_api", `{"url": "/nope", "status": "{{code}}"}`, "SUCCESS")
	expect(t, b, "check_api", `{"url": "/nope"}`, "FAILURE", "404, not 2xx")
	expect(t, b, "check_api", `{"url": "/api", "fields": {"items.0.id": 8, "items.1": null}}`, "FAILURE", "items.0.id is 7, not 8", "items.1 is missing")
	expect(t, b, "check_api", `{"url": "/api", "schema": {"required": ["items"]}}`, "SUCCESS")
	expect(t, b, "check_api", `{"url": "/api", "schema": {"required": ["total"]}}`, "FAILURE", "total")
}

func TestCheckAPIWaitsOnlyIfAsked(t *testing.T) {
	var asked atomic.Int32
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/job" {
			fmt.Fprintf(w, `{"done": %t}`, asked.Add(1) > 3)
		}
	})
	b := tooltest.New(t, tooltest.Options{Handler: app})
	expect(t, b, "check_api", `{"url": "/job", "fields": {"done": true}}`, "FAILURE", "done is false")
	expect(t, b, "check_api", `{"url": "/job", "fields": {"done": true}, "wait": "20s"}`, "SUCCESS")
	expect(t, b, "check_api", `{"url": "/job", "fields": {"done": false}, "wait": 200}`, "FAILURE", "done is true")
	expect(t, b, "check_api", `{"url": "/job", "wait": "soon"}`, "CRITICAL", "wait must be true, or a duration")
}

func TestCheckScreenshot(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	page := func(text, clock string, o tooltest.Options) *tooltest.Bench {
		o.HTML, o.Root = "<h1>"+text+"</h1><p id=clock>"+clock+"</p>", root
		return tooltest.New(t, o)
	}
	const with = `{"name": "home", "mask": "#clock"}`
	baseline := filepath.Join(root, "snapshots", "tool", "home.png")
	expect(t, page("Fern", "1", tooltest.Options{Frozen: true}), "check_screenshot", with, "FAILURE", "no baseline")
	if _, err := os.Stat(baseline); err == nil {
		t.Error("a frozen run wrote a baseline")
	}
	expect(t, page("Fern", "1", tooltest.Options{}), "check_screenshot", with, "CANNOT_VERIFY")
	expect(t, page("Fern", "2", tooltest.Options{}), "check_screenshot", with, "SUCCESS")
	changed := page("Moss", "1", tooltest.Options{})
	expect(t, changed, "check_screenshot", with, "FAILURE", "pixels differ")
	expect(t, changed, "check_screenshot", `{"name": "home", "mask": "#clock", "threshold": 0.05}`, "SUCCESS")
	expect(t, changed, "check_screenshot", `{"name": "../home"}`, "CRITICAL_ERROR")
	expect(t, page("Moss", "1", tooltest.Options{UpdateSnapshots: true}), "check_screenshot", with, "WARNING", "wrote")
	expect(t, changed, "check_screenshot", with, "SUCCESS")
}

func TestFillForm(t *testing.T) {
	t.Parallel()
	b := tooltest.New(t, tooltest.Options{HTML: `<form id=f><label>Name <input name=n></label><input name=zip><textarea id=note name=t></textarea>
		<label>Pot <select name=p onchange="late.hidden=false"><option>Tin<option>Clay</select></label><input id=late hidden placeholder=Glaze name=g>
		<label><input type=checkbox name=w>Gift wrap</label><label><input type=radio name=ship value=s>Slow</label><label><input type=radio name=ship value=x>Express</label>
		<fieldset><legend>Size</legend><label><input type=radio name=z value=1>Small</label><label><input type=radio name=z value=2>Large</label></fieldset></form>`})
	expect(t, b, "fill_form", `{"fields": {"Name": "Ada", "zip": 10.50, "note": "Hi", "Pot": "Clay", "Glaze": "Blue", "Gift wrap": true, "ship": "Express", "Size": "Large"}}`, "SUCCESS")
	got, err := b.Page.Evaluate("String(new URLSearchParams(new FormData(f)))")
	if want := "n=Ada&zip=10.50&t=Hi&p=Clay&g=Blue&w=on&ship=x&z=2"; got != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
	expect(t, b, "fill_form", `{"fields": {"Town": "Ely"}}`, "FAILURE", `"Town"`, "Try:")
}

func TestCheckAccessibility(t *testing.T) {
	t.Parallel()
	b := tooltest.New(t, tooltest.Options{HTML: `<html lang=en><title>Plants</title><main><h1>Plants</h1><div id=bad><button></button></div></main>`})
	expect(t, b, "check_accessibility", `{}`, "FAILURE", "critical, button-name")
	expect(t, b, "check_accessibility", `{"exclude": "#bad"}`, "SUCCESS")
	expect(t, b, "check_accessibility", `{"disable": ["button-name"]}`, "SUCCESS")
}

func TestArgumentsAreValidatedBeforePlaceholdersHaveValues(t *testing.T) {
	for with, valid := range map[string]bool{`{"url": "/", "status": "{{code}}"}`: true, `{"url": "/", "status": "ok"}`: false, `{"status": 200}`: false} {
		if err := tool.Lookup("check_api").Validate(with); (err == nil) != valid {
			t.Errorf("%s: got %v", with, err)
		}
	}
}
