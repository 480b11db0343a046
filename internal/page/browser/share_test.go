package browser

import (
	"strings"
	"testing"
)

func open(t *testing.T, pool *Pool) *Context {
	t.Helper()
	c, err := pool.NewContext(t.Context(), ContextOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	if got, err := c.Page.Evaluate("1 + 1"); got != 2 {
		t.Fatalf("got %v, %v", got, err)
	}
	return c
}

func newPool(t *testing.T, o Options) *Pool {
	pool := NewPool(o)
	t.Cleanup(pool.Close)
	return pool
}

func browserPID(t *testing.T, c *Context) int {
	t.Helper()
	cdp, err := c.Browser().NewBrowserCDPSession()
	if err != nil {
		t.Fatal(err)
	}
	info, err := cdp.Send("SystemInfo.getProcessInfo", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range info.(map[string]any)["processInfo"].([]any) {
		if p := p.(map[string]any); p["type"] == "browser" {
			return int(p["id"].(float64))
		}
	}
	t.Fatal("no browser process is listed")
	return 0
}

func TestSharedBrowser(t *testing.T) {
	shared := Share(t.Context(), Options{})
	t.Cleanup(shared.Close)
	name, value, _ := strings.Cut(shared.Env()[0], "=")
	t.Setenv(name, value)

	first, second := newPool(t, Options{}), newPool(t, Options{})
	a, b := open(t, first), open(t, second)
	pid := browserPID(t, a)
	if other := browserPID(t, b); other != pid || len(b.Browser().Contexts()) != 1 {
		t.Fatalf("the pools have browsers %d and %d, and the second sees %d contexts", pid, other, len(b.Browser().Contexts()))
	}
	first.Close()
	if browserPID(t, open(t, second)) != pid {
		t.Error("one pool's end took the browser with it")
	}

	kill(t, pid)
	eventually(t, "the crash is noticed", func() bool { return b.Lost() != nil })
	if x, y := browserPID(t, open(t, first)), browserPID(t, open(t, second)); x != y || x == pid {
		t.Errorf("after a crash of %d the pools have browsers %d and %d", pid, x, y)
	}

	shared.Close()
	open(t, second) // in a browser of its own
}
