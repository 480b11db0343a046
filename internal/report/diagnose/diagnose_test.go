package diagnose

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

const origin = "http://localhost:3000"

var (
	click = plan.Plan{{Kind: plan.Click}}
	check = plan.Plan{{Kind: plan.CheckText, Value: "x"}}
)

func clicked(problems ...results.Problem) results.Step {
	return results.Step{Status: results.Passed, Plan: click, Problems: problems, URL: origin + "/before"}
}

func failing(text string, p plan.Plan, err fault.Error) results.Step {
	return results.Step{Line: 7, Text: text, Status: results.Failed, Plan: p, Failure: &err, URL: origin + "/page"}
}

func falseCheck(expected, actual string) results.Step {
	return failing(`Verify the page shows "`+expected+`"`, check,
		fault.Error{Reason: fault.CheckFailed, Message: "the check is false", Expected: `the page shows "` + expected + `"`, Actual: `"` + actual + `"`,
			Wanted: []string{expected}, Seen: []string{actual}})
}

func request(method, path string, status int) results.Problem {
	return results.Problem{Kind: testconfig.FailedRequests, Method: method, URL: origin + path, Status: status}
}

func failed(steps ...results.Step) results.Test {
	return results.Test{File: "tests/a.spec.yaml", Line: 3, Name: "Buys", Package: "generated", Status: results.Failed, Steps: steps}
}

func explained(tests ...results.Test) *results.Run {
	run := &results.Run{BaseURL: origin, Tests: tests}
	Explain(run)
	return run
}

