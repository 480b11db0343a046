package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Key is the dummy key that a Server wants.
const Key = "dummy-model-key"

// What every scripted reply claims to have used.
const inputTokens, cachedTokens, outputTokens = 100, 40, 10

// A Format is a wire format, named as the provider that speaks it.
type Format string

// The wire formats.
const (
	Anthropic  Format = "anthropic"         // Messages, plain or streamed
	OpenAI     Format = "openai"            // Responses
	Google     Format = "google"            // generateContent
	Compatible Format = "openai-compatible" // Chat Completions
)

// A dialect reads and writes one Format.
type dialect struct {
	path      string // how the request's path ends
	key, url  string // the variables that point a client at a Server
	prefix    string // of the base URL's path
	keyHeader string
	read      func(*Request) error
	write     func(http.ResponseWriter, Request, Reply)
}

var dialects = map[Format]dialect{
	Anthropic:  {"/v1/messages", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "", "X-Api-Key", readAnthropic, writeAnthropic},
	OpenAI:     {"/v1/responses", "OPENAI_API_KEY", "OPENAI_BASE_URL", "/v1", "Authorization", readResponses, writeResponses},
	Google:     {":generateContent", "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "", "X-Goog-Api-Key", readGemini, writeGemini},
	Compatible: {"/v1/chat/completions", "OPENAI_API_KEY", "OPENAI_BASE_URL", "/v1", "Authorization", readChat, writeChat},
}

// A Request is what a Server was sent, in the same shape for every Format.
type Request struct {
	N        int // how many requests came before
	Path     string
	Header   http.Header
	Body     []byte
	System   string
	Tools    []string
	Messages []Message

	stream bool
	calls  []string // the ids of the calls that still lack a result
}

// A Message is a prompt, a reply or a tool's result.
type Message struct {
	Role   string // user, assistant or tool
	Text   string
	Images int
}

// Last returns the newest message.
func (r Request) Last() Message { return r.Messages[len(r.Messages)-1] }

// Prompt returns the newest text from the user.
func (r Request) Prompt() string {
	for _, m := range slices.Backward(r.Messages) {
		if m.Role == "user" && m.Text != "" {
			return m.Text
		}
	}
	return ""
}

// Ref is like Turn.Ref.
func (r Request) Ref(text string) string {
	var seen []string
	for _, m := range r.Messages {
		seen = append(seen, m.Text)
	}
	return findRef(seen, text)
}

// answer notes a tool's result, which must be that of an open call.
func (r *Request) answer(id string, result Message) error {
	i := slices.Index(r.calls, id)
	if i < 0 {
		return fmt.Errorf("a result for %q, which is no open call", id)
	}
	r.calls = slices.Delete(r.calls, i, i+1)
	result.Role = "tool"
	r.Messages = append(r.Messages, result)
	return nil
}

// A Reply is a Server's answer. The zero value is an empty reply.
type Reply struct {
	Text   string // with Status, the error's message
	Calls  []Call
	CutOff bool // the reply hit the limit on output

	Stop        string // why it ended, in the Format's words, if not for the usual reason
	Blank       bool   // it starts with a block that holds no words
	InputTokens int    // the count to report in Chat Completions, if not the usual one

	Status     int    // an HTTP error to give instead
	RetryAfter string // its Retry-After header
	Body       string // its whole body, in the place of the usual one
	Hang       bool   // give no answer until the client leaves
}

// A Call is a tool call in a Reply.
type Call struct {
	Name string // without the prefix that an agent program adds
	Args any    // as for Turn.Call
}

// Calls returns a Reply with one call.
func Calls(name string, args any) Reply { return Reply{}.And(name, args) }

// And returns r with one more call.
func (r Reply) And(name string, args any) Reply {
	r.Calls = append(slices.Clone(r.Calls), Call{name, args})
	return r
}

// Replies returns a script that gives replies in order, and repeats the last.
func Replies(replies ...Reply) func(Request) Reply {
	return func(r Request) Reply { return replies[min(r.N, len(replies)-1)] }
}

// A Server is a scripted model on loopback. Like a real one, it refuses a
// wrong key, and a request that breaks one of the rules in strict.go.
type Server struct {
	URL string
	Examiner

	format Format
	script func(Request) Reply
	closed chan struct{}

	mu       sync.Mutex
	requests []Request
}

// Serve starts a Server that lasts as long as the test. The script is called
// for one request at a time, but not for those that its Examiner takes.
func Serve(t testing.TB, format Format, script func(Request) Reply) *Server {
	s := &Server{format: format, script: script, closed: make(chan struct{})}
	server := httptest.NewServer(http.HandlerFunc(s.handle))
	t.Cleanup(func() {
		close(s.closed)
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Vars returns the variables that point openqa at s: OPENQA_MODEL, the key and
// the base URL. Set OPENQA_AGENT_PATH to AgentPath as well.
func (s *Server) Vars() map[string]string {
	d := dialects[s.format]
	return map[string]string{"OPENQA_MODEL": string(s.format) + "/scripted", d.key: Key, d.url: s.URL + d.prefix}
}

// Requests returns the requests that were not refused.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Bytes returns the size of those requests' bodies.
func (s *Server) Bytes() (n int) {
	for _, r := range s.Requests() {
		n += len(r.Body)
	}
	return n
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	req, reply := s.reply(r)
	w.Header().Set("Content-Type", "application/json")
	switch {
	case reply.Hang:
		select {
		case <-r.Context().Done():
		case <-s.closed:
		}
	case reply.Status != 0:
		if reply.RetryAfter != "" {
			w.Header().Set("Retry-After", reply.RetryAfter)
		}
		w.WriteHeader(reply.Status)
		if reply.Body != "" {
			_, _ = io.WriteString(w, reply.Body)
			return
		}
		kind := map[int]string{400: "invalid_request_error", 401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}[reply.Status]
		send(w, Args{"type": "error", "error": Args{"type": cmp.Or(kind, "api_error"), "message": cmp.Or(reply.Text, http.StatusText(reply.Status))}})
	default:
		dialects[s.format].write(w, req, reply)
	}
}

func (s *Server) reply(r *http.Request) (req Request, reply Reply) {
	d := dialects[s.format]
	var err error
	if req.Body, err = io.ReadAll(r.Body); err != nil || !strings.HasSuffix(r.URL.Path, d.path) {
		return req, Reply{Status: http.StatusNotFound}
	}
	if r.Header.Get(d.keyHeader) != Key && r.Header.Get("Authorization") != "Bearer "+Key {
		return req, Reply{Status: http.StatusUnauthorized, Text: "invalid API key"}
	}
	if err := d.read(&req); err != nil {
		return req, Reply{Status: http.StatusBadRequest, Text: err.Error()}
	}
	req.Path, req.Header = r.URL.Path, r.Header
	if err := req.check(s.format); err != nil {
		return req, Reply{Status: http.StatusBadRequest, Text: err.Error()}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	req.N = len(s.requests)
	s.requests = append(s.requests, req)
	for _, offered := range req.Tools {
		if answer, ok := s.answer(offered, req.Prompt()); ok {
			return req, Reply{Calls: []Call{answer}}
		}
	}
	reply = s.script(req)
	reply.Calls = slices.Clone(reply.Calls)
	for i, call := range reply.Calls {
		for _, offered := range req.Tools {
			if offered == "mcp__qa__"+call.Name || offered == "qa_"+call.Name {
				reply.Calls[i].Name = offered
			}
		}
	}
	return req, reply
}

func send(w io.Writer, body Args) { _ = json.NewEncoder(w).Encode(body) }

func callID(r Request, i int) string { return fmt.Sprintf("call_%d_%d", r.N, i) }
