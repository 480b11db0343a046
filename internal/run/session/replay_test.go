package session_test

import (
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

func TestOneRecordingServesEveryRowWithNoModel(t *testing.T) {
	p := newProject(t, todoPage)
	steps := []string{`Add a todo "{{chore}}"`, "Two active todos are shown", `Mark "{{chore}}" as done`}
	p.row = map[string]string{"chore": "Mist ferns"}
	m := modeltest.New(script(adds("Mist ferns")), script(counts(2)), func(t *modeltest.Turn) {
		refs := strings.Split(t.Prompt, "checkbox [ref=")
		ref, _, _ := strings.Cut(refs[len(refs)-1], "]")
		script(click(ref))(t)
	})
	first := p.pass(m, steps...)
	lock := p.lock()
	if strings.Contains(lock, "Mist") || strings.Contains(lock, "ref") || !first[1].Interpreted || len(first[1].Warnings) > 0 {
		t.Errorf("interpreted: %t, warnings: %q, lock file:\n%s", first[1].Interpreted, first[1].Warnings, lock)
	}
	if conversation := m.Requests()[1].Conversation; conversation == "" {
		t.Error("the second step did not continue the conversation")
	}

	p.row, p.settings.Frozen = map[string]string{"chore": "Repot ivy"}, true
	for _, step := range p.pass(nil, steps...) {
		if step.Via != results.ViaRecording {
			t.Errorf("%s went via %s", step.Text, step.Via)
		}
	}

	// The recorded check is still a check.
	p.settings.Frozen = false
	p.serve(strings.Replace(todoPage, "list.insertAdjacentHTML(", "void (", 1))
	if step := p.fail(m, steps[:2]...); step.Failure.Reason != fault.CheckFailed || len(m.Requests()) != 3 || p.lock() != lock {
		t.Errorf("got %v after %d prompts; lock file:\n%s", step.Failure, len(m.Requests()), p.lock())
	}
}

func TestARecordingThatNoLongerSaysTheStepIsNotReplayed(t *testing.T) {
	p := newProject(t, todoPage)
	p.pass(model(counts(1)), "One chore is waiting")
	edited := strings.Replace(p.lock(), `value: "1"`, `value: "2"`, 1)
	if err := os.WriteFile(filepath.Join(p.settings.Root, "a.lock.yaml"), []byte(edited), 0o644); err != nil {
		t.Fatal(err)
	}
	p.serve(strings.Replace(todoPage, "</ul>", "<li>Water</ul>", 1))
	if step := p.fail(nil, "One chore is waiting"); step.Failure.Reason != fault.Unresolved {
		t.Errorf("got %v", step.Failure)
	}
}

func TestAFailedTestKeepsOnlyADraft(t *testing.T) {
	p := newProject(t, todoPage)
	m := model(adds("Mist ferns"))
	if p.fail(m, "Add a todo for the ferns", `I should see "Moss"`); p.lock() != "" {
		t.Errorf("recorded:\n%s", p.lock())
	}
	if p.pass(m, "Add a todo for the ferns", `I should see "Mist ferns"`); len(m.Requests()) != 1 || !strings.Contains(p.lock(), "Mist ferns") {
		t.Errorf("%d prompts; lock file:\n%s", len(m.Requests()), p.lock())
	}
}

func TestAFrozenRunCallsNoModel(t *testing.T) {
	p := newProject(t, todoPage)
	p.settings.Frozen = true
	m := model(adds("x"))
	if step := p.fail(m, "Add a todo for the ferns"); len(m.Requests()) > 0 || !strings.Contains(step.Failure.Hint, "--model") {
		t.Errorf("got %v after %d prompts", step.Failure, len(m.Requests()))
	}
}

func TestAnOptionalActionReplaysBothWays(t *testing.T) {
	const step, banner = "If there is a cookie banner, close it", `<button onclick="fetch('/did/close'); this.remove()">Got it</button>`
	p := newProject(t, todoPage)
	if p.pass(model(), step); p.lock() != "" {
		t.Errorf("doing nothing was recorded:\n%s", p.lock())
	}
	p.serve(todoPage + banner)
	p.pass(model(click(`"Got it"`)), step)
	for html, did := range map[string]string{todoPage: "", todoPage + banner: "close"} {
		p.serve(html)
		if p.pass(nil, step); p.deeds() != did {
			t.Errorf("the app saw %q, want %q", p.deeds(), did)
		}
	}
}

func TestTheAgentFindsWhatTheGrammarCannot(t *testing.T) {
	p := newProject(t, todoPage)
	steps := []string{"Click the login button", `The grand sum shows "$13"`}
	m := modeltest.New(script(click(`"Sign in"`)), script(call{"browser_locate", args{"ref": "Total"}}))
	if p.pass(m, steps...); strings.Contains(strings.ReplaceAll(p.lock(), `value: $13`, ""), `name: "Total: $13"`) {
		t.Errorf("the check's locator rests on what it expects:\n%s", p.lock())
	}
	p.serve(strings.Replace(todoPage, "$13", "$14", 1))
	if step := p.fail(nil, steps...); step.Failure.Reason != fault.CheckFailed || p.deeds() != "signin" {
		t.Errorf("got %v, and the app saw %q", step.Failure, p.deeds())
	}
}

func TestACheckThatHeldBeforeTheActionIsFlagged(t *testing.T) {
	p := newProject(t, todoPage)
	m := modeltest.New(script(sees("Todos")))
	steps := p.pass(m, `Click "Sign in"`, "The user is logged in")
	if !slices.ContainsFunc(steps[1].Warnings, func(w string) bool { return strings.Contains(w, "already held") }) || !steps[1].Interpreted {
		t.Errorf("interpreted: %t, warnings: %q", steps[1].Interpreted, steps[1].Warnings)
	}
	if !strings.Contains(m.Seen(), `- Click "Sign in"`) {
		t.Error("the agent was not told of the step that ran without it")
	}
}

func TestWhereIAmIsACheckAfterAnAction(t *testing.T) {
	p := newProject(t, todoPage)
	if step := p.fail(nil, `I am on "/login"`, `Click "Sign in"`, `I am on "/account"`); step.Failure.Reason != fault.CheckFailed {
		t.Errorf("got %v", step.Failure)
	}
	p.fail(nil, "Go to /admin", `I am on "/login"`)
}

func TestAPlaceholderIsAnAddressIfItsValueIs(t *testing.T) {
	p := newProject(t, todoPage)
	p.row = map[string]string{"page": "/about", "other": "/login", "name": "Settings"}
	p.pass(nil, `Go to "{{page}}"`, `I am on "{{page}}"`)
	if step := p.fail(nil, `Go to {{page}}`, `I am on "{{other}}"`); step.Failure.Reason != fault.CheckFailed {
		t.Errorf("got %v", step.Failure)
	}
	if step := p.fail(nil, `Go to "{{name}}"`); step.Failure.Reason != fault.Unresolved {
		t.Errorf("got %v", step.Failure)
	}
}

func TestADescribedElementIsLocated(t *testing.T) {
	p := newProject(t, todoPage)
	p.pass(model(call{"browser_locate", args{"ref": `"Sign in"`}}), "The login button is visible")
	p.pass(nil, "The login button is visible")
	p.serve("<h1>Todos</h1>")
	p.fail(nil, "The login button is visible")
}

func TestABigPageIsCutAndCanBeSearched(t *testing.T) {
	p := newProject(t, strings.Repeat("<p>Some filler text about plants and their pots.</p>", 2000)+`<button onclick="fetch('/did/far')">Far away</button>`)
	m := model(call{"browser_snapshot", args{"find": "far away"}}, click(`"Far away"`))
	if p.pass(m, "Order the distant thing"); len(m.Requests()[0].Prompt) > 16_000 || p.deeds() != "far" {
		t.Errorf("the prompt has %d bytes, and the app saw %q", len(m.Requests()[0].Prompt), p.deeds())
	}
}

func TestASecretReachesOnlyTheApp(t *testing.T) {
	p := newProject(t, `<form onsubmit="const v = pass.value; fetch('/did/' + (v.length)); echo.textContent = [v, encodeURIComponent(v), btoa('ada:' + v), JSON.stringify(v)].join(' ');
		console.error(echo.textContent); history.pushState(0, '', '?' + new URLSearchParams({v})); return false">
		<label>Password <input id=pass type=password></label></form><p id=echo></p>`)
	m := model(call{"browser_type", args{"ref": "textbox", "text": "{{env.APP_PASSWORD}}", "submit": true}})
	steps := p.pass(m, "Log in")
	steps = append(steps, p.fail(nil, "Log in", `The URL is "/{{env.APP_PASSWORD}}"`), p.fail(nil, "Log in", `I should see "w0rd p@ss"`))
	if !strings.HasPrefix(p.deeds(), "15") {
		t.Errorf("the app saw %q, not the password's length", p.deeds())
	}
	report, _ := json.Marshal(steps)
	written := m.Seen() + string(report)
	err := filepath.WalkDir(p.settings.Root, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		written += string(content)
		return err
	})
	if err != nil || !strings.Contains(p.lock(), "{{env.APP_PASSWORD}}") {
		t.Fatal(err, p.lock())
	}
	for _, form := range []string{"p@ss w0rd", url.QueryEscape("p@ss w0rd"), "p%40ss%20w0rd", "p@ss%20w0rd", base64.StdEncoding.EncodeToString([]byte("ada:" + password))[8:20]} {
		if i := strings.Index(written, form); i >= 0 {
			t.Errorf("the secret leaked: %s", written[max(0, i-80):min(len(written), i+60)])
		}
	}
}

