package mock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/toolargs"
)

// Keys are those of a mock's `with`.
var Keys = []string{"status", "json", "body", "file", "headers", "delay", "abort", "times", "har"}

// An Answer is what a mock does with a request.
type Answer struct {
	Status  int
	Headers map[string]string // with their names in lower case
	Body    []byte
	File    string // holds the body
	HAR     string // a file that holds whole answers
	Abort   bool
	Delay   time.Duration
	Times   int  // 0 is no limit
	Passes  bool // it only delays the server's own answer
}

// A KeyError is what is wrong with one of Keys.
type KeyError struct{ Key, Problem string }

func (e *KeyError) Error() string { return e.Key + " " + e.Problem }

// ReadAnswer reads a mock's `with`, which is a JSON object or empty. It passes
// over the values for which unknown is true: those whose placeholders are not filled yet.
func ReadAnswer(with string, unknown func(value string) bool) (Answer, error) {
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(cmp.Or(with, "{}")), &given); err != nil {
		return Answer{}, fmt.Errorf("a mock's arguments must be a JSON object: %w", err)
	}
	a := Answer{Status: http.StatusOK, Headers: map[string]string{}}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if err := a.set(key, given[key]); err != nil && (unknown == nil || !unknown(string(given[key]))) {
			return a, &KeyError{key, "must be " + err.Error()}
		}
	}
	if !a.Abort {
		delete(given, "abort")
	}
	for _, key := range Keys {
		for _, other := range excludes[key] {
			if given[key] != nil && given[other] != nil {
				return a, &KeyError{key, "and " + other + " cannot both be given: keep one of them"}
			}
		}
	}
	if strings.HasSuffix(strings.ToLower(a.File), ".har") {
		return a, &KeyError{"file", "would send the HAR file itself: write `har` in its place to replay it"}
	}
	if given["json"] != nil {
		a.Headers["content-type"] = cmp.Or(a.Headers["content-type"], "application/json")
	}
	delete(given, "times")
	a.Passes = len(given) == 1 && given["delay"] != nil
	return a, nil
}

var excludes = map[string][]string{
	"body":  {"json"},
	"file":  {"json", "body"},
	"abort": {"status", "json", "body", "file", "headers"},
	"har":   {"status", "json", "body", "file", "headers", "abort", "times", "delay"},
}

func isCompound(value []byte) bool { return len(value) > 0 && (value[0] == '{' || value[0] == '[') }

// set reads one key. Its error says what the value must be.
func (a *Answer) set(key string, value json.RawMessage) (err error) {
	text := toolargs.Text(value)
	isName := !isCompound(value) && string(value) != "null" && strings.TrimSpace(text) != ""
	switch key {
	case "status":
		if a.Status, err = strconv.Atoi(text); err != nil || a.Status < 200 || a.Status > 599 {
			return errors.New("a number from 200 to 599")
		}
	case "json":
		// A text that spells an object or a list is that, as when it is pasted after `json: |`.
		if a.Body = []byte(strings.TrimSpace(text)); !isCompound(a.Body) || !json.Valid(a.Body) {
			a.Body = value
		}
	case "body":
		if a.Body = []byte(text); isCompound(value) {
			return errors.New("a text: write `json` in its place for a list or a mapping")
		} else if string(value) == "null" {
			a.Body = nil
		}
	case "file", "har":
		if !isName {
			return errors.New("the path of a file, from the spec's folder")
		}
		*map[string]*string{"file": &a.File, "har": &a.HAR}[key] = text
	case "headers":
		return a.setHeaders(value)
	case "delay":
		a.Delay, err = literal.Wait(text)
	case "abort":
		a.Abort, err = literal.Bool(text)
	case "times":
		a.Times, err = literal.AtLeast(1)(text)
	default:
		return errors.New("one of " + strings.Join(Keys, ", "))
	}
	return err
}

func (a *Answer) setHeaders(value json.RawMessage) error {
	var headers map[string]json.RawMessage
	if json.Unmarshal(value, &headers) != nil {
		return errors.New("a mapping of names to values")
	}
	for name, value := range headers {
		text := strings.TrimSpace(toolargs.Text(value))
		if !literal.IsHeaderName(name) || isCompound(value) || strings.ContainsAny(text, "\r\n") {
			return fmt.Errorf("names of HTTP headers, each with one line of text, which %q is not", name)
		}
		a.Headers[strings.ToLower(name)] = text
	}
	return nil
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// MapStrings returns a JSON text with each of its strings changed, and all else as it is.
func MapStrings(text string, change func(string) string) string {
	return jsonString.ReplaceAllStringFunc(text, func(quoted string) string {
		var plain string
		if json.Unmarshal([]byte(quoted), &plain) != nil {
			return quoted
		}
		changed := change(plain)
		if changed == plain {
			return quoted
		}
		out, _ := json.Marshal(changed) // a string always can be
		return string(out)
	})
}

// Unescaped returns a JSON text with its strings as they read.
func Unescaped(text string) string {
	return jsonString.ReplaceAllStringFunc(text, func(quoted string) string { return `"` + toolargs.Text(json.RawMessage(quoted)) + `"` })
}
