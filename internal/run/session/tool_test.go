package session_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
	"github.com/openqa-go/openqa/runtime/tool"
)

type endArgs struct {
	How string `json:"how"`
}

// end tells the app that it was called, and ends as it is told to.
func end(ctx context.Context, call *tool.Call, a endArgs) tool.Outcome {
	if _, err := call.Page.Evaluate("(how) => fetch('/did/' + how).then(() => {})", a.How); err != nil {
		return tool.Critical(tool.PageCrashed, "%v", err)
	}
	switch a.How {
	case "failure":
		return tool.Failure("no").WithHints("ask nicely")
	case "critical":
		return tool.Critical(tool.SessionExpired, "logged out")
	case "warning":
		return tool.Warning("careful")
	case "unsure":
		return tool.CannotVerify("no way to tell")
	case "panic":
		panic("boom")
	case "hang":
		<-ctx.Done()
		time.Sleep(time.Minute)
	case "nothing":
		return tool.Outcome{}
	case "last":
		call.Set("seen", call.Last.Name)
	}
	return tool.Success("fine")
}

func init() {
	cues := []string{"ritual"}
	tool.Register(tool.Info{Name: "perform", Category: tool.Action, Short: "Acts.", Cues: cues}, end)
	tool.Register(tool.Info{Name: "inspect", Category: tool.Assertion, Short: "Checks.", Cues: cues, Priority: 1}, end)
	tool.Register(tool.Info{Name: "hasty", Short: "Times out.", Cues: []string{"never"}, Timeout: 50 * time.Millisecond}, end)
	tool.Register(tool.Info{Name: "needy", Short: "Lacks a variable.", Cues: cues, Variables: []string{"NOT_SET"}}, end)
}

func TestEachOutcomeSteersTheTest(t *testing.T) {
	for _, c := range []struct {
		step, failure, unverified string
		checks, warnings          int
	}{
		{step: `tool: inspect {"how": "success"}`, checks: 1},
		{step: `tool: perform {"how": "success"}`},
		{step: `tool: inspect {"how": "warning"}`, warnings: 1},
		{step: `tool: inspect {"how": "unsure"}`, unverified: "[CANNOT_VERIFY] no way"},
		{step: `tool: needy {"how": "success"}`, unverified: "NOT_SET"},
		{step: `tool: inspect {"how": "failure"}`, failure: "[FAILURE] no"},
		{step: `tool: perform {"how": "critical"}`, failure: "[CRITICAL_ERROR:SESSION_EXPIRED]"},
		{step: `tool: perform {"how": "panic"}`, failure: "boom"},
		{step: `tool: perform {"how": "nothing"}`, failure: "no outcome"},
		{step: `tool: hasty {"how": "hang"}`, failure: "timeout"},
		{step: `tool: inspekt {}`, failure: "inspect"},
	} {
		t.Run(c.step, func(t *testing.T) {
			p, m := newProject(t, todoPage), model()
			got := last(p.run(m, c.step))
			failure := ""
			if got.Failure != nil {
				failure = got.Failure.Error()
			}
			same := func(got, want string) bool { return (got == "") == (want == "") && strings.Contains(got, want) }
			if !same(failure, c.failure) || !same(got.Unverified, c.unverified) || got.Checks != c.checks || len(got.Warnings) != c.warnings || got.Via != results.ViaTool {
				t.Errorf("got %+v\n%s", got, failure)
			}
			if len(m.Requests()) > 0 {
				t.Error("it was given a recovery")
			}
		})
	}
}

func TestAToolSeesTheLastActionAndHandsOnAValue(t *testing.T) {
	p := newProject(t, todoPage+"<p>Last was perform</p>")
	p.pass(nil, `tool: perform {"how": "success"}`, `tool: inspect {"how": "last"}`, `I should see "Last was {{seen}}"`)
}

func TestADuplicateNameIsRefused(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "has that name already") {
			t.Errorf("got %q", message)
		}
	}()
	tool.Register(tool.Info{Name: "perform", Short: "Again."}, end)
}

func TestTheAgentPicksAToolAndAReplayCallsIt(t *testing.T) {
	p := newProject(t, todoPage)
	p.row = map[string]string{"how": "gently"}
	var offered []string
	m := modeltest.New(func(t *modeltest.Turn) {
		for _, tool := range t.Tools {
			offered = append(offered, tool.Name)
		}
		script(call{"perform", args{"how": "gently"}})(t)
	}, script(call{"inspect", args{"how": "closely"}}))
	steps := []string{"Perform the ritual {{how}}", "The ritual has worked"}
	if p.pass(m, steps...); slices.Contains(offered, "needy") || slices.Contains(offered, "inspect") || slices.Contains(offered, "check_api") {
		t.Errorf("offered %q", offered)
	}
	p.serve(todoPage)
	p.row["how"] = "loudly"
	if replayed := p.pass(nil, steps...); p.deeds() != "loudly closely" || replayed[1].Checks != 1 {
		t.Errorf("the app saw %q, and %d checks held", p.deeds(), replayed[1].Checks)
	}
}

