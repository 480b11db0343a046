package provider_test

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// These tests play the replies that the services' own sources describe.

// wantSent wants each text in the last request, or not if it starts with "!".
func (r *rig) wantSent(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(string(r.last().Body), wanted) == absent {
			r.t.Errorf("want %s in %.2000s", text, r.last().Body)
		}
	}
}

func TestAModelsTurnComesBetweenSteps(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		blank := finish
		blank.Blank = true // the server refuses that block if it comes back
		first := r.mustRun(provider.Request{}, blank)
		r.mustRun(provider.Request{Prompt: "Step two", Conversation: first.Conversation}, Reply{}, finish)
		m := r.last().Messages
		if m = m[len(m)-2:]; m[0] != (modeltest.Message{Role: "assistant", Text: "Done."}) || !strings.Contains(m[1].Text, "Step two\n\nYour last reply was empty") {
			t.Errorf("got %+v", m)
		}
	})
}

func TestWhatEachServiceIsSent(t *testing.T) {
	t.Parallel()
	for format, want := range map[modeltest.Format][]string{
		modeltest.Anthropic:  {"!temperature", `"max_tokens":16000`},
		modeltest.OpenAI:     {`"temperature":0`, `"max_output_tokens":32000`, `"store":false`, `"strict":false`, "sealed-thought"},
		modeltest.Google:     {"!temperature", `"maxOutputTokens":32000`, `"output":"Here."},"parts":[{"inlineData"`},
		modeltest.Compatible: {`"temperature":0`, "plain-thought", "sealed-thought", "sealed-signature"},
	} {
		r := newRig(t, format)
		r.settings.Vars["OPENAI_CUSTOM_HEADERS"], r.settings.Vars["ANTHROPIC_CUSTOM_HEADERS"] = "X-A: 1\nX-Team: qa", "X-Team: qa"
		r.mustRun(provider.Request{}, modeltest.Calls("screenshot", nil), finish)
		r.wantSent(want...)
		if header := r.last().Header; format != modeltest.Google && header.Get("X-Team") != "qa" {
			t.Errorf("%s got the headers %v", format, header)
		}
	}
}

func TestRefusedOptionsAreDropped(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		format  modeltest.Format
		refusal Reply
		want    []string
	}{
		{modeltest.Compatible, Reply{Status: 400, Text: "Reasoning is mandatory for this endpoint and cannot be disabled."}, []string{"!reasoning_effort", "tool_choice"}},
		{modeltest.Compatible, Reply{Status: 404, Text: "No endpoints found that support the provided 'tool_choice' value."}, []string{"!tool_choice", "temperature"}},
		{modeltest.Compatible, Reply{Status: 404, Text: "No endpoints found that support image input"}, []string{"!image_url"}},
		{modeltest.Compatible, Reply{Status: 400, Body: `{"error":{"message":"Provider returned error","code":400,"metadata":{"raw":"temperature is fixed"}}}`}, []string{"!temperature", "tool_choice"}},
		{modeltest.Compatible, Reply{Status: 400, Text: "Provider returned error"}, []string{"!temperature", "!tool_choice", "!chat_template", "sealed-signature"}},
		{modeltest.Compatible, Reply{Status: 400, Text: "property 'reasoning_content' is unsupported"}, []string{"!plain-thought", "reasoning_effort"}},
		{modeltest.Compatible, Reply{Status: 400, Text: "This model's maximum context length is 8192 tokens. However, you requested 4096 output tokens"}, []string{"!max_tokens"}},
		{modeltest.OpenAI, Reply{Status: 400, Text: "Unsupported parameter: 'temperature'"}, []string{"!temperature"}},
		{modeltest.Anthropic, Reply{Status: 400, Text: "max_tokens: 16000 > 8192, which is the maximum allowed"}, []string{`"max_tokens":4096`}},
		{modeltest.Google, Reply{Status: 400, Text: "`function_response.parts` is not supported for this model"}, []string{"The image from that call"}},
	} {
		r := newRig(t, c.format)
		resp := r.mustRun(provider.Request{}, modeltest.Calls("screenshot", nil), c.refusal, click("e1"), finish)
		if r.wantSent(c.want...); resp.Usage.Requests != 3 {
			t.Errorf("%+v: three replies took %d turns", c.refusal, resp.Usage.Requests)
		}
	}

	r := newRig(t, modeltest.Compatible)
	_, err := r.run(provider.Request{}, Reply{Status: 400, Text: "Something else"})
	wantFault(t, err, "Something else")
	r.wantRequests(2)
	r.mustRun(provider.Request{}, finish)
	r.wantSent("tool_choice") // dropping it did not help
}