func TestRules(t *testing.T) {
	thrown := results.Problem{Kind: testconfig.PageErrors, Message: "TypeError: x is null\n at a.js:1"}
	missing := falseCheck("Thanks", "Oops")
	lost := failing(`Click "Log in"`, click, fault.Error{Reason: fault.TargetLost, Message: `"Log in" was not found`, Wanted: []string{"Log in"}, Seen: []string{"Login"}})
	another := failing(`Click "Sign in"`, click, fault.Error{Reason: fault.TargetLost, Message: `"Sign in" was not found`, Wanted: []string{"Sign in"}, Seen: []string{"Sign up"}})
	proposed := failing("Sign in", click, fault.Error{Reason: fault.TargetLost, Message: "not found"})
	proposed.Heals = []results.Heal{{Outcome: results.Proposed, Original: "A", Replacement: "B"}}
	absence, fromData, judged := falseCheck("Error", "Errors"), falseCheck("Ferns", "Fern"), failing("Looks right", nil, fault.Error{Reason: fault.ToolFailed})
	absence.Plan, fromData.Plan, judged.Via = plan.Plan{{Kind: plan.CheckText, Not: true}}, plan.Plan{{Kind: plan.CheckText, Value: "{{plant}}"}}, results.ViaJudge
	unbuilt := failed()
	unbuilt.Error, unbuilt.Unfinished = "undefined: x", results.NotBuilt
	with := func(reason fault.Reason, message string) results.Test {
		return failed(failing(`Click the "Add" button`, click, fault.Error{Reason: reason, Message: message, Actual: "<div>"}))
	}

	for name, c := range map[string]struct {
		test                results.Test
		blame, summary, fix string
	}{
		"server down":   {failed(failing("Go to /a", click, fault.Error{Reason: fault.Unreachable, Message: "net::ERR_CONNECTION_REFUSED", URL: "http://localhost:9/a"})), Environment, "nothing answers at http://localhost:9", "  url: http://localhost:9"},
		"certificate":   {with(fault.Unreachable, "net::ERR_CERT_AUTHORITY_INVALID"), Environment, "certificate of " + origin, "ignoreHTTPSErrors: true"},
		"500":           {failed(clicked(thrown, request("POST", "/pay?x=1", 500)), missing), App, "POST /pay returned 500", "--pause-on-failure"},
		"500 to a GET":  {failed(clicked(request("GET", "/a?b=1&c", 503)), missing), App, "GET /a returned 503", "\ncurl -gi --url '" + origin + "/a?b=1&c'"},
		"500 long ago":  {failed(clicked(request("GET", "/old", 500)), clicked(), missing), App, `A check failed: expected that the page shows "Thanks"; found: "Oops"`, ""},
		"script":        {failed(clicked(thrown), missing), App, "threw: TypeError: x is null", ""},
		"dead link":     {failed(clicked(request("GET", "/page", 404)), missing), App, "GET /page returned 404", "mend the link"},
		"missing icon":  {failed(clicked(request("GET", "/icon.png", 404)), missing), App, "A check failed", ""},
		"logged out":    {failed(clicked(request("GET", "/api", 401)), missing), Unclear, "returned 401", "logged in"},
		"unused mock":   {failed(failing("mock: /a", plan.Plan{{Kind: plan.Mock}}, fault.Error{Reason: fault.CheckFailed})), Unclear, "A mock did not fit", "misnames it"},
		"wording":       {failed(falseCheck("Order placed", "Orders placed!")), Unclear, "differs by 2 characters", "a.spec.yaml:7 to:\n- Verify the page shows \"Orders placed!\""},
		"renamed":       {failed(lost), Test, "“Log in”, but the page has “Login”", "\n- Click \"Login\""},
		"another word":  {failed(another), Unclear, "“Sign in”, but the page has “Sign up”", "If the page's wording is right"},
		"negated":       {failed(falseCheck("Order was placed", "Order was not placed")), App, "A check failed", "\nopenqa run"},
		"opposite":      {failed(falseCheck("Code is valid", "Code is invalid")), App, "A check failed", "\nopenqa run"},
		"inner quotes":  {failed(falseCheck("2 plants", `1 plants like "fern"`)), App, `“1 plants like "fern"”`, ""},
		"from data":     {failed(fromData), Unclear, "differs by 1 character:", "or its data"},
		"number":        {failed(falseCheck("$24.00", "Total: $12.00")), App, "A value is wrong", "\nopenqa run tests/a.spec.yaml:3 --headed"},
		"absence":       {failed(absence), App, "A check failed", ""},
		"proposed heal": {failed(proposed), Test, "A now seems to be B", "--frozen=false"},
		"ambiguous":     {with(fault.Ambiguous, "matches 5"), Test, "ambiguous", "\n- Click the first \"Add\" button"},
		"covered":       {with(fault.Covered, "covered"), App, "covered", ""},
		"timeout":       {with(fault.TimedOut, ""), Unclear, "ran out of time", "\nslow: true"},
		"crash":         {with(fault.Crashed, "gone"), Environment, "crashed", "--workers 1"},
		"judge":         {failed(judged), Unclear, "A model judged", "model-judged"},
		"unverified":    {failed(results.Step{Status: results.Skipped, Unverified: "no model"}), Test, "no model", "--frozen=false"},
		"build":         {unbuilt, Test, "did not build", "go vet ./generated"},
		"no reason":     {failed(), Unclear, "gave no reason", "--verbose"},
	} {
		got := explained(c.test).Tests[0].Cause
		if got.Blame != c.blame || !strings.Contains(got.Summary, c.summary) || !strings.Contains(got.Fix, c.fix) || !strings.HasPrefix(got.Fix, "# ") {
			t.Errorf("%s: got %+v", name, *got)
		}
	}
}

func TestAProblemThatPassingTestsShareIsNoCause(t *testing.T) {
	noise := clicked(request("GET", "/analytics", 500))
	run := explained(failed(noise, falseCheck("Thanks", "Oops")), results.Test{Status: results.Passed, Steps: []results.Step{noise}})
	if got := run.Tests[0].Cause.Summary; strings.Contains(got, "500") || run.Tests[1].Cause != nil {
		t.Errorf("got %q and %v", got, run.Tests[1].Cause)
	}
}

