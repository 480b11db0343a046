package live

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/run/recording"
)

const addFern = `Click the "Add" button in the "Fern" row`

func TestOnlyStepsThatPassAreSaved(t *testing.T) {
	r := newRig(t, nil)
	r.open(Passed, Options{Target: r.url + "/plants"})
	r.ask(Request{Command: Save, Text: "basket"}, Invalid, "nothing to save")
	r.ask(Request{Command: Step, Text: addFern}, Passed, `plan: click the "Add" button in the "Fern" row`)
	r.ask(Request{Command: Step, Text: "Make it nice"}, Failed, "look lists the targets")
	r.ask(Request{Command: Step, Text: `I do not see "{{plant}}"`}, Invalid)
	r.ask(Request{Command: Save, Text: r.path("tests/basket.yaml")}, Invalid, "basket.spec.yaml")
	r.ask(Request{Command: Save, Text: r.path("../basket.spec.yaml")}, Invalid, "outside the project")
	if saved := r.ask(Request{Command: Save, Text: "basket"}, Passed, "no check"); !saved.NoChecks {
		t.Error("NoChecks is not set")
	}
	r.write("tests/late.shared.yaml", "groups:\n  add aloe:\n    steps: ['Click the \"Add\" button in the \"Aloe\" row']\n")
	r.pass("do: add aloe")
	r.ask(Request{Command: Undo}, Passed, "replayed 1 step")
	r.pass(`"Basket 1" is visible`)
	r.ask(Request{Command: Save}, Passed)
	want := "url: /plants\ntests:\n  - name: Basket\n    steps:\n      - " + addFern + "\n      - '\"Basket 1\" is visible'\n"
	if diff := cmp.Diff(want, r.read("tests/basket.spec.yaml")); diff != "" || !strings.Contains(r.read("tests/basket.lock.yaml"), "row: Fern") {
		t.Errorf("%s\nthe lock file:\n%s", diff, r.read("tests/basket.lock.yaml"))
	}
	r.replayFrozen("tests/basket.spec.yaml")

	scratch := r.settings.ReportDir
	r.pass("Reload the page")
	r.expect(r.Close(), Passed, "not saved", "Reload the page")
	if _, err := os.Stat(scratch); err == nil {
		t.Error("the session left its folder")
	}
}

func TestSaveGoesToTheStartOnlyIfAStepNeedsIt(t *testing.T) {
	r := newRig(t, map[string]string{"tests/a.spec.yaml": "tests:\n  - name: A\n    steps: [Go to /]\n"})
	r.open(Passed, Options{Target: r.url + "/plants"})
	r.pass("Go to /login", `I see "Username"`)
	if r.ask(Request{Command: Save, Text: r.path("tests/a.spec.yaml")}, Passed); strings.Contains(r.read("tests/a.spec.yaml"), "/plants") {
		t.Error(r.read("tests/a.spec.yaml"))
	}
}

func TestLookLeavesOutWhatItCanOnlyCount(t *testing.T) {
	r := newRig(t, nil)
	page := `<a href=/>Home</a><input type=file class=hidden-input style="visibility:hidden;width:0;height:0"><input type=file aria-label=Photo>` +
		strings.Repeat(`<a href=/ style="display:inline-block;width:9px;height:9px"></a>`, 9)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) }))
	defer app.Close()
	r.open(Passed, Options{Target: app.URL})
	if seen := r.ask(Request{Command: Look}, Passed, `"Home"`, `"Photo"`).String(); strings.Contains(seen, "th link") || strings.Contains(seen, "hidden-input") {
		t.Error(seen)
	}
}

