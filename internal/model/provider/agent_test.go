package provider_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
	"github.com/openqa-go/openqa/internal/testkit/porttest"
)

func eachFormat(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	for _, format := range formats {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			test(t, newRig(t, format))
		})
	}
}

func TestCallsRunInOrderAndStopAtFinal(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		resp := r.mustRun(provider.Request{}, click("e1").And("click", Args{"ref": "e2"}).And("finish", nil).And("click", Args{"ref": "e3"}))
		r.wantClicks("e1", "e2")
		r.wantRequests(1)
		if want := (results.Usage{Requests: 1, InputTokens: 100, CachedTokens: 40, OutputTokens: 10}); resp.Usage != want || resp.ToolCalls != 3 {
			t.Errorf("got %+v, want 3 calls and %+v", resp, want)
		}
		req := r.last()
		if req.System != "You test pages." || !slices.Equal(req.Tools, []string{"click", "screenshot", "finish"}) {
			t.Errorf("system %q, tools %q", req.System, req.Tools)
		}
		for _, want := range []string{`"required":["ref"]`, `"properties":{`} {
			if !strings.Contains(string(req.Body), want) {
				t.Errorf("the request lacks %s: %s", want, req.Body)
			}
		}
		// The server refuses a conversation in which the call that was not run has no result.
		r.mustRun(provider.Request{Conversation: resp.Conversation}, finish)
	})
}

func TestConversationKeepsOnlyTheNewestSnapshotAndImage(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		first := r.mustRun(provider.Request{Prompt: "Step one <snapshot>page\nat first</snapshot> go", Image: picture()},
			click("e1"), modeltest.Calls("screenshot", nil), click("e2"), finish)
		text, images := transcript(r.last())
		if strings.Count(text, "<snapshot>") != 1 || !strings.Contains(text, "page after e2") || !strings.Contains(text, "Step one (older snapshot removed) go") || images != 1 {
			t.Errorf("%d images in:\n%s", images, text)
		}

		second := r.mustRun(provider.Request{Prompt: "Step two <snapshot>page now</snapshot>", Conversation: first.Conversation}, Reply{Text: "Nothing to do."})
		text, images = transcript(r.last())
		if strings.Contains(text, "page after") || !strings.Contains(text, "Step one") || !strings.Contains(text, "page now") || images != 0 {
			t.Errorf("%d images in:\n%s", images, text)
		}
		if second.Conversation != first.Conversation || second.Text != "Nothing to do." {
			t.Errorf("got %+v", second)
		}

		if third := r.mustRun(provider.Request{}, finish); third.Conversation == first.Conversation || len(r.last().Messages) != 1 {
			t.Errorf("a new conversation began with %+v", r.last().Messages)
		}
	})
}

func TestInvalidArguments(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		mistyped := modeltest.Calls("click", Args{"reff": "e1"})
		r.mustRun(provider.Request{}, mistyped.And("finish", nil), click("e1").And("finish", nil))
		r.wantClicks("e1")
		if text, _ := transcript(r.last()); !strings.Contains(text, "invalid arguments for click") || !strings.Contains(text, "Not run") {
			t.Errorf("the model was told:\n%s", text)
		}
		r.mustRun(provider.Request{}, mistyped)
		r.wantRequests(2 + 2) // the same mistake twice ends the prompt
	})
}

func TestFaults(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		cutOff := click("e1")
		cutOff.CutOff = true
		for _, c := range []struct {
			reply    Reply
			requests int
			want     []string
		}{
			{Reply{Status: 401, Text: "bad key " + modeltest.Key}, 1, []string{"did not accept the key", "_API_KEY to a valid key", "bad key {{env."}},
			{Reply{Status: 404}, 1, []string{"unknown model", "OPENQA_MODEL"}},
			{Reply{Status: 429, RetryAfter: "0"}, 6, []string{"rate limited", "OPENQA_WORKERS"}},
			{Reply{Status: 429, RetryAfter: "3600"}, 1, []string{"rate limited", "1h0m0s"}},
			{Reply{Status: 503, RetryAfter: "0"}, 6, []string{"unavailable (HTTP 503)"}},
			{Reply{Status: 400, Text: "Your credit balance is too low"}, 1, []string{"out of credit"}},
			{Reply{Status: 400, Text: "prompt is too long"}, 1, []string{"larger context"}},
			{Reply{}, 2, []string{"empty reply"}},
			{Reply{Status: 429, Body: `{"error":{"message":"You exceeded your current quota","type":"insufficient_quota","code":"insufficient_quota"}}`}, 1, []string{"out of credit"}},
			{Reply{Status: 429, Body: `{"error":{"code":429,"message":"You exceeded your current quota","details":[{},{"retryDelay":"94s"}]}}`}, 1, []string{"rate limited", "1m34s"}},
			{cutOff, 1, []string{"cut off"}},
		} {
			before := len(r.model.Requests())
			_, err := r.run(provider.Request{}, c.reply)
			wantFault(t, err, c.want...)
			r.wantClicks()
			r.wantRequests(before + c.requests)
		}
	})
}

