package llm

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

var testTools = []toolserver.Tool{{Name: "fill", Schema: &jsonschema.Schema{Required: []string{"text"}, Properties: map[string]*jsonschema.Schema{
	"text": {Type: "string"}, "submit": {Type: "boolean"}, "count": {Types: []string{"null", "integer"}},
}}}}

func TestLeakedCalls(t *testing.T) {
	const one = `fill{"text":"a"}`
	for text, want := range map[string]string{
		`<tool_call>{"name":"fill","arguments":{"text":"a"}}</tool_call>`:                    one,
		"I will {maybe}.\n```json\n{\"name\":\"fill\",\"parameters\":{\"text\":\"a\"}}\n```": one,
		`{"type":"function","function":{"name":"fill","arguments":"{\"text\":\"a\"}"}}`:      one,
		`[{"name":"fill","arguments":{"text":"a"}}, {"name":"fil","arguments":{}}]`:          one + `fil{}`,
		`fill({"text":"a"})`:                                              one,
		`[TOOL_CALLS]fill[ARGS]{"text":"a"}`:                              one,
		`<function=fill>{"text":"a"}</function>`:                          one,
		"<function=fill>\n<parameter=text>\na\n</parameter>\n</function>": one,
		`{"name":"fill","arguments":{"text":"a"}} {"name":"fill","arguments":{"text" {"name":"fill"}`: one,
		`{"name":"fill","arguments":{"text": oops}} {"name":"fill","arguments":{"text":"a"}}`:         "",
		`<think>{"name":"fill","arguments":{"text":"a"}}`:                                             "",
		`The page shows {"name":"Ada"}, so I would not use fill({"text":"a"}).`:                       "",
	} {
		got := ""
		for _, c := range leakedCalls(withoutThinking(text), testTools) {
			got += c.name + string(mendArgs(c, testTools))
		}
		if got != want {
			t.Errorf("%s\ngot %s, want %s", text, got, want)
		}
	}
}

func TestMendArgs(t *testing.T) {
	for args, want := range map[string]string{
		`{"text":10.50}`:                 `{"text":"10.50"}`,
		`{"text":"007","submit":null}`:   `{"text":"007"}`,
		`{"count":"2","submit":"false"}`: `{"count":2,"submit":false}`,
		`{"text":null,"submit":"no"}`:    `{"text":null,"submit":"no"}`,
		`{"text":["a"],"other":null}`:    `{"text":["a"],"other":null}`,
	} {
		if got := mendArgs(call{name: "fill", args: json.RawMessage(args)}, testTools); string(got) != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"": -1, "soon": -1, "-3": -1, "NaN": -1, "1.5": 1500 * time.Millisecond, "1e99": 1e6 * time.Second, "Mon, 02 Jan 2006 15:04:05 GMT": 0,
	} {
		if got := retryAfter(header); got != want {
			t.Errorf("%q: got %v, want %v", header, got, want)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for _, c := range []struct {
		args, stdin, want string
		code              int
	}{
		{"--help", "", "OPENQA_MODEL", 0},
		{"", "", "OPENQA_MODEL", 2},
		{"--protocol 0", "", "same version", 2},
		{"--protocol " + provider.Protocol, "hello", "read a job", 2},
		{"--protocol " + provider.Protocol, `{"Model":"nope"}`, "PROVIDER/NAME", 0},
	} {
		var out strings.Builder
		if code := Main(strings.Fields(c.args), strings.NewReader(c.stdin), &out, &out); code != c.code || !strings.Contains(out.String(), c.want) {
			t.Errorf("%+v: exit %d, %s", c, code, &out)
		}
	}
}