func TestStepsThatFailFromAFreshStartAreNotSaved(t *testing.T) {
	r := newRig(t, nil)
	r.vars["OPENQA_WAIT"] = "1s"
	var visits atomic.Int32
	once := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" && visits.Add(1) == 1 {
			_, _ = w.Write([]byte("<p>First visit"))
		}
	}))
	defer once.Close()
	r.open(Passed, Options{Target: once.URL})
	r.pass(`I see "First visit"`)
	if r.ask(Request{Command: Save, Text: "once"}, Failed, "Nothing was saved"); r.read("tests/once.spec.yaml") != "" {
		t.Error("the spec was written")
	}
	if r.ask(Request{Command: Save, Text: "once", Force: true}, Failed, "though it fails"); r.read("tests/once.spec.yaml") == "" {
		t.Error("force wrote nothing")
	}
}

const account = `# Accounts
fixtures:
  ada:
    setup:
      - Go to /login
      - Fill "Username" with "ada"
      - Fill "Password" with "{{env.APP_PASSWORD}}"
      - Click the "Log in" button
groups:
  fill up:
    steps: [Go to /plants, 'Click the "Add" button in the "Fern" row']
hooks:
  beforeEach: [I see "Welcome back"]
tests:
  - name: Buys
    use: [ada]
    steps:
      - do: fill up
      # to the basket
      - Click "Trolley" # its old name
      - I see "Your basket"

  - name: Has Go
    steps:
      - go: t.Log("x")
`

func TestMendsTheTestThatWasOpened(t *testing.T) {
	r := newRig(t, map[string]string{"tests/account.spec.yaml": account})
	r.vars["APP_PASSWORD"] = "monstera-42"
	file := r.path("tests/account.spec.yaml")
	r.expect(r.open(Invalid, Options{Target: file + ":5"}), Invalid, "in no test", "15, 23")
	r.expect(r.open(Invalid, Options{Target: file + ":25"}), Invalid, "inline Go")
	r.expect(r.open(Passed, Options{Target: file + ":20"}), Passed, "Ran 2 steps", `Click "Trolley"`)
	r.pass(`I see "Log out"`, `Click the "Basket" link`)

	r.write("tests/account.spec.yaml", "# Edited meanwhile\n"+account)
	r.ask(Request{Command: Save, Replace: true}, Passed)
	want := "# Edited meanwhile\n" + strings.Replace(account, `Click "Trolley" # its old name`, "I see \"Log out\"\n      - Click the \"Basket\" link", 1)
	if diff := cmp.Diff(want, r.read("tests/account.spec.yaml")); diff != "" {
		t.Error(diff)
	}

	r.pass(`I see "Fern"`)
	r.write("tests/account.spec.yaml", account)
	r.ask(Request{Command: Save}, Invalid, "has changed")
	r.ask(Request{Command: Save, Name: "Sees a fern"}, Passed)
}

func TestOpensWhereTheTestFails(t *testing.T) {
	r := newRig(t, map[string]string{"tests/a.spec.yaml": "tests:\n- name: A\n  steps:\n  - Go to /care\n  - Wave\n  - I see \"Photo\"\n"})
	if answer := r.open(Failed, Options{Target: r.path("tests/a.spec.yaml")}); answer.Line != 5 {
		t.Errorf("it stands at line %d", answer.Line)
	}
	r.pass(`The URL is "/care"`)
	r.ask(Request{Command: Save}, Failed, "a later step fails", "line 6")
	r.ask(Request{Command: Save, Replace: true}, Passed)
	r.replayFrozen("tests/a.spec.yaml")
}

func TestSaveKeepsWhatAModelWorkedOut(t *testing.T) {
	r := newRig(t, nil)
	r.open(Passed, Options{Target: "/plants"})
	const step = "Put a fern in the basket"
	target := &plan.Target{Role: "button", Name: "Add", In: &plan.Target{Role: "row", Name: "Fern"}}
	worked := recording.Entry{By: recording.ByAgent, Plan: plan.Plan{{Kind: plan.Click, Target: target}}}
	answer, err := r.play(t.Context(), kept{text: step, learned: []recording.Entry{worked}})
	must(t, err)
	r.expect(answer, Passed)
	r.pass(`I see "Basket 1"`, "Reload the page")
	r.ask(Request{Command: Undo}, Passed)
	r.ask(Request{Command: Save, Text: "free"}, Passed)
	r.replayFrozen("tests/free.spec.yaml")
}

