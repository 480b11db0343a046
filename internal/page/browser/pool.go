package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"
)

const (
	openTimeout  = 2 * time.Minute  // to launch a browser or open a page, on a busy machine
	closeTimeout = 15 * time.Second // to close one
)

// A Pool hands out contexts in one browser, which it starts when first needed
// and again after a crash; where contexts would share the focus, each open one
// has a browser to itself. It is safe for concurrent use.
type Pool struct {
	options Options

	mu      sync.Mutex
	current *instance
	taken   bool  // by an open context that needs the browser to itself
	uses    int   // how often it has been taken
	next    *Pool // serves while this one is taken
}

// An instance is one launch of the driver and the browser.
type instance struct {
	ready   chan struct{} // closed when the fields below are set
	err     error
	driver  *driver
	browser playwright.Browser
	stop    func()
	abandon func() // ends an installation that its start is waiting for

	// The Pool's lock guards these.
	latest *ContextOptions // of the last context, if one like it may be opened early
	steady bool            // the context before that was like it
	spare  *spare
}

// NewPool returns a Pool that the caller closes.
func NewPool(o Options) *Pool { return &Pool{options: o} }

var pools sync.Map // Options to *Pool

// ProcessPool returns this process's Pool for o. It needs no closing: the
// browser ends when the process does.
func ProcessPool(o Options) *Pool {
	o.Name = o.name()
	pool, _ := pools.LoadOrStore(o, NewPool(o))
	return pool.(*Pool)
}

// Warm starts the browser in the background, if it is not running.
func (p *Pool) Warm() { p.instance() }

func (p *Pool) instance() *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		ctx, abandon := context.WithCancel(context.Background())
		in := &instance{ready: make(chan struct{}), stop: func() {}, abandon: abandon}
		p.current = in
		go func() {
			in.err = in.start(ctx, p.options)
			close(in.ready)
			if in.err == nil {
				<-in.driver.gone
				p.discard(in)
			}
		}()
	}
	return p.current
}

// discard stops in, so that the next context gets a new browser.
func (p *Pool) discard(in *instance) {
	p.mu.Lock()
	if p.current == in {
		p.current = nil
	}
	p.mu.Unlock()
	in.abandon()
	<-in.ready
	in.stop()
}

// Close stops the browser. The Pool starts another if it is used again.
func (p *Pool) Close() {
	p.stop()
	p.mu.Lock()
	next := p.next
	p.mu.Unlock()
	if next != nil {
		next.Close()
	}
}

func (p *Pool) stop() {
	p.mu.Lock()
	in := p.current
	p.mu.Unlock()
	if in != nil {
		p.discard(in)
	}
}

// NewContext returns a fresh context with one blank page. The error is a
// *NotReadyError when no browser can be had.
func (p *Pool) NewContext(ctx context.Context, o ContextOptions) (*Context, error) {
	if !sharesFocus(p.options) {
		return p.open(ctx, o)
	}
	if o.Config.ColorScheme == "dark" { // it would be ignored
		return nil, errors.New("this Firefox cannot be given `colorScheme: dark`: run the test in Chromium")
	}
	own, release := p.take()
	c, err := own.open(ctx, o)
	if err != nil {
		release()
		return nil, err
	}
	c.release = release
	return c, nil
}

