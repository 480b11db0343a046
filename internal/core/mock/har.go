package mock

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/source"
)

// An Exchange is a request and its answer. Names of headers are in lower case.
type Exchange struct {
	Method, URL    string
	RequestHeaders map[string]string
	RequestBody    string
	Answer         Answer
}

// An Archive is a HAR file, as one test replays or records it. It serves one goroutine at a time.
type Archive struct {
	path    string
	secrets *secret.Redactor
	values  *placeholder.Values

	file     harFile
	recorded []Exchange
}

// NewArchive returns the Archive at path, not yet read.
func NewArchive(path string, secrets *secret.Redactor, values *placeholder.Values) *Archive {
	return &Archive{path: path, secrets: secrets, values: values}
}

// Load reads the file.
func (a *Archive) Load() error {
	data, err := os.ReadFile(a.path)
	if err != nil {
		return err
	}
	a.file, err = readHAR(source.Normalize(data))
	return err
}

// Find returns the answer to a request.
func (a *Archive) Find(request Exchange) (answer Answer, found bool) {
	asked := a.entryOf(request)
	question := a.withoutSecrets(asked.question())
	e, found := a.file.pick(asked, func(recorded string) bool { return a.withoutSecrets(recorded) == question })
	if !found {
		return answer, false
	}
	answer = Answer{Status: e.Response.Status, Headers: e.answerHeaders(a.refilled)}
	switch body := e.Response.Content; {
	case body.Encoding == "base64":
		answer.Body, _ = base64.StdEncoding.DecodeString(body.Text) // what comes before a flaw is kept
	case json.Valid([]byte(body.Text)):
		answer.Body = []byte(MapStrings(body.Text, a.refilled))
	default:
		answer.Body = []byte(a.refilled(body.Text))
	}
	return answer, true
}

// refilled gives back the values that a recording took out, and leaves other braces alone.
func (a *Archive) refilled(text string) string {
	for _, m := range slices.Backward(placeholder.Find(text)) {
		if m.Name != placeholder.Unique && !strings.HasPrefix(m.Name, placeholder.EnvPrefix) {
			continue
		}
		isCredential := secret.IsNamed(strings.TrimPrefix(m.Name, placeholder.EnvPrefix))
		if value, err := a.values.Get(m.Name); err == nil && !isCredential {
			text = text[:m.Start] + value + text[m.End:]
		}
	}
	return text
}

var namedValue = regexp.MustCompile(`"([\w.-]+)"(\s*:\s*)(?:"(?:[^"\\]|\\.)+"|\d+)`)

// withoutSecrets returns text as it may be written, and as it will be in any run.
func (a *Archive) withoutSecrets(text string) string {
	text = namedValue.ReplaceAllStringFunc(text, func(whole string) string {
		if m := namedValue.FindStringSubmatch(whole); secret.IsCredential(m[1]) {
			return `"` + m[1] + `"` + m[2] + `"` + secret.Hidden + `"`
		}
		return whole
	})
	unique, _ := a.values.Get(placeholder.Unique) // it always has a value
	return strings.ReplaceAll(a.secrets.Text(text), unique, "{{"+placeholder.Unique+"}}")
}

// Record keeps x for Save.
func (a *Archive) Record(x Exchange) { a.recorded = append(a.recorded, x) }

func (a *Archive) entryOf(x Exchange) (e harEntry) {
	none := harMessage{HTTPVersion: "HTTP/1.1", Headers: []harPair{}, Cookies: []harPair{}, HeadersSize: -1, BodySize: -1}
	e.Started = time.Unix(0, 0).UTC() // so that a new recording differs only where the answers do
	e.Request.harMessage, e.Request.Query, e.Response.harMessage = none, []harPair{}, none
	e.Request.Method, e.Request.URL = x.Method, a.withoutSecrets(x.URL)
	if x.RequestBody != "" {
		e.Request.PostData = &harContent{MimeType: x.RequestHeaders["content-type"]}
		if !strings.HasPrefix(e.Request.PostData.MimeType, "multipart/") {
			e.Request.PostData.Text = a.withoutSecrets(strings.ToValidUTF8(x.RequestBody, "\uFFFD"))
		}
	}
	e.Response.Status, e.Response.StatusText = x.Answer.Status, http.StatusText(x.Answer.Status)
	for _, name := range slices.Sorted(maps.Keys(x.Answer.Headers)) {
		if !secret.IsCredential(name) && !slices.Contains(ofTransfer, name) {
			e.Response.Headers = append(e.Response.Headers, harPair{name, a.withoutSecrets(x.Answer.Headers[name])})
		}
	}
	body := harContent{Size: len(x.Answer.Body), MimeType: x.Answer.Headers["content-type"]}
	if text := string(x.Answer.Body); utf8.ValidString(text) {
		body.Text = a.withoutSecrets(text)
	} else if !a.secrets.In(text) {
		body.Text, body.Encoding = base64.StdEncoding.EncodeToString(x.Answer.Body), "base64"
	}
	e.Response.Content = body
	return e
}

// token matches a run of a header's value that may be a session's or a key.
var token = regexp.MustCompile(`[\w%.~+/-]{12,}`)

// Save writes what was recorded, and keeps the file's answers to other
// requests. The caller sees to it that no two do so at once.
func (a *Archive) Save() error {
	if len(a.recorded) == 0 {
		return nil
	}
	if err := a.Load(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	a.secrets = a.secrets.Fork()
	for _, x := range a.recorded {
		for _, headers := range []map[string]string{x.RequestHeaders, x.Answer.Headers} {
			for name, value := range headers {
				for _, t := range token.FindAllString(value, -1) {
					if secret.IsCredential(name) && strings.ContainsAny(t, "0123456789") && !strings.Contains(x.URL, t) {
						a.secrets.AddToken(t) // a body may repeat it
					}
				}
			}
		}
	}
	var fresh []harEntry
	for _, x := range a.recorded {
		e := a.entryOf(x)
		a.file.Log.Entries = slices.DeleteFunc(a.file.Log.Entries, func(old harEntry) bool { return old.question() == e.question() })
		fresh = append(fresh, e)
	}
	file := &a.file
	file.Log.Version, file.Log.Creator = "1.2", map[string]string{"name": "openqa", "version": "1"}
	file.Log.Entries = append(file.Log.Entries, fresh...)
	slices.SortStableFunc(file.Log.Entries, func(a, b harEntry) int { return strings.Compare(a.question(), b.question()) })
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(file); err != nil {
		return err
	}
	return atomicfile.Write(a.path, out.Bytes(), 0o644)
}
