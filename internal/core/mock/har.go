package mock

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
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
	"github.com/openqa-go/openqa/internal/core/literal"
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

	entries  []entry
	used     map[int]bool
	recorded []Exchange
}

// The parts of HAR 1.2 that a replay needs, and that the format demands.
type (
	harFile struct {
		Log struct {
			Version string            `json:"version"`
			Creator map[string]string `json:"creator"`
			Entries []entry           `json:"entries"`
		} `json:"log"`
	}
	entry struct {
		Started time.Time `json:"startedDateTime"`
		Time    float64   `json:"time"`
		Request struct {
			Method   string   `json:"method"`
			URL      string   `json:"url"`
			Query    []pair   `json:"queryString"`
			PostData *content `json:"postData,omitempty"`
			message
		} `json:"request"`
		Response struct {
			Status      int     `json:"status"`
			StatusText  string  `json:"statusText"`
			Content     content `json:"content"`
			RedirectURL string  `json:"redirectURL"`
			message
		} `json:"response"`
		Cache   struct{} `json:"cache"`
		Timings struct {
			Send    float64 `json:"send"`
			Wait    float64 `json:"wait"`
			Receive float64 `json:"receive"`
		} `json:"timings"`
	}
	message struct {
		HTTPVersion string `json:"httpVersion"`
		Headers     []pair `json:"headers"`
		Cookies     []pair `json:"cookies"`
		HeadersSize int    `json:"headersSize"`
		BodySize    int    `json:"bodySize"`
	}
	pair struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	content struct {
		Size     int    `json:"size"`
		MimeType string `json:"mimeType"`
		Text     string `json:"text"`
		Encoding string `json:"encoding,omitempty"`
		File     string `json:"_file,omitempty"` // where Playwright may keep the body
	}
)

// NewArchive returns the Archive at path, not yet read.
func NewArchive(path string, secrets *secret.Redactor, values *placeholder.Values) *Archive {
	return &Archive{path: path, secrets: secrets, values: values, used: map[int]bool{}}
}

// Load reads the file.
func (a *Archive) Load() error {
	data, err := os.ReadFile(a.path)
	if err != nil {
		return err
	}
	var file harFile
	if err := json.Unmarshal(source.Normalize(data), &file); err != nil {
		return fmt.Errorf("it is not a HAR file, which is JSON: %w", err)
	}
	if a.entries = file.Log.Entries; a.entries == nil {
		return errors.New("it is not a HAR file: it has no log.entries")
	}
	if slices.ContainsFunc(a.entries, func(e entry) bool { return e.Response.Content.File != "" }) {
		return errors.New("it keeps its bodies in other files: save it with them embedded")
	}
	return nil
}

// question is what tells one request from another, whatever server it went to.
func (e entry) question() string {
	question := e.Request.Method + " " + strings.TrimPrefix(e.Request.URL, e.origin())
	// A multipart body has a new boundary each time.
	if body := e.Request.PostData; body != nil && !strings.HasPrefix(body.MimeType, "multipart/") {
		question += " " + body.Text
	}
	return strings.TrimSpace(question)
}

func (e entry) origin() string {
	address, _, _ := strings.Cut(e.Request.URL, "?")
	return literal.Origin(address)
}

// Find returns the answer to a request. The answers to one that is repeated
// come in their order, and then the last one again.
func (a *Archive) Find(request Exchange) (answer Answer, found bool) {
	asked := a.entryOf(request)
	fits := func(sameOrigin bool) (fitting []int) {
		for i, e := range a.entries {
			isAnswered := e.Response.Status >= http.StatusOK && e.Response.Status != http.StatusNotModified
			if isAnswered && (!sameOrigin || e.origin() == asked.origin()) && a.withoutSecrets(e.question()) == a.withoutSecrets(asked.question()) {
				fitting = append(fitting, i)
			}
		}
		return fitting
	}
	fitting := fits(true)
	if fitting == nil {
		fitting = fits(false)
	}
	if fitting == nil {
		return answer, false
	}
	chosen := fitting[len(fitting)-1]
	if i := slices.IndexFunc(fitting, func(i int) bool { return !a.used[i] }); i >= 0 {
		chosen = fitting[i]
	}
	a.used[chosen] = true
	return a.answerOf(a.entries[chosen]), true
}

// ofTransfer are the headers that tell of one transfer, and not of the answer.
var ofTransfer = []string{"content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive", "date", "access-control-allow-origin"}

func (a *Archive) answerOf(e entry) Answer {
	body := e.Response.Content
	answer := Answer{Status: e.Response.Status, Headers: map[string]string{"content-type": body.MimeType}}
	for _, h := range e.Response.Headers {
		if name := strings.ToLower(h.Name); literal.IsHeaderName(name) && !slices.Contains(ofTransfer, name) {
			answer.Headers[name] = a.refilled(h.Value)
		}
	}
	switch {
	case body.Encoding == "base64":
		answer.Body, _ = base64.StdEncoding.DecodeString(body.Text) // what comes before a flaw is kept
	case json.Valid([]byte(body.Text)):
		answer.Body = []byte(MapStrings(body.Text, a.refilled))
	default:
		answer.Body = []byte(a.refilled(body.Text))
	}
	return answer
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

func (a *Archive) entryOf(x Exchange) (e entry) {
	none := message{HTTPVersion: "HTTP/1.1", Headers: []pair{}, Cookies: []pair{}, HeadersSize: -1, BodySize: -1}
	e.Started = time.Unix(0, 0).UTC() // so that a new recording differs only where the answers do
	e.Request.message, e.Request.Query, e.Response.message = none, []pair{}, none
	e.Request.Method, e.Request.URL = x.Method, a.withoutSecrets(x.URL)
	if x.RequestBody != "" {
		e.Request.PostData = &content{MimeType: x.RequestHeaders["content-type"]}
		if !strings.HasPrefix(e.Request.PostData.MimeType, "multipart/") {
			e.Request.PostData.Text = a.withoutSecrets(strings.ToValidUTF8(x.RequestBody, "\uFFFD"))
		}
	}
	e.Response.Status, e.Response.StatusText = x.Answer.Status, http.StatusText(x.Answer.Status)
	for _, name := range slices.Sorted(maps.Keys(x.Answer.Headers)) {
		if !secret.IsCredential(name) && !slices.Contains(ofTransfer, name) {
			e.Response.Headers = append(e.Response.Headers, pair{name, a.withoutSecrets(x.Answer.Headers[name])})
		}
	}
	body := content{Size: len(x.Answer.Body), MimeType: x.Answer.Headers["content-type"]}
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
	var fresh []entry
	for _, x := range a.recorded {
		e := a.entryOf(x)
		a.entries = slices.DeleteFunc(a.entries, func(old entry) bool { return old.question() == e.question() })
		fresh = append(fresh, e)
	}
	var file harFile
	file.Log.Version, file.Log.Creator = "1.2", map[string]string{"name": "openqa", "version": "1"}
	file.Log.Entries = append(a.entries, fresh...)
	slices.SortStableFunc(file.Log.Entries, func(a, b entry) int { return strings.Compare(a.question(), b.question()) })
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(file); err != nil {
		return err
	}
	return atomicfile.Write(a.path, out.Bytes(), 0o644)
}