func TestGroups(t *testing.T) {
	flaky := results.Test{Status: results.Flaky, Earlier: []results.Attempt{{Steps: []results.Step{clicked(request("GET", "/orders/3", 500)), falseCheck("c", "zzz")}}}}
	run := explained(
		flaky,
		failed(falseCheck("Thanks", "Oops")),
		failed(clicked(request("GET", "/orders/1", 500)), falseCheck("a", "xxx")),
		failed(clicked(request("GET", "/orders/22", 500)), falseCheck("b", "yyy")),
		failed(falseCheck("Welcome", "Oops")),
	)
	var got [][]int
	for _, g := range Groups(run) {
		got = append(got, g.Tests)
	}
	if fmt.Sprint(got) != "[[2 3 0] [1] [4]]" {
		t.Errorf("got %v", got)
	}
}

func TestFixesKeepPageTextAsText(t *testing.T) {
	const want, got = "Order confirmed for you", "Order: #confirmed for 'you'"
	fix := explained(failed(falseCheck(want, got))).Tests[0].Cause.Fix
	var steps []string
	if err := yaml.Unmarshal([]byte(fix), &steps); err != nil || len(steps) != 1 || steps[0] != `Verify the page shows "`+got+`"` {
		t.Errorf("%s\nreads as %q, %v", fix, steps, err)
	}

	if runtime.GOOS == "windows" {
		return // the commands are for a POSIX shell
	}
	test := failed(failing("x", click, fault.Error{Reason: fault.Invalid, Hint: "one\necho two"}))
	test.File, test.Name = "my tests/a.spec.yaml", "it's $(echo 1) `echo 2` (a+b)\nnext"
	fix = explained(test, test).Tests[0].Cause.Fix
	out, err := exec.CommandContext(t.Context(), "sh", "-c", "openqa() { printf '%s\\n' \"$@\"; }\n"+fix).CombinedOutput()
	args := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(args) != 4 || args[1] != test.File || !regexp.MustCompile(args[3]).MatchString(test.Name) {
		t.Errorf("%s\nran as %q, %v", fix, args, err)
	}
}

func TestConsultAsksOnceForEachCause(t *testing.T) {
	down := failed(failing("Go to /", click, fault.Error{Reason: fault.Unreachable, Message: "ERR_CONNECTION_REFUSED"}))
	huge := failed(falseCheck("Welcome", strings.Repeat("page ", 50_000)))
	run := explained(failed(falseCheck("Thanks", "Oops")), failed(falseCheck("Thanks", "Oops")), huge, down)
	p := modeltest.New(modeltest.Submit(opinion{Test, "It is early.", "Wait."}), modeltest.Submit(opinion{Blame: "gremlins"}, opinion{App, "Second try.", ""}))
	if err := Consult(t.Context(), p, run); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range run.Tests {
		got = append(got, test.Cause.Blame+"|"+test.Cause.Opinion)
	}
	const first = "app|The test is at fault. It is early. Wait."
	if want := []string{first, first, "app|", "environment|"}; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if requests := p.Requests(); len(requests) != 2 || run.ModelCalls != 2 || len(requests[1].Prompt) > 4000 {
		t.Errorf("%d prompts and %d calls", len(requests), run.ModelCalls)
	}
}

func TestConsultIsBounded(t *testing.T) {
	var tests []results.Test
	for i := range maxOpinions + 5 {
		tests = append(tests, failed(falseCheck(strings.Repeat("a", i+1), "Oops")))
	}
	run := explained(tests...)
	if n := len(Unasked(run)); n != maxOpinions {
		t.Errorf("would ask %d times", n)
	}
	p := modeltest.New(func(turn *modeltest.Turn) { turn.Fail(errors.New("bad key")) })
	if err := Consult(t.Context(), p, run); err == nil || len(p.Requests()) != 1 {
		t.Errorf("a broken provider was asked %d times: %v", len(p.Requests()), err)
	}
}
