package toolserver

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

func serve(t *testing.T, tools ...Tool) (*Server, *Client) {
	t.Helper()
	s, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	s.SetTools(tools)
	c, err := Dial(t.Context(), s.URL, s.Token)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return s, c
}

func call(t *testing.T, c *Client, name, args string) Result {
	t.Helper()
	result, err := c.Call(t.Context(), name, json.RawMessage(args))
	if err != nil {
		t.Error(err)
	}
	return result
}

func TestResultArrivesWholeAndToolsAreReplaced(t *testing.T) {
	want := Result{Text: "<done> é", Image: []byte("\x89PNG\r\n\x1a\n"), IsError: true, Final: true}
	s, c := serve(t, Tool{Name: "first", Call: func(context.Context, json.RawMessage) Result { return want }})
	if got := call(t, c, "first", ""); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	s.SetTools([]Tool{{Name: "z"}, {Name: "a"}})
	if tools, err := c.Tools(t.Context()); err != nil || len(tools) != 2 || tools[0].Name != "z" {
		t.Errorf("got %+v, %v", tools, err)
	}
	if got := call(t, c, "first", "{}"); !got.IsError || !strings.Contains(got.Text, "call one of: z, a") {
		t.Errorf("got %+v", got)
	}
}

func TestNeedsItsOwnToken(t *testing.T) {
	s, _ := serve(t)
	other, _ := serve(t)
	for _, token := range []string{"", other.Token} {
		if _, err := Dial(t.Context(), s.URL, token); err == nil {
			t.Errorf("the token %q was accepted", token)
		}
	}
}

func TestInvalidCalls(t *testing.T) {
	text := &jsonschema.Schema{Type: "string"}
	s, c := serve(t, Tool{
		Name:   "fill",
		Schema: &jsonschema.Schema{Type: "object", Required: []string{"ref"}, Properties: map[string]*jsonschema.Schema{"ref": text, "text": text}},
		Call:   func(context.Context, json.RawMessage) Result { panic("reached") },
	})
	var told atomic.Int32
	s.OnInvalid(func(string, Result) { told.Add(1) })
	for _, args := range []string{`{}`, `{"ref":1}`, `["e1"]`, `{"ref":`} {
		if got := call(t, c, "fill", args); !got.IsError || got.Final || !strings.Contains(got.Text, "it takes {ref, text?}") {
			t.Errorf("%s: got %+v", args, got)
		}
	}
	if got := call(t, c, "fill", `{"ref":`); !got.IsError || !got.Final {
		t.Errorf("the same mistake again: got %+v", got)
	}
	if got := call(t, c, "fill", `{"ref":"e1"}`); !got.IsError || !got.Final || got.Text != "fill panicked: reached" {
		t.Errorf("got %+v", got)
	}
	if told.Load() != 6 {
		t.Errorf("OnInvalid was told of %d calls, want 6", told.Load())
	}
}

func TestCallsAreSerialised(t *testing.T) {
	var running atomic.Int32
	_, c := serve(t, Tool{Name: "work", Call: func(context.Context, json.RawMessage) Result {
		defer running.Add(-1)
		overlaps := running.Add(1) > 1
		time.Sleep(5 * time.Millisecond)
		return Result{IsError: overlaps}
	}})
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if call(t, c, "work", "").IsError {
				t.Error("two calls ran at once")
			}
		})
	}
	wg.Wait()
}

func TestCloseCancelsACall(t *testing.T) {
	started, cancelled := make(chan struct{}), make(chan struct{})
	s, c := serve(t, Tool{Name: "wait", Call: func(ctx context.Context, _ json.RawMessage) Result {
		close(started)
		<-ctx.Done()
		close(cancelled)
		return Errorf("cancelled")
	}})
	go func() { <-started; _ = s.Close() }()
	if result, err := c.Call(t.Context(), "wait", nil); err == nil && !result.IsError {
		t.Error("the call succeeded")
	}
	<-cancelled
}