func TestAValueOfAnyTypeHasASchemaThatServersTake(t *testing.T) {
	t.Parallel()
	r, query := newRig(t, modeltest.Compatible), fixed("query", toolserver.Result{Final: true})
	query.Schema = &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{
		"args": {Type: "array", Items: &jsonschema.Schema{}}, "body": {Description: "any JSON"},
	}}
	r.serveTools(query)
	r.mustRun(provider.Request{}, modeltest.Calls("query", `{"args":[1,"2",null],"body":[[[[true]]]]}`))
	r.wantRequests(1)
}

func TestAPromptThatWasCutSilentlyIsNoticed(t *testing.T) {
	t.Parallel()
	r, ping := newRig(t, modeltest.Compatible), modeltest.Calls("ping", nil)
	ping.InputTokens = 4096
	r.script(ping)
	_, err := provider.Test(t.Context(), r.settings)
	wantFault(t, err, "read only 4096 tokens", "OLLAMA_CONTEXT_LENGTH=16384")
	ping.InputTokens = 6500
	r.script(ping)
	if _, err := provider.Test(t.Context(), r.settings); err != nil {
		t.Error(err)
	}
}

func TestNoCallOfADeclinedReplyRuns(t *testing.T) {
	t.Parallel()
	for format, stop := range map[modeltest.Format]string{
		modeltest.Anthropic: "refusal", modeltest.OpenAI: "content_filter", modeltest.Compatible: "content_filter", modeltest.Google: "SAFETY",
	} {
		r, reply := newRig(t, format), click("e1")
		reply.Stop = stop
		_, err := r.run(provider.Request{}, reply)
		wantFault(t, err, "declined", stop)
		r.wantClicks()
	}
}

func TestGeminisMalformedCallIsAskedForAgain(t *testing.T) {
	t.Parallel()
	r, malformed := newRig(t, modeltest.Google), Reply{Stop: "MALFORMED_FUNCTION_CALL"}
	r.mustRun(provider.Request{MaxTurns: 1}, malformed, Reply{Stop: "UNEXPECTED_TOOL_CALL"}, malformed, click("e1"))
	r.wantClicks("e1")
	_, err := r.run(provider.Request{}, malformed)
	wantFault(t, err, "MALFORMED_FUNCTION_CALL")
}

func TestVertexWithAKey(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Google)
	r.settings.Vars["GOOGLE_GENAI_USE_VERTEXAI"], r.settings.Vars["GOOGLE_VERTEX_BASE_URL"] = "True", r.model.URL
	r.mustRun(provider.Request{}, finish)
	if got := r.last().Path; got != "/v1beta1/publishers/google/models/scripted:generateContent" {
		t.Errorf("got %s", got)
	}
}

func TestPromptsOfAPoolRunSideBySide(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Anthropic)
	r.script(modeltest.Calls("meet", nil))
	pool, err := provider.NewPool(r.settings)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	var met, tests sync.WaitGroup
	met.Add(3)
	for range 3 {
		r.serveTools(toolserver.Tool{Name: "meet", Call: func(context.Context, json.RawMessage) toolserver.Result {
			met.Done()
			met.Wait() // for ever, if the prompts queue
			return toolserver.Result{Final: true}
		}})
		req := provider.Request{Prompt: "Meet.", MCPURL: r.tools.URL, MCPToken: r.tools.Token}
		tests.Go(func() {
			p, giveBack := pool.Take()
			defer giveBack()
			if _, err := p.Run(t.Context(), req); err != nil {
				t.Error(err)
			}
		})
	}
	tests.Wait()
	first, giveBack := pool.Take()
	giveBack()
	if again, _ := pool.Take(); again != first {
		t.Error("a provider that came back was not used again")
	}
}