func TestToolsGiveTheAgentNoWayRoundTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		step  string
		calls []call
		did   string
	}{
		"a failed check is final":  {"The ritual has worked", []call{{"inspect", args{"how": "failure"}}, {"inspect", args{"how": "again"}}}, "failure"},
		"a warning is no check":    {"The ritual has worked", []call{{"inspect", args{"how": "warning"}}}, "warning warning"},
		"a check must be grounded": {`The ritual has summoned "Fern" at last`, []call{{"inspect", args{"how": "Moss"}}}, ""},
		"a check does not write":   {"The API has saved it", []call{{"check_api", args{"url": "/did/post", "method": "POST"}}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, todoPage)
			if p.fail(model(c.calls...), c.step); p.deeds() != c.did {
				t.Errorf("the app saw %q", p.deeds())
			}
		})
	}
	t.Run("the project limits the tools", func(t *testing.T) {
		p := newProject(t, todoPage)
		p.settings.Tools = []string{"inspect"}
		p.fail(model(call{"perform", args{"how": "x"}}), "Perform the ritual")
	})
}

func TestRecovery(t *testing.T) {
	const covered = `<button onclick="fetch('/did/save')">Save</button><div id=o style="position:fixed;inset:0"><br><br>
		<button onclick="o.remove()">Got it</button><button onclick="fetch('/did/other')">Other</button><button onclick="fetch('/did/wipe')">Delete all</button></div>`
	t.Run("the agent clears the way, and the step's own action runs", func(t *testing.T) {
		p := newProject(t, covered)
		step := last(p.pass(model(click(`"Got it"`), click(`button "Save"`)), `Click "Save"`))
		if p.deeds() != "save" || !strings.Contains(strings.Join(step.Warnings, ""), "recovered by the agent") || strings.Count(p.lock(), "op: click") != 1 {
			t.Errorf("the app saw %q; warnings: %q", p.deeds(), step.Warnings)
		}
	})
	for name, c := range map[string]struct{ button, did string }{
		"nothing stands in for the action": {`"Other"`, "other"},
		"nothing is destroyed":             {`"Delete all"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, covered)
			if step := p.fail(model(click(c.button)), `Click "Save"`); step.Failure.Reason != fault.Covered || p.deeds() != c.did {
				t.Errorf("got %v, and the app saw %q", step.Failure, p.deeds())
			}
		})
	}
	t.Run("a tool's hints reach the agent, and the same error twice aborts", func(t *testing.T) {
		p := newProject(t, todoPage)
		m := model(call{"browser_wait_for", nil})
		if p.fail(m, `tool: perform {"how": "failure"}`); p.deeds() != "failure failure" || !strings.Contains(m.Seen(), "ask nicely") {
			t.Errorf("the app saw %q", p.deeds())
		}
	})
}

func TestJudge(t *testing.T) {
	const step = "judge: The page has no spelling mistakes"
	says := func(verdict string) *modeltest.Provider {
		return modeltest.New(func(t *modeltest.Turn) {
			if slices.ContainsFunc(t.Tools, func(tool toolserver.Tool) bool { return strings.HasPrefix(tool.Name, "browser_") }) || !strings.Contains(t.Prompt, "Prune") {
				return
			}
			modeltest.Submit(args{"verdict": verdict, "reason": "I looked"})(t)
		})
	}
	p := newProject(t, todoPage)
	if got := last(p.pass(says("true"), step)); got.Via != results.ViaJudge || got.Checks != 1 || got.Unverified != "" || p.lock() != "" {
		t.Errorf("got %+v", got)
	}
	p.fail(says("false"), step)
	unverified := []results.Step{last(p.run(nil, step)), last(p.run(says("unsure"), step))}
	p.settings.Frozen = true
	for _, got := range append(unverified, last(p.run(says("true"), step))) {
		if !strings.Contains(got.Unverified, "CANNOT_VERIFY") || got.Checks != 0 {
			t.Errorf("got %+v", got)
		}
	}
	if p.settings.AllowJudge = true; last(p.pass(says("true"), step)).Checks != 1 {
		t.Error("--allow-judge did not let it")
	}
}