func TestRecovers(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		resp := r.mustRun(provider.Request{Prompt: "Step one"}, Reply{Status: 429, RetryAfter: "0"}, Reply{Status: 500}, finish)

		if resp.Usage.Requests != 1 {
			t.Errorf("one reply took %d turns", resp.Usage.Requests)
		}
		r.mustRun(provider.Request{Prompt: "Step two", Conversation: resp.Conversation}, Reply{Status: 400, Text: "the request exceeds the available context size"}, finish)
		if text, _ := transcript(r.last()); text != "Step two\n" {
			t.Errorf("after an overflow the model got:\n%s", text)
		}
	})
}

func TestHang(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		r.settings.Vars["OPENQA_MODEL_TIMEOUT"] = "200ms"
		_, err := r.run(provider.Request{}, Reply{Hang: true})
		wantFault(t, err, "no answer in 200ms", "OPENQA_MODEL_TIMEOUT")
	})
}

func TestUnreachable(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		model, _ := provider.ParseModel(r.settings.Model)
		r.settings.Vars[model.Kind.BaseURL] = "http://" + porttest.Free(t)
		_, err := r.run(provider.Request{}, finish)
		wantFault(t, err, "cannot reach", model.Kind.BaseURL)
	})
}

func TestConnectionCheck(t *testing.T) {
	eachFormat(t, func(t *testing.T, r *rig) {
		r.script(modeltest.Calls("ping", nil), Reply{Text: "Hello!"})
		if c, err := provider.Test(t.Context(), r.settings); err != nil || c.Usage.Requests != 1 || c.Program != modeltest.AgentPath(t) {
			t.Errorf("got %+v, %v", c, err)
		}
		_, err := provider.Test(t.Context(), r.settings)
		wantFault(t, err, "did not call the tool", "Hello!")

		model, _ := provider.ParseModel(r.settings.Model)
		missing := model.Kind.Keys[0]
		if model.Kind.Name == provider.Compatible {
			missing = model.Kind.BaseURL
		}
		delete(r.settings.Vars, missing)
		_, err = provider.Test(t.Context(), r.settings)
		wantFault(t, err, "needs", "set "+missing)
	})
}

func TestAnthropicCachesWhatWillNotChange(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Anthropic)
	r.mustRun(provider.Request{Prompt: "<snapshot>page</snapshot>"}, click("e1"), finish)
	body := string(r.last().Body)
	if strings.Count(body, "cache_control") != 2 || strings.Index(body, "cache_control") > strings.Index(body, "page after e1") {
		t.Errorf("want a mark before the snapshot and one on the system prompt: %s", body)
	}
}

func TestSmallModel(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Compatible)
	r.mustRun(provider.Request{},
		modeltest.Calls("click", `{"ref": "e1`),
		Reply{Text: `<think>{"name":"click","arguments":{"ref":"no"}}</think><tool_call>[{"name":"click","arguments":{"ref":7}}]</tool_call>`},
		modeltest.Calls("screenshot", ""),
		Reply{Status: 500, Text: "image input is not supported"},
		finish)
	r.wantClicks("7")
	text, images := transcript(r.last())
	if !strings.Contains(text, "is not a JSON object") || !strings.Contains(text, "cannot be shown images") || images != 0 {
		t.Errorf("%d images in:\n%s", images, text)
	}
	if body := string(r.last().Body); !strings.Contains(body, `"enable_thinking":false`) {
		t.Errorf("thinking is not switched off: %s", body)
	}

	// A question about an image must not be answered without it.
	r = newRig(t, modeltest.Compatible)
	_, err := r.run(provider.Request{Image: picture()}, Reply{Status: 400, Text: "image input is not supported"})
	wantFault(t, err, "image input")
}

func TestMaxTurns(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Anthropic)
	r.settings.MaxTurns = 3
	for asked, want := range map[int]int{2: 2, 0: 3} {
		if resp := r.mustRun(provider.Request{MaxTurns: asked}, click("e1")); !resp.OutOfTurns || resp.Usage.Requests != want {
			t.Errorf("MaxTurns %d: got %+v", asked, resp)
		}
	}
}

func TestMaxTokens(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Anthropic)
	for _, runID := range []string{"", "../run 1", "run-2"} {
		s := *r.settings
		s.RunID, s.MaxTokens, s.Vars = runID, 300, maps.Clone(s.Vars)
		r.settings, r.provider = &s, nil
		r.mustRun(provider.Request{}, finish) // 110 tokens

		if r.provider = nil; runID != "" { // as another package would
			r.settings = new(s)
		}
		for _, requests := range []int{2, 0} {
			resp, err := r.run(provider.Request{}, click("e1"))
			wantFault(t, err, "OPENQA_MAX_TOKENS")
			if resp.Usage.Requests != requests {
				t.Errorf("run %q: %d requests, want %d", runID, resp.Usage.Requests, requests)
			}
		}
	}
}

// testCancel wants a prompt to end with its context.
func testCancel(t *testing.T, r *rig) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.serveTools(blocking("wait", cancel))
	if _, err := r.runContext(ctx, provider.Request{}, modeltest.Calls("wait", nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestCancelAndClose(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Anthropic)
	testCancel(t, r)
	r.mustRun(provider.Request{}, finish) // waits for the blocked tool, unless that was cancelled too

	r.serveTools(blocking("wait", func() { _ = r.provider.(io.Closer).Close() }))
	for range 2 {
		if _, err := r.run(provider.Request{}, modeltest.Calls("wait", nil)); err == nil || !strings.Contains(err.Error(), "closed") {
			t.Errorf("got %v, want an error that says closed", err)
		}
	}
}
