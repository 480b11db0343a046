package survey

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// An app serves one page, and counts what is sent to /act or through a socket.
type app struct {
	page string
	acts atomic.Int32
}

func (a *app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case strings.HasPrefix(r.URL.Path, "/act"):
		a.acts.Add(1)
	case r.URL.Path == "/socket":
		a.socket(w, r)
	case r.URL.Path == "/worker.js":
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `const socket = new WebSocket("/socket"); onmessage = () => socket.send("x");
			onconnect = (e) => { e.ports[0].onmessage = () => fetch("/act") }`)
	case r.URL.Path == "/part.js":
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `document.body.append("Loaded")`)
	case r.URL.Path == "/moved":
		http.Redirect(w, r, "act", http.StatusFound)
	default:
		fmt.Fprint(w, "<!doctype html><link rel=icon href=data:,>", a.page)
	}
}

func (a *app) socket(w http.ResponseWriter, r *http.Request) {
	conn, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	sum := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(conn, "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(sum[:]))
	const textFrame = 0x81
	if first, _ := buffer.ReadByte(); first == textFrame {
		a.acts.Add(1)
	}
}

// open returns a Tab that shows page, and can be sealed.
func open(t *testing.T, page string) (*Tab, *app) {
	t.Helper()
	a := &app{page: page}
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	s, err := settings.Load(t.TempDir(), map[string]string{"OPENQA_WAIT": "3s"})
	check(t, err)
	tab, err := Open(t.Context(), Options{
		Pool: browser.ProcessPool(browser.OptionsFrom(s)), Settings: s, BaseURL: server.URL,
		Trusted: func(url string) bool { return strings.HasPrefix(url, server.URL) },
	})
	check(t, err)
	t.Cleanup(tab.Close)
	check(t, tab.PrepareSeal())
	check(t, tab.Do(t.Context(), "Go to /"))
	return tab, a
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNothingLeavesASealedTab(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, press string }{
		"GET":           {press: `fetch("/act")`},
		"XHR":           {press: `const x = new XMLHttpRequest(); x.open("GET", "/act"); x.send()`},
		"beacon":        {press: `navigator.sendBeacon("/act")`},
		"picture":       {press: `new Image().src = "/act.gif?id=1"`},
		"events":        {press: `new EventSource("/act")`},
		"navigation":    {press: `location = "/act"`},
		"popup":         {press: `open("/act")`},
		"link to popup": {press: `Object.assign(document.createElement("a"), {href: "/act", target: "_blank"}).click()`},
		"new frame":     {press: `new (document.body.appendChild(document.createElement("iframe")).contentWindow.WebSocket)("/act")`},
		"socket":        {`const socket = new WebSocket("/socket"), send = socket.send.bind(socket)`, `send("x")`},
		"worker":        {`const worker = new Worker("/worker.js")`, `worker.postMessage(1)`},
		"shared worker": {`const worker = new SharedWorker("/worker.js")`, `worker.port.postMessage(1)`},
		"put off":       {press: `setTimeout(() => fetch("/act"), 60000)`},
		"queued":        {`let due; setInterval(() => due && fetch("/act"), 60000)`, `due = true`},
		"on leaving":    {press: `onpagehide = () => navigator.sendBeacon("/act")`},
	} {
		t.Run(name, func(t *testing.T) {
			tab, a := open(t, fmt.Sprintf(`<button onclick="press()">Try</button><script>%s; function press() { %s }</script>`, c.before, c.press))
			check(t, tab.Seal(t.Context()))
			_ = tab.Do(t.Context(), `Click "Try"`) // a press that is held may count as failed
			held, err := tab.Held(t.Context())
			if check(t, err); held == "" || a.acts.Load() > 0 {
				t.Errorf("held %q, and %d reached the app", held, a.acts.Load())
			}
		})
	}
}

func TestASealedTabStillDrawsItsPage(t *testing.T) {
	t.Parallel()
	tab, _ := open(t, `<button onclick="import('/part.js')">Try</button>`)
	check(t, tab.Seal(t.Context()))
	check(t, tab.Do(t.Context(), `Click "Try" and verify "Loaded" is visible`))
	if held, err := tab.Held(t.Context()); held != "" || err != nil {
		t.Errorf("held %q: %v", held, err)
	}
}

func TestStepsKeepToWhatIsAllowed(t *testing.T) {
	t.Parallel()
	tab, a := open(t, `<form action="/act"><input aria-label="Name"><button>Close account</button></form>`)
	check(t, tab.Do(t.Context(), `Fill "Name" with "Ada"`))
	for _, step := range []string{"Click the first button", "Press Enter", "Go to http://127.0.0.1:1/"} {
		if err := tab.Do(t.Context(), step); !fault.Is(err, fault.Forbidden) {
			t.Errorf("%s: %v", step, err)
		}
	}
	if to := tab.Redirect(tab.URL() + "moved"); to != tab.URL()+"act" || tab.Redirect(tab.URL()) != "" || a.acts.Load() > 0 {
		t.Errorf("the redirect leads to %q, and %d reached the app", to, a.acts.Load())
	}
}

func TestInventory(t *testing.T) {
	t.Parallel()
	tab, _ := open(t, `<title>Shop</title><nav><h2>Menu</h2><ul><li><a href="/basket">Basket <b>3</b></a></ul></nav><h2>Offers</h2><h1>Plants</h1>
		<ul><li><a href="/fern">Fern</a> <button>Add</button></ul><a href="/x" data-method="delete" hidden>Gone</a><button disabled>Sold out</button>
		<form role="search"><input name="q"></form>
		<form method="post"><label>Name <input name="u"></label><label>Password* <input type="password" required></label><button>Enter</button></form>`)
	page, err := tab.Look(t.Context())
	check(t, err)
	if !slices.Equal(page.Headings, []string{"Plants", "Offers"}) || page.Title != "Shop" || page.Status != http.StatusOK {
		t.Errorf("got %+v", page)
	}
	var links []string
	for _, l := range page.Links {
		links = append(links, fmt.Sprint(l.Name, " ", l.Visible, l.List != "", l.Acts))
	}
	if want := []string{"Basket true false false", "Fern true true false", "Gone false false true"}; !slices.Equal(links, want) {
		t.Errorf("the links are %q", links)
	}
	if want := []Button{{Name: "Add", Row: "Fern"}, {Name: "Enter", InForm: true}}; !slices.Equal(page.Buttons, want) {
		t.Errorf("the buttons are %+v", page.Buttons)
	}
	if field, ok := page.Forms[0].Search(); !ok || field.Name != "q" {
		t.Errorf("%+v is no search", page.Forms[0])
	}
	if user, password, _ := page.LoginForm().Login(); user.Label != "Name" || password.Label != "Password" || !password.Required {
		t.Errorf("the login is %+v and %+v", user, password)
	}
}

func TestFormsThatOnlyLookLikeALoginOrASearch(t *testing.T) {
	t.Parallel()
	text, password := Field{Type: "text"}, Field{Type: "password"}
	for _, form := range []Form{
		{Submit: "Sign up", Fields: []Field{text, password}},
		{Fields: []Field{text, password, password}},
		{Fields: []Field{text, {Type: "password", Autocomplete: "new-password"}}},
		{Method: http.MethodPost, Submit: "Save", Fields: []Field{{Type: "search"}}},
	} {
		_, isSearch := form.Search()
		if _, _, isLogin := form.Login(); isLogin || isSearch {
			t.Errorf("%+v: login %v, search %v", form, isLogin, isSearch)
		}
	}
}