func targets(a Answer) (list []string) {
	for _, e := range a.Elements {
		list = append(list, e.Target)
	}
	return list
}

func TestLook(t *testing.T) {
	r := newRig(t, nil)
	r.open(Passed, Options{Target: "/widgets"})
	seen := targets(r.ask(Request{Command: Look}, Passed))
	for _, want := range []string{`the "Water" checkbox`, `the 'Say "hi" \{{twice}}' button`, `the "Pay" button in the "Card" frame`} {
		if !slices.Contains(seen, want) {
			t.Errorf("%s is not among %q", want, seen)
		}
	}
	for _, target := range seen {
		r.pass("Hover over " + target)
	}
	box, err := r.test.Executor().Page().FrameLocator("iframe").Locator("input").BoundingBox()
	must(t, err)
	if picked, err := r.Pick(t.Context(), inspect.Point{X: box.X + 2, Y: box.Y + 2}); err != nil || picked.Target != `the "Card number" field in the "Card" frame` {
		t.Errorf("picked %q, %v", picked.Target, err)
	}
	r.pass(`Click "Rename"`)
	r.ask(Request{Command: Look}, Passed, `dialog "Which name?" is open`)
	r.pass("Dismiss the dialog", "Go to /plants/fern", `Click "Delivery details"`)
	if modal := r.ask(Request{Command: Look}, Passed, `the "Close" button`, "takes 3 days").String(); strings.Contains(modal, "basket") || strings.Contains(modal, "in stock") {
		t.Errorf("what the dialog shuts out is listed:\n%s", modal)
	}
	if missed := r.ask(Request{Command: Step, Text: `Click the "Add to bag" button`}, Failed, `"Close"`).String(); strings.Contains(missed, "Add to basket") {
		t.Errorf("what the dialog shuts out is offered:\n%s", missed)
	}
	r.pass("Go to /orders")

	if long := r.ask(Request{Command: Look}, Passed, `the "Export" button`, "more"); len(long.String()) > 2000 {
		t.Errorf("a long page gave:\n%s", long)
	}
	found := targets(r.ask(Request{Command: Look, Text: "order 417"}, Passed))
	if want := []string{`the "Ship" button in the "Order 417" row`}; !slices.Equal(found, want) {
		t.Errorf("found %q", found)
	}
}

func TestAModelIsHeldToTheApp(t *testing.T) {
	r := newRig(t, nil)
	r.vars["APP_PASSWORD"], r.vars["OTHER_TOKEN"] = "monstera-42", "dummy-token-1"
	var reached atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer elsewhere.Close()
	for _, target := range []string{elsewhere.URL, "file://" + r.path("openqa.yaml")} {
		r.expect(r.open(Invalid, Options{Target: target, ForModel: true}), Invalid, "outside the app")
	}
	r.open(Passed, Options{Target: "/leave?to=" + elsewhere.URL, ForModel: true})
	r.ask(Request{Command: Step, Text: `Click "Partner"`}, Failed, "outside the app")
	r.ask(Request{Command: Step, Text: `Go to "` + elsewhere.URL + `/{{env.APP_PASSWORD}}"`}, Failed, "may not open")
	r.pass("Go to /login")
	for _, step := range []string{
		`Fill "Username" with "{{env.OTHER_TOKEN}}"`, `- "Fill 'Username' with '\x7b{env.OTHER_TOKEN}}'"`,
		`Upload ".env"`, `action: Upload "../leaf.png"`, `tool: api`,
	} {
		r.ask(Request{Command: Step, Text: step}, Invalid)
	}
	r.pass(`Fill "Username" with "{{env.APP_PASSWORD}}"`, `Fill "Password" with "monstera-42"`)
	all := r.ask(Request{Command: Look}, Passed).String() + strings.Join(r.texts(), "\n")
	if strings.Contains(all, "monstera-42") || reached.Load() {
		t.Errorf("the other site was reached: %t\n%s", reached.Load(), all)
	}
}
