package helpers

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

// harMark matches what a HAR file has in place of a secret, or of a value that is new in each run.
var harMark = regexp.MustCompile(`\{\{(unique|env\.\w+|hidden|typed password[ \d]*)\}\}`)

// replayHAR answers requests from a file. The test fails if none comes, or one that the file lacks.
func (p *tab) replayHAR(route, path string) {
	p.t.Helper()
	data, err := os.ReadFile(path)
	p.must(err)
	file, err := readHAR(bytes.TrimPrefix(data, []byte("\ufeff")))
	p.must(err)
	var lacked []string
	p.t.Cleanup(func() {
		p.locked(func() {
			if lacked != nil {
				p.t.Errorf("%s has no answer to %q", path, lacked)
			}
		})
	})
	p.addMock(route, -1, func(r playwright.Route) {
		var asked, e harEntry
		var found bool
		body, _ := r.Request().PostData()
		asked.Request.Method, asked.Request.URL = r.Request().Method(), r.Request().URL()
		asked.Request.PostData = &harContent{MimeType: r.Request().Headers()["content-type"], Text: body}
		p.locked(func() {
			p.staged[r.Request()] = true
			if e, found = file.pick(asked, func(recorded string) bool { return p.harPattern(recorded).MatchString(asked.question()) }); !found {
				address, _, _ := strings.Cut(asked.Request.URL, "?") // the rest may be secret
				lacked = append(lacked, asked.Request.Method+" "+address)
			}
		})
		if !found {
			_ = r.Abort()
			return
		}
		text := e.Response.Content.Text
		answer := []byte(p.harRefilled(text, json.Valid([]byte(text))))
		if e.Response.Content.Encoding == "base64" {
			answer, _ = base64.StdEncoding.DecodeString(text)
		}
		headers := e.answerHeaders(func(value string) string { return p.harRefilled(value, false) })
		_ = r.Fulfill(playwright.RouteFulfillOptions{Status: &e.Response.Status, Headers: headers, Body: answer})
	})
}

// harPattern matches the requests that a recorded one stands for: any one value may take a secret's place.
func (p *tab) harPattern(recorded string) *regexp.Regexp {
	const mark = "\x00"
	recorded = harMark.ReplaceAllString(strings.ReplaceAll(recorded, "{{unique}}", p.unique), mark)
	anyValue := strings.NewReplacer(`"`+mark+`"`, `(?:"(?:[^"\\]|\\.)+"|\d+)`, mark, `[^"&]+`)
	return regexp.MustCompile("^" + anyValue.Replace(regexp.QuoteMeta(strings.ToValidUTF8(recorded, "\ufffd"))) + "$")
}

// harRefilled gives back the values that the recording took out of an answer, as far as they are known.
func (p *tab) harRefilled(text string, isJSON bool) string {
	return harMark.ReplaceAllStringFunc(strings.ReplaceAll(text, "{{unique}}", p.unique), func(mark string) string {
		name, isVariable := strings.CutPrefix(strings.Trim(mark, "{}"), "env.")
		if !isVariable || os.Getenv(name) == "" {
			return mark
		}
		if isJSON {
			return inJSON(env(p.t, name))
		}
		return env(p.t, name)
	})
}
