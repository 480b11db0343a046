package browser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/blot"
)

// ContextOptions describe a context.
type ContextOptions struct {
	Config    testconfig.Config // with its placeholders filled
	BaseURL   string
	Origins   []string // with BaseURL's, the only ones that get Config's headers and credentials
	StatePath string   // a file that SaveState wrote, to start from
	Trace     bool     // for SaveTrace
	Video     bool     // for StartVideo

	// Secrets are kept out of the trace and the video.
	Secrets *secret.Redactor
}

// A Context is an isolated browser session.
type Context struct {
	playwright.BrowserContext
	Page playwright.Page // its first page

	instance *instance
	secrets  *secret.Redactor
	watcher  *blot.Watcher // nil unless there is a trace or a video
	unsent   atomic.Pointer[string]
	release  func() // nil unless it has its browser to itself
}

func (in *instance) newContext(o ContextOptions) (*Context, error) {
	origins := Origins(append([]string{o.BaseURL}, o.Origins...)...)
	options, err := contextOptions(o, origins, in.driver.Devices)
	if err != nil {
		return nil, err
	}
	if o.Config.Permissions == nil {
		options.Permissions = withClipboard(options.Permissions, in.browser.BrowserType().Name())
	}
	inner, err := in.browser.NewContext(options)
	if err != nil {
		return nil, fmt.Errorf("could not open a browser context: %w", err)
	}
	c := &Context{BrowserContext: inner, instance: in, secrets: cmp.Or(o.Secrets, secret.New(nil))}
	if err := c.open(o, origins); err != nil {
		c.Close()
		return nil, fmt.Errorf("could not open a page: %w", err)
	}
	return c, nil
}

func (c *Context) open(o ContextOptions, origins []string) (err error) {
	if o.Trace || o.Video {
		if c.watcher, err = blot.Watch(c.BrowserContext, c.secrets); err != nil {
			return err
		}
	}
	if c.Page, err = c.NewPage(); err != nil {
		return err
	}
	if err := restoreSessions(c.Page, o.StatePath); err != nil {
		return err
	}
	if o.Trace {
		if err := c.Tracing().Start(playwright.TracingStartOptions{Screenshots: new(true), Snapshots: new(true)}); err != nil {
			return err
		}
	}
	if len(o.Config.Headers) > 0 {
		return sendHeaders(c, o.Config.Headers, origins)
	}
	return nil
}

func contextOptions(o ContextOptions, origins []string, devices map[string]*playwright.DeviceDescriptor) (playwright.BrowserNewContextOptions, error) {
	cfg := o.Config
	options := playwright.BrowserNewContextOptions{
		BaseURL: optional(o.BaseURL), StorageStatePath: optional(o.StatePath),
		Locale: optional(cfg.Locale), TimezoneId: optional(cfg.Timezone), IgnoreHttpsErrors: cfg.IgnoreHTTPSErrors,
	}
	if options.Permissions = cfg.Granted(); cfg.ColorScheme != "" {
		options.ColorScheme = new(playwright.ColorScheme(cfg.ColorScheme))
	}
	if g := cfg.Geolocation; g != nil {
		options.Geolocation = &playwright.Geolocation{Latitude: g.Latitude, Longitude: g.Longitude, Accuracy: &g.Accuracy}
	}
	if cfg.Device != "" {
		name, err := testconfig.DeviceName(cfg.Device) // Go code may have set it
		if err != nil {
			return options, fmt.Errorf("%q is not %w", cfg.Device, err)
		}
		d := devices[name]
		options.UserAgent, options.Viewport, options.Screen = &d.UserAgent, d.Viewport, d.Screen
		options.DeviceScaleFactor, options.IsMobile, options.HasTouch = &d.DeviceScaleFactor, &d.IsMobile, &d.HasTouch
	}
	if cfg.Viewport != (testconfig.Viewport{}) {
		options.Viewport = &playwright.Size{Width: cfg.Viewport.Width, Height: cfg.Viewport.Height}
	}
	hasCredentials := cfg.HTTPCredentials != testconfig.Credentials{}
	if len(origins) == 0 && (hasCredentials || len(cfg.Headers) > 0) {
		return options, errors.New("headers and httpCredentials go only to the app's origins, and none is known: set `url`, or `origins` in openqa.yaml")
	}
	if hasCredentials {
		for _, origin := range origins {
			options.HttpCredentialsList = append(options.HttpCredentialsList,
				playwright.HttpCredentials{Username: cfg.HTTPCredentials.Username, Password: cfg.HTTPCredentials.Password, Origin: &origin})
		}
	}
	return options, nil
}

func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Origins returns the origins of the web addresses among urls, as a browser spells them.
func Origins(urls ...string) []string {
	var origins []string
	for _, address := range urls {
		if origin := literal.Origin(address); origin != "" {
			origins = append(origins, origin)
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// Lost says why the context can no longer be used, or returns nil.
func (c *Context) Lost() error {
	switch {
	case c.instance.driver.ended():
		return errors.New("the Playwright driver ended unexpectedly")
	case !c.instance.browser.IsConnected():
		return errors.New("the browser crashed or was closed")
	}
	return nil
}

// Close closes the context. It returns even if the browser hangs.
func (c *Context) Close() {
	_ = within(closeTimeout, func() error { return c.BrowserContext.Close() })
	if c.release != nil {
		c.release()
	}
}
