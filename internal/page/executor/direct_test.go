package executor_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
)

func TestAnInputThatStartsANavigationWaitsForIt(t *testing.T) {
	const click = "op: click, target: {name: Go}"
	for name, c := range map[string]struct{ html, op string }{
		"a link":                  {`<a href=/slow>Go</a>`, click},
		"a form":                  {`<form action=/slow><button>Go</button></form>`, click},
		"a form sent by a script": {`<form id=f action=/slow></form><button onclick="f.submit()">Go</button>`, click},
		"a script":                {`<button onclick="location='/slow'">Go</button>`, click},
		"a form in a shadow root": {`<p id=p></p><script>p.attachShadow({mode:"open"}).innerHTML="<form action=/slow><button>Go</button></form>"</script>`, click},
		"a key":                   {`<form action=/slow><input id=q></form><script>q.focus()</script>`, "op: press, value: Enter"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, c.html, patient)
			s.must(c.op)
			if got := s.Page().URL(); !strings.HasPrefix(got, s.url+"/slow") {
				t.Errorf("the action ended on %s", got)
			}
		})
	}
}

func TestAnActionWaitsUntilItsElementIsReady(t *testing.T) {
	const click, fill = "op: click, target: {name: Go}", "op: fill, target: {name: Q}, value: x"
	for name, c := range map[string]struct{ html, op string }{
		"something gets under the pointer": {`<button onclick="say('ok')" onmouseover="this.onmouseover=null; cover.hidden=false; setTimeout(() => cover.remove(), 900)">Go</button>
			<div id=cover hidden onmousedown="say('cover')" style="position:fixed;inset:0"></div>`, click},
		"it moves": {`<button id=b onclick="say(left < 60 ? 'early' : 'ok')" style="width:600px">Go</button>
			<script>left = 0; (function slide() { b.style.marginLeft = left + "px"; if (++left < 60) requestAnimationFrame(slide) })()</script>`, click},
		"it is disabled in words": {`<button id=b aria-disabled=true onclick="say(b.ariaDisabled ? 'early' : 'ok')">Go</button>
			<script>setTimeout(() => b.ariaDisabled = null, 900)</script>`, click},
		"it is out of view": {`<p style="height:3000px"></p><button onclick="say('ok')">Go</button>`, click},
		"it is read-only":   {`<input id=q aria-label=Q readonly value=old oninput="say(q.value == 'x' ? 'ok' : q.value)"><script>setTimeout(() => q.readOnly = false, 900)</script>`, fill},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, c.html, patient)
			s.must(c.op)
			if got := s.said(); got != "[ok]" {
				t.Errorf("the page said %q, want [ok]", got)
			}
		})
	}
}

func TestFillReplacesAndClears(t *testing.T) {
	t.Parallel()
	s := open(t, `<p oninput="say(event.target.value)"><textarea aria-label=Note>old</textarea><input aria-label=Count type=number value=7></p>`, patient)
	s.must("op: fill, target: {name: Note}, value: new")
	s.must("op: fill, target: {name: Note}, value: ''")
	s.must("op: fill, target: {name: Count}, value: '12'")
	s.mustFail("op: fill, target: {name: Count}, value: many", fault.NotReady)
	if got, want := s.said(), "[new][][12]"; got != want {
		t.Errorf("the page said %s, want %s", got, want)
	}
}

func TestACheckWaitsForADocumentThatHasNoElementYet(t *testing.T) {
	t.Parallel()
	next := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html><!--"+strings.Repeat("-x", 2000)+"-->")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(700 * time.Millisecond)
		_, _ = io.WriteString(w, "<h1>Arrived</h1>")
	}))
	t.Cleanup(next.Close)
	s := open(t, `<a href="`+next.URL+`">Next</a>`, patient)
	s.must("op: click, target: {name: Next}")
	s.must("op: check_text, match: shows, value: Arrived")
}
