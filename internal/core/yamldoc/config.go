package yamldoc

import (
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// The keys of a `config` mapping, and of those within it.
var (
	ConfigKeys = []string{"timeout", "wait", "retries", "serial", "parallel", "viewport", "device", "locale", "timezone",
		"headers", "httpCredentials", "ignoreHTTPSErrors", "failOn", "ignoreErrors"}
	ViewportKeys    = []string{"width", "height"}
	CredentialsKeys = []string{"username", "password"}
)

// Config returns the options among fields, which has ConfigKeys.
func (d *Doc) Config(fields Pairs) testconfig.Config {
	if len(fields) == 0 {
		return testconfig.Config{}
	}
	flag := func(key string) *bool { return Value(d, fields.Get(key), key, literal.Pointer(literal.Bool)) }
	text := func(key string) string { return Value(d, fields.Get(key), key, literal.Text) }
	c := testconfig.Config{
		Timeout:           d.duration(fields.Get("timeout"), "timeout", literal.Timeout),
		Wait:              d.duration(fields.Get("wait"), "wait", literal.Wait),
		Retries:           Value(d, fields.Get("retries"), "retries", literal.Pointer(literal.AtLeast(0))),
		Serial:            flag("serial"),
		Viewport:          d.viewport(fields.Get("viewport")),
		Device:            text("device"),
		Locale:            text("locale"),
		Timezone:          text("timezone"),
		IgnoreHTTPSErrors: flag("ignoreHTTPSErrors"),
	}
	if parallel := flag("parallel"); parallel != nil {
		if c.Serial != nil && *c.Serial == *parallel {
			d.Errorf(d.Pos(fields.Get("parallel")), "parallel contradicts serial: keep one of them")
		}
		c.Serial = new(!*parallel)
	}
	for _, p := range d.Pairs(fields.Get("headers"), "headers") {
		if !literal.HeaderName(p.Name) {
			d.Errorf(d.Pos(p.Key), "%q is not the name of an HTTP header", p.Name)
		}
		if c.Headers == nil {
			c.Headers = map[string]string{}
		}
		c.Headers[p.Name] = strings.TrimSpace(d.EnvText(p.Value, "a header's value"))
	}
	if n := fields.Get("httpCredentials"); !Absent(n) {
		login := d.Fields(n, "httpCredentials", CredentialsKeys)
		if login != nil && (login.Get("username") == nil || login.Get("password") == nil) {
			d.Errorf(d.Pos(n), "httpCredentials needs both username and password")
		}
		c.HTTPCredentials = testconfig.Credentials{Username: d.EnvText(login.Get("username"), "username"), Password: d.EnvText(login.Get("password"), "password")}
	}
	if n := fields.Get("failOn"); !Absent(n) {
		c.FailOn = []string{} // an empty list overrides the project's
		for _, item := range Items(n) {
			c.FailOn = append(c.FailOn, Value(d, item, "an item of failOn", literal.PageProblem))
		}
	}
	for _, item := range Items(fields.Get("ignoreErrors")) {
		if Absent(item) || Is(item, yaml.ScalarNode) && Resolve(item).Value == "" {
			d.Errorf(d.Pos(item), "an empty pattern would ignore every error: remove it")
		}
		c.IgnoreErrors = append(c.IgnoreErrors, Value(d, item, "an item of ignoreErrors", literal.Pattern))
	}
	return c
}

func (d *Doc) duration(n *yaml.Node, key string, parse func(string) (time.Duration, error)) time.Duration {
	if !Absent(n) {
		if ms, err := strconv.Atoi(Resolve(n).Value); err == nil && ms > 0 && ms < 100 {
			d.Warnf(d.Pos(n), "a bare number is milliseconds: write %ds if you mean seconds", ms)
		}
	}
	return Value(d, n, key, parse)
}

func (d *Doc) viewport(n *yaml.Node) testconfig.Viewport {
	if !Is(n, yaml.MappingNode) {
		return Value(d, n, "viewport", literal.Viewport)
	}
	size := d.Fields(n, "viewport", ViewportKeys)
	if Absent(size.Get("width")) || Absent(size.Get("height")) {
		d.Errorf(d.Pos(n), "viewport needs both width and height")
	}
	return testconfig.Viewport{
		Width:  Value(d, size.Get("width"), "width", literal.AtLeast(1)),
		Height: Value(d, size.Get("height"), "height", literal.AtLeast(1)),
	}
}

// EnvText is String for text whose only placeholders are {{env.NAME}}.
func (d *Doc) EnvText(n *yaml.Node, what string) string {
	text := d.String(n, what)
	if text == "" {
		return ""
	}
	pos := d.Pos(Resolve(n))
	for _, mark := range placeholder.Find(text) {
		if !strings.HasPrefix(mark.Name, placeholder.EnvPrefix) {
			d.Errorf(d.Find(pos, text[mark.Start:mark.End]), "unknown placeholder {{%s}}: %s can hold only {{env.NAME}}", mark.Name, what)
		}
	}
	d.WarnOfShellVariables(pos, text)
	return text
}

// URL returns the address n, which may be relative or hold {{env.NAME}}.
func (d *Doc) URL(n *yaml.Node, what string) string {
	if Absent(n) {
		return ""
	}
	text := strings.TrimSpace(d.EnvText(n, what))
	if text == "" || strings.Contains(text, "{{") || strings.Contains(text, "${") {
		return text
	}
	if _, _, err := literal.URL(text); err != nil {
		d.Mismatch(n, what, err.Error())
	}
	return text
}