// take returns the first Pool from p on that is not taken, and how to give it back.
func (p *Pool) take() (own *Pool, release func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taken {
		if p.next == nil {
			p.next = NewPool(p.options)
		}
		return p.next.take()
	}
	p.taken = true
	p.uses++
	isWorn := p.uses%firefoxUses == 0
	return p, sync.OnceFunc(func() {
		if isWorn {
			p.stop()
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.taken = false
	})
}

func (p *Pool) open(ctx context.Context, o ContextOptions) (*Context, error) {
	for retried := false; ; retried = true {
		in := p.instance()
		select {
		case <-in.ready:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		if in.err != nil {
			p.discard(in)
			return nil, in.err
		}
		if c := p.takeSpare(ctx, in, o); c != nil {
			return c, nil
		}
		c, err := bounded(ctx, openTimeout, func() (*Context, error) { return in.newContext(o) })
		if err == nil || ctx.Err() != nil {
			return c, err
		}
		if !errors.Is(err, errNoAnswer) && in.answers(ctx) {
			return nil, err
		}
		p.discard(in)
		if retried {
			return nil, fmt.Errorf("the browser keeps crashing: %w", err)
		}
	}
}

// answers reports whether the browser can still open a page. Its connection
// is not asked, because news of a crash may be yet to arrive.
func (in *instance) answers(ctx context.Context) bool {
	_, err := bounded(ctx, openTimeout, func() (bool, error) {
		page, err := in.browser.NewPage()
		if err != nil {
			return false, err
		}
		return true, page.Close()
	})
	return err == nil
}

func (in *instance) start(ctx context.Context, o Options) (err error) {
	if in.driver, err = startDriver(ctx, o); err != nil {
		return err
	}
	in.stop = sync.OnceFunc(in.driver.stop)
	kind, ok := map[string]playwright.BrowserType{Chromium: in.driver.Chromium, Firefox: in.driver.Firefox, WebKit: in.driver.WebKit}[o.name()]
	switch {
	case !ok:
		err = notReady("use chromium, firefox or webkit", "there is no browser called %q", o.Name)
	case o.URL != "":
		in.browser, err = connect(kind, o.URL)
	default:
		in.browser, err = launch(kind, o)
	}
	return err
}

// launchOptions returns how to launch the program that Executable gave for o.
func launchOptions(o Options, path string) playwright.BrowserTypeLaunchOptions {
	options := playwright.BrowserTypeLaunchOptions{
		ExecutablePath: optional(path), Headless: new(!o.Headed), Timeout: milliseconds(openTimeout),
		HandleSIGINT: new(false), // Ctrl-C is for the tests, which then report and close their pages
	}
	if o.name() == Firefox && isStockFirefox(path) {
		options.Channel, options.FirefoxUserPrefs = new("moz-firefox"), firefoxPreferences
	}
	return options
}

func launch(kind playwright.BrowserType, o Options) (playwright.Browser, error) {
	path, err := Executable(o)
	if err != nil {
		return nil, err
	}
	b, err := kind.Launch(launchOptions(o, path))
	switch {
	case err == nil:
		return b, nil
	case strings.Contains(err.Error(), "Executable doesn't exist"):
		fix := installFix
		if o.name() != Chromium {
			fix = "run `openqa install --browser " + o.name() + "` (with --with-deps on Linux)"
		} else if o.Headed {
			fix = "install Chrome or Chromium, or run `HEADLESS=false openqa install`: the headless shell has no window"
		}
		return nil, notReady(fix, "%s is not installed", o.name())
	case o.Headed && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return nil, notReady("run headless, or under xvfb-run", "a headed browser needs a display, and DISPLAY is not set")
	}
	return nil, notReady("run `openqa install --with-deps`, or set OPENQA_BROWSER_PATH to a browser that works", "%s did not start: %.2000s", o.name(), err)
}

// connect joins a Playwright server or a CDP endpoint. A WebSocket address
// may be either, so both are tried, the likelier first.
func connect(kind playwright.BrowserType, address string) (playwright.Browser, error) {
	const fix = "check OPENQA_BROWSER_URL: it takes the ws:// address of a Playwright " + driverVersion + " server, or a CDP endpoint"
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return nil, notReady(fix, "the browser's address is not a URL")
	}
	timeout := milliseconds(30 * time.Second)
	server := func() (playwright.Browser, error) {
		return kind.Connect(address, playwright.BrowserTypeConnectOptions{Timeout: timeout, ExposeNetwork: new("<loopback>")})
	}
	cdp := func() (playwright.Browser, error) {
		return kind.ConnectOverCDP(address, playwright.BrowserTypeConnectOverCDPOptions{Timeout: timeout})
	}
	first, second := server, cdp
	if strings.HasPrefix(u.Scheme, "http") || strings.Contains(u.Path, "/devtools/") {
		first, second = cdp, server
	}
	b, err := first()
	if err == nil {
		return b, nil
	}
	if b, err := second(); err == nil {
		return b, nil
	}
	reason, _, _ := strings.Cut(err.Error(), "\nCall log")
	for _, private := range []string{u.RawQuery, u.User.String()} {
		if private != "" {
			reason = strings.ReplaceAll(reason, private, "...")
		}
	}
	return nil, notReady(fix, "could not connect to the browser at %s: %s", withoutSecrets(address), reason)
}

// withoutSecrets drops the parts of a browser's address that may hold a token.
func withoutSecrets(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "OPENQA_BROWSER_URL"
	}
	return u.Scheme + "://" + u.Host
}

func milliseconds(d time.Duration) *float64 { return new(float64(d.Milliseconds())) }
