// Package testconfig holds the options under a `config` key, which a project, a
// spec and a test may each set.
//
// A new option is a field of Config and a row of Options. If its type is a new
// struct, package runtime needs an alias for it, which generated code names.
package testconfig

import (
	"reflect"
	"time"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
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
	ColorScheme       string // light, dark or no-preference
	Geolocation       *Geolocation
	Permissions       []string          // by Playwright's names; see Granted
	Headers           map[string]string // values may hold {{env.NAME}}
	HTTPCredentials   Credentials       // may hold {{env.NAME}}
	IgnoreHTTPSErrors *bool
	FailOn            []string // kinds of page problem that fail a test: PageErrors, ConsoleErrors, FailedRequests
	IgnoreErrors      []string `merge:"add"` // regular expressions for page problems to leave out
	IgnoreRequests    []string `merge:"add"` // regular expressions for requests that are meant to stay open or fail
}

// Options returns the table of options, each bound to its field of c.
func (c *Config) Options() option.Table {
	flag := option.Pointer(option.Bool)
	return option.Table{
		{Key: "timeout", Variable: "OPENQA_TIMEOUT", Flag: "timeout", Value: option.Into(&c.Timeout, option.Duration(literal.Timeout)),
			Help: "the `DURATION` that one test may take (60s)"},
		{Key: "wait", Variable: "OPENQA_WAIT", Flag: "wait", Value: option.Into(&c.Wait, option.Duration(literal.Wait)),
			Help: "the `DURATION` to wait for an element or a check (5s)"},
		{Key: "retries", Variable: "OPENQA_RETRIES", Flag: "retries", Value: option.Into(&c.Retries, option.Pointer(option.AtLeast(0))),
			Help: "the `NUMBER` of times to try a failed test again"},
		{Key: "serial", Variable: "OPENQA_SERIAL", Flag: "serial", Value: option.Into(&c.Serial, flag),
			Help: "run a spec's tests one at a time"},
		{Key: "parallel", Value: option.Into(&c.Serial, notSerial(c)),
			Help: "the opposite of serial"},
		{Key: "viewport", Variable: "OPENQA_VIEWPORT", Flag: "viewport", Value: option.Into(&c.Viewport, viewport()),
			Help: "the page's size in CSS pixels, as `WIDTHxHEIGHT`"},
		{Key: "device", Variable: "OPENQA_DEVICE", Flag: "device", Value: option.Into(&c.Device, device()),
			Help: "the `NAME` of a device to emulate, from Playwright's list"},
		{Key: "locale", Variable: "OPENQA_LOCALE", Flag: "locale", Value: option.Into(&c.Locale, option.Text),
			Help: "the browser's `LOCALE`, such as de-DE"},
		{Key: "timezone", Variable: "OPENQA_TIMEZONE", Flag: "timezone", Value: option.Into(&c.Timezone, timezone()),
			Help: "the browser's time `ZONE`, such as Europe/Berlin"},
		{Key: "colorScheme", Variable: "OPENQA_COLOR_SCHEME", Flag: "color-scheme", Value: option.Into(&c.ColorScheme, option.OneOf("light", "dark", "no-preference")),
			Help: "the colour `SCHEME` that the browser prefers: light, dark or no-preference"},
		{Key: "geolocation", Variable: "OPENQA_GEOLOCATION", Flag: "geolocation", Value: option.Into(&c.Geolocation, option.Pointer(geolocation())),
			Help: "the `PLACE` where the browser is, as a latitude and a longitude"},
		{Key: "permissions", Variable: "OPENQA_PERMISSIONS", Flag: "permissions", Value: option.Into(&c.Permissions, option.ListOf(option.OneOf(permissions...), literal.Words)),
			Help: "the `NAMES` of what pages may use without asking, such as notifications or clipboard-read"},
		{Key: "headers", Variable: "OPENQA_HEADERS", Flag: "headers", Value: option.Into(&c.Headers, headers()), Private: true,
			Help: "extra HTTP `HEADERS` for the app, as an object; a value may hold {{env.NAME}}"},
		{Key: "httpCredentials", Value: option.Into(&c.HTTPCredentials, option.Mapping((*Credentials).options)),
			Help: "the answer to HTTP authentication"},
		reference("OPENQA_HTTP_USERNAME", &c.HTTPCredentials.Username),
		reference("OPENQA_HTTP_PASSWORD", &c.HTTPCredentials.Password),
		{Key: "ignoreHTTPSErrors", Variable: "OPENQA_IGNORE_HTTPS_ERRORS", Flag: "ignore-https-errors", Value: option.Into(&c.IgnoreHTTPSErrors, flag),
			Help: "accept certificates that are not trusted"},
		{Key: "failOn", Variable: "OPENQA_FAIL_ON", Flag: "fail-on",
			Value: option.Into(&c.FailOn, option.ListOf(option.OneOf(PageErrors, ConsoleErrors, FailedRequests), literal.Words)),
			Help:  "the `KINDS` of page problem that fail a test: pageErrors, consoleErrors, failedRequests"},
		{Key: "ignoreErrors", Variable: "OPENQA_IGNORE_ERRORS", Flag: "ignore-errors", Value: option.Into(&c.IgnoreErrors, errorPatterns()),
			Help: "leave out the page problems that match this `REGEXP`"},
		{Key: "ignoreRequests", Variable: "OPENQA_IGNORE_REQUESTS", Flag: "ignore-requests", Value: option.Into(&c.IgnoreRequests, errorPatterns()),
			Help: "neither wait for nor mind the requests whose method and URL match this `REGEXP`"},
	}
}

// The kinds of page problem.
const (
	PageErrors     = "pageErrors"
	ConsoleErrors  = "consoleErrors"
	FailedRequests = "failedRequests"
)

// Default returns the options in force when nothing sets them.
func Default() Config { return Config{Timeout: 60 * time.Second, Wait: 5 * time.Second} }

// With returns c overridden by what over sets. Maps add up, and so does a list
// that is tagged `merge:"add"`.
func (c Config) With(over Config) Config {
	result := reflect.ValueOf(&c).Elem()
	for field, value := range reflect.ValueOf(over).Fields() {
		own := result.FieldByIndex(field.Index)
		switch {
		case value.IsZero():
		case value.Kind() == reflect.Map:
			sum := reflect.MakeMap(field.Type)
			for _, part := range []reflect.Value{own, value} {
				for name, item := range part.Seq2() {
					sum.SetMapIndex(name, item)
				}
			}
			own.Set(sum)
		case field.Tag.Get("merge") == "add":
			own.Set(reflect.AppendSlice(own.Slice3(0, own.Len(), own.Len()), value))
		default:
			own.Set(value)
		}
	}
	return c
}
