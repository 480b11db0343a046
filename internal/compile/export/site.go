package export

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/yamlspec"
)

// slowFactor multiplies the wait of a slow test, as it does in a run.
const slowFactor = 3

// site returns the site literal for test, or for the whole spec if that is nil.
func (g *group) site(test *yamlspec.Test) (string, error) {
	s := g.settings
	if test == nil {
		test = &yamlspec.Test{}
	}
	cfg := testconfig.Default().With(s.Config).With(g.spec.Config).With(test.Config).With(s.Override)
	if test.Slow {
		cfg.Wait *= slowFactor
	}
	address, err := g.baseURL()
	if err != nil {
		return "", err
	}
	fields, context := []string{"url: " + address, "wait: " + duration(cfg.Wait)}, []string(nil)
	add := func(to *[]string, set bool, format string, args ...any) {
		if set {
			*to = append(*to, fmt.Sprintf(format, args...))
		}
	}
	login := cfg.HTTPCredentials
	add(&context, cfg.Viewport != testconfig.Viewport{}, "Viewport: &playwright.Size{Width: %d, Height: %d}", cfg.Viewport.Width, cfg.Viewport.Height)
	add(&context, cfg.Locale != "", "Locale: playwright.String(%q)", cfg.Locale)
	add(&context, cfg.Timezone != "", "TimezoneId: playwright.String(%q)", cfg.Timezone)
	add(&context, cfg.ColorScheme != "", "ColorScheme: playwright.ColorScheme%s", camel(cfg.ColorScheme))
	if at := cfg.Geolocation; at != nil {
		add(&context, true, "Geolocation: &playwright.Geolocation{Latitude: %v, Longitude: %v, Accuracy: playwright.Float(%v)}", at.Latitude, at.Longitude, at.Accuracy)
	}
	add(&context, len(cfg.Granted()) > 0, "Permissions: %s", stringList(cfg.Granted()))
	add(&context, cfg.IgnoreHTTPSErrors != nil && *cfg.IgnoreHTTPSErrors, "IgnoreHttpsErrors: playwright.Bool(true)")
	add(&context, login != testconfig.Credentials{}, "HttpCredentials: &playwright.HttpCredentials{Username: %s, Password: %s}", g.setting(login.Username), g.setting(login.Password))
	headers := map[string]string{}
	for name, value := range cfg.Headers {
		headers[strings.ToLower(name)] = g.setting(value)
	}
	add(&fields, cfg.Device != "", "device: %q", cfg.Device)
	add(&fields, context != nil, "context: playwright.BrowserNewContextOptions{\n%s,\n}", strings.Join(context, ",\n"))
	add(&fields, len(headers) > 0, "headers: %s", stringMap(headers))
	add(&fields, len(s.Origins) > 0 && (len(headers) > 0 || login != testconfig.Credentials{}), "origins: %s", stringList(s.Origins))
	add(&fields, len(cfg.FailOn) > 0, "failOn: %s", stringList(cfg.FailOn))
	ignored := slices.Concat(cfg.IgnoreErrors, cfg.IgnoreRequests)
	add(&fields, len(ignored) > 0, "ignore: %s", stringList(ignored))
	readiers := g.beforeOpening()
	add(&fields, readiers != nil, "readiers: []func(*tab, playwright.BrowserContext){%s}", strings.Join(readiers, ", "))
	if len(fields) == 2 {
		return "site{" + strings.Join(fields, ", ") + "}", nil
	}
	return "site{\n" + strings.Join(fields, ",\n") + ",\n}", nil
}

// setting returns a Go expression for a text that may name variables.
func (g *group) setting(text string) string {
	return concat(g.secrets.Text(text), func(name, _ string) string {
		if variable, ok := strings.CutPrefix(name, placeholder.EnvPrefix); ok {
			return fmt.Sprintf("env(t, %q)", variable)
		}
		return quote("{{" + name + "}}")
	})
}

// baseURL returns a Go expression for the spec's base URL, which BASE_URL beats as it does in a run.
func (g *group) baseURL() (string, error) {
	s := g.settings
	base, below := cmp.Or(s.URL, s.URLOverride), g.spec.URL
	if own, absolute, err := literal.URL(below); err == nil && absolute || strings.HasPrefix(below, "{{") {
		base, below = cmp.Or(own, below), ""
	}
	for _, m := range placeholder.Find(below + base) {
		if !strings.HasPrefix(m.Name, placeholder.EnvPrefix) {
			return "", fmt.Errorf("%s: a url with {{%s}} cannot be exported: open that page in a step", g.spec.File, m.Name)
		}
	}
	if len(placeholder.Find(base)) == 0 && base != "" {
		base, _, _ = literal.URL(base) // with its scheme
	}
	if strings.HasPrefix(base, "file:") {
		address, _, err := s.BaseURL(g.spec.URL)
		addNote(&g.result.Notes, Note{g.spec.File, 1, "the url is a file, and is exported with its path on this machine"})
		return quote(address), err
	}
	if u, err := url.Parse(base); err == nil && u.User != nil {
		u.User = nil
		base = u.String()
		addNote(&g.result.Notes, Note{g.spec.File, 1, "the login in the url is left out: give the whole address in BASE_URL"})
	}
	otherwise := concat(g.secrets.Text(base), func(name, _ string) string {
		return fmt.Sprintf("os.Getenv(%q)", strings.TrimPrefix(name, placeholder.EnvPrefix))
	})
	return fmt.Sprintf("baseURL(%s, %s)", otherwise, g.setting(below)), nil
}
