package browser

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/secret"
)

// restTimeout bounds the wait for the last blots of a page that may hang.
const restTimeout = 3 * time.Second

func (c *Context) rest() {
	_ = within(restTimeout, func() error { c.watcher.Rest(); return nil })
}

// An exposure tells whether a page's picture may show a secret. It is asked about each picture, in order.
type exposure func(page string, at float64) bool

func (c *Context) exposure() exposure {
	exposed, previous := c.watcher.Exposed(), map[string]float64{}
	return func(page string, at float64) bool {
		from := at
		if c.Browser().BrowserType().Name() == Firefox { // over BiDi, its time is when it arrived
			from, previous[page] = previous[page], at
		}
		return exposed(from, at)
	}
}

// SaveTrace ends the trace that ContextOptions.Trace began, and writes it to
// path with no secrets, cookies or credentials in it.
func (c *Context) SaveTrace(path string) error {
	// The raw trace lies in a folder that goes with the driver's own.
	dir, err := os.MkdirTemp("", scratchPrefix(c.instance.driver.Pid()))
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	c.rest()
	raw := filepath.Join(dir, "trace.zip")
	if err := within(openTimeout, func() error { return c.Tracing().Stop(raw) }); err != nil {
		return err
	}
	in, err := zip.OpenReader(raw)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	s := &scrubber{secrets: c.secrets.Fork(), exposed: c.exposure(), events: map[string][]any{}, unsafe: map[string]bool{}}
	clean, err := s.scrub(&in.Reader)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, clean, 0o644)
}

// A scrubber copies a trace without what would let its reader sign in. Events
// are JSON of many shapes, and are redacted value by value so that they stay valid.
type scrubber struct {
	secrets *secret.Redactor
	exposed exposure
	events  map[string][]any // by file
	unsafe  map[string]bool  // the pictures to leave out
}

func (s *scrubber) scrub(in *zip.Reader) ([]byte, error) {
	for _, file := range in.File {
		if ext := path.Ext(file.Name); !strings.Contains(file.Name, "/") && (ext == ".trace" || ext == ".network") {
			if err := s.readEvents(in, file.Name); err != nil {
				return nil, err
			}
		}
	}
	var clean bytes.Buffer
	out := zip.NewWriter(&clean)
	for _, file := range in.File {
		if err := s.copy(out, file); err != nil {
			return nil, err
		}
	}
	err := out.Close()
	return clean.Bytes(), err
}

// readEvents keeps the events of a file, less those of unsafe pictures, and learns their tokens.
func (s *scrubber) readEvents(in fs.FS, name string) error {
	data, err := fs.ReadFile(in, name)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(bytes.NewReader(data))
	lines.UseNumber()
	s.events[name] = []any{}
	for lines.More() {
		var event map[string]any
		if err := lines.Decode(&event); err != nil {
			return err
		}
		if event["type"] == "screencast-frame" {
			page, _ := event["pageId"].(string)
			number, _ := event["frameSwapWallTime"].(json.Number)
			if at, err := number.Float64(); err != nil || s.exposed(page, at) {
				picture, _ := event["file"].(string)
				s.unsafe[picture] = true
				continue
			}
		}
		if result, ok := event["result"].(map[string]any); ok {
			delete(result, "value") // a script's answer may hold a part of a secret, which cannot be found
		}
		s.hideCredentials(event)
		s.events[name] = append(s.events[name], event)
	}
	return nil
}

func (s *scrubber) copy(out *zip.Writer, file *zip.File) error {
	if s.unsafe[file.Name] {
		return nil
	}
	r, err := file.Open()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(r)
	if err = errors.Join(err, r.Close()); err != nil {
		return err
	}
	if kind, _, _ := strings.Cut(http.DetectContentType(data), "/"); slices.Contains([]string{"image", "font", "audio", "video"}, kind) {
		return out.Copy(file)
	}
	w, err := out.Create(file.Name)
	if err != nil {
		return err
	}
	events, isLog := s.events[file.Name]
	if !isLog {
		_, err = io.WriteString(w, s.secrets.Text(string(data)))
	}
	for _, event := range events {
		err = errors.Join(err, json.NewEncoder(w).Encode(s.redact(event)))
	}
	return err
}

var (
	privateFields = []string{"storageState", "httpCredentials"}

	// token matches what is too long in a cookie or a header to be a setting.
	token = regexp.MustCompile(`(?:^|[ =])([\w%.~+/|:-]{16,}={0,2})(?:;|$)`)
)

// hideCredentials blanks cookies, credentials in headers and the values of
// password fields. The tokens among them become secrets, as a body may repeat one.
func (s *scrubber) hideCredentials(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			s.hideCredentials(item)
		}
	case map[string]any:
		if name, _ := v["name"].(string); secret.IsCredential(name) {
			s.hide(v, "value")
		}
		if kind, _ := v["type"].(string); strings.EqualFold(kind, "password") {
			s.hide(v, "value")
			s.hide(v, "__playwright_value_")
		}
		if _, ok := v["cookies"].([]any); ok {
			v["cookies"] = []any{}
		}
		for key, field := range v {
			switch {
			case slices.Contains(privateFields, key):
				delete(v, key)
			case secret.IsCredential(key):
				s.hide(v, key)
			default:
				s.hideCredentials(field)
			}
		}
	}
}

var cookieAttribute = regexp.MustCompile(`(?i); *(path|domain)=[^;]*`)

func (s *scrubber) hide(fields map[string]any, key string) {
	text, isText := fields[key].(string)
	for _, m := range token.FindAllStringSubmatch(cookieAttribute.ReplaceAllString(text, ""), -1) {
		if strings.ContainsAny(m[1], "0123456789") && !strings.Contains(m[1], "://") {
			s.secrets.AddToken(m[1])
		}
	}
	if text != "" || !isText && fields[key] != nil {
		fields[key] = secret.Hidden
	}
}

func (s *scrubber) redact(value any) any {
	switch v := value.(type) {
	case string:
		return s.secrets.Text(v)
	case []any:
		for i := range v {
			v[i] = s.redact(v[i])
		}
	case map[string]any:
		clean := make(map[string]any, len(v))
		for key, field := range v {
			clean[s.secrets.Text(key)] = s.redact(field)
		}
		return clean
	}
	return value
}
