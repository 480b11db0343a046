package session_test

import (
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// TestATodoTestIsCheapOnceAndThenFree goes through the real openqa-agent, so
// the bytes are those that a vendor would be sent.
func TestATodoTestIsCheapOnceAndThenFree(t *testing.T) {
	const maxRequests, maxBytes = 8, 130_000
	steps := []struct {
		text string
		call call
	}{
		{`Add a todo "Mist ferns"`, adds("Mist ferns")},
		{`Add another todo "Feed moss"`, adds("Feed moss")},
		{"Three chores are waiting", counts(3)},
		{"Finish off the first chore", call{"browser_check", args{"ref": "checkbox"}}},
		{"One chore has been ticked off", call{"browser_verify_count", args{"role": "checkbox", "state": "checked", "count": 1}}},
	}
	var texts []string
	for _, step := range steps {
		texts = append(texts, step.text)
	}
	play := func(r modeltest.Request) modeltest.Reply {
		for _, step := range steps {
			if strings.HasPrefix(r.Prompt(), "Step: "+step.text+"\n") {
				with := maps.Clone(step.call.args)
				if line, ok := with["ref"].(string); ok {
					with["ref"] = r.Ref(line)
				}
				return modeltest.Calls(step.call.tool, with).And("finish", args{"ok": true})
			}
		}
		return modeltest.Calls("finish", args{"ok": false})
	}
	for _, format := range []modeltest.Format{modeltest.Anthropic, modeltest.Compatible} {
		t.Run(string(format), func(t *testing.T) {
			p, server := newProject(t, todoPage), modeltest.Serve(t, format, play)
			maps.Copy(p.settings.Vars, server.Vars())
			p.settings.Vars["OPENQA_AGENT_PATH"], p.settings.Model = modeltest.AgentPath(t), server.Vars()["OPENQA_MODEL"]
			agent, err := provider.New(p.settings)
			if err != nil {
				t.Fatal(err)
			}
			defer agent.(io.Closer).Close()

			for _, step := range p.pass(agent, texts...) {
				if step.Via != results.ViaAgent {
					t.Errorf("%q is not free-form: it ran by %s", step.Text, step.Via)
				}
			}
			requests := len(server.Requests())
			t.Logf("the first run made %d requests, of %d bytes in all", requests, server.Bytes())
			if requests > maxRequests || server.Bytes() > maxBytes {
				t.Errorf("want at most %d requests and %d bytes", maxRequests, maxBytes)
			}

			p.serve(todoPage)
			p.pass(agent, texts...)
			if more := len(server.Requests()) - requests; more > 0 || p.deeds() != "add add" {
				t.Errorf("the second run made %d requests, and the app saw %q", more, p.deeds())
			}
		})
	}
}
