// Package testconfig holds the options under a `config` key, which a project, a
// spec and a test may each set.
package testconfig

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Config is a set of options. A zero field inherits.
type Config struct {
	Timeout           time.Duration // for one attempt of one test
	Wait              time.Duration // for one target or check
	Retries           *int
	Serial            *bool
	Viewport          Viewport
	Device            string // a name from Playwright's device list
	Locale            string
	Timezone          string
	Headers           map[string]string // values may hold {{env.NAME}}
	HTTPCredentials   Credentials       // may hold {{env.NAME}}
	IgnoreHTTPSErrors *bool
	FailOn            []string // kinds of page problem that fail a test: PageErrors, ConsoleErrors, FailedRequests
	IgnoreErrors      []string // regular expressions for page problems to leave out
}

// The kinds of page problem.
const (
	PageErrors     = "pageErrors"
	ConsoleErrors  = "consoleErrors"
	FailedRequests = "failedRequests"
)

// Viewport is a page's size in CSS pixels.
type Viewport struct{ Width, Height int }

// Credentials answer HTTP authentication.
type Credentials struct{ Username, Password string }

// Default returns the options in force when nothing sets them.
func Default() Config { return Config{Timeout: 60 * time.Second, Wait: 5 * time.Second} }

// With returns c overridden by what over sets. Headers and IgnoreErrors add up.
func (c Config) With(over Config) Config {
	c.Timeout = cmp.Or(over.Timeout, c.Timeout)
	c.Wait = cmp.Or(over.Wait, c.Wait)
	c.Retries = cmp.Or(over.Retries, c.Retries)
	c.Serial = cmp.Or(over.Serial, c.Serial)
	c.Viewport = cmp.Or(over.Viewport, c.Viewport)
	c.Device = cmp.Or(over.Device, c.Device)
	c.Locale = cmp.Or(over.Locale, c.Locale)
	c.Timezone = cmp.Or(over.Timezone, c.Timezone)
	c.HTTPCredentials = cmp.Or(over.HTTPCredentials, c.HTTPCredentials)
	c.IgnoreHTTPSErrors = cmp.Or(over.IgnoreHTTPSErrors, c.IgnoreHTTPSErrors)
	c.IgnoreErrors = slices.Concat(c.IgnoreErrors, over.IgnoreErrors)
	if over.FailOn != nil {
		c.FailOn = over.FailOn
	}
	if len(over.Headers) > 0 {
		headers := map[string]string{}
		maps.Copy(headers, c.Headers)
		maps.Copy(headers, over.Headers)
		c.Headers = headers
	}
	return c
}