func TestPageProblemsWarnUnlessConfigMakesThemFatal(t *testing.T) {
	p := newProject(t, `<button onclick="console.error('tracker blocked'); null.boom">Go</button><p>Ready</p>`)
	for _, c := range []struct {
		config   testconfig.Config
		status   results.Status
		problems int
	}{
		{testconfig.Config{}, results.Passed, 2},
		{testconfig.Config{FailOn: []string{testconfig.PageErrors}}, results.Failed, 2},
		{testconfig.Config{FailOn: []string{testconfig.ConsoleErrors}, IgnoreErrors: []string{"^tracker"}}, results.Passed, 1},
	} {
		p.config = c.config
		steps, problems := p.run(nil, `Click "Go"`, `I see "Ready"`), 0
		for _, step := range steps {
			problems += len(step.Problems)
		}
		if last(steps).Status != c.status || problems != c.problems {
			t.Errorf("%+v: %s with %d problems", c.config, last(steps).Status, problems)
		}
	}
}

func TestAnotherRowIsNotDestroyedForAQuotedOne(t *testing.T) {
	p := newProject(t, `<ul><li>Moss <button onclick="fetch('/did/moss')">Remove</button></ul>`)
	if step := p.fail(model(click(`"Remove"`)), `Get rid of the "Fern" entry`); p.deeds() != "" || len(step.Heals) != 1 {
		t.Errorf("the app saw %q; heals: %+v", p.deeds(), step.Heals)
	}
	p.pass(model(click(`"Remove"`)), `Get rid of the "Moss" entry`)
}
