package explore

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

func more(steps ...string) modeltest.Script {
	return modeltest.Submit(review{Status: statusMore, Steps: steps})
}

func done(texts ...string) modeltest.Script {
	return modeltest.Submit(review{Status: statusDone, Expect: texts})
}

func goal(name string, steps ...string) proposed {
	return proposed{Name: name, Priority: High, Steps: steps}
}

// journeysOf runs the model's part of an exploration, on the shop's first page.
func journeysOf(t *testing.T, o Options, bugs ...shop.Bug) (*Result, *spy, error) {
	t.Helper()
	app := watch(t, shop.New(shop.Options{Bugs: bugs}))
	o.URL = app.url
	x, err := newExplorer(project(t, shop.Username, shop.Password), o)
	if err != nil {
		t.Fatal(err)
	}
	defer x.close()
	if err := x.startCrawl(false, app.url).advance(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	return x.result, app, x.journeys(t.Context())
}

func TestJourneys(t *testing.T) {
	t.Parallel()
	const add = `Click "Add" in the "Fern" row`
	model := modeltest.New(
		modeltest.Submit(proposal{[]proposed{
			goal("Fills the basket", "Go to /plants", add, add, `Verify "Made up" is visible`),
			goal("Orders", "Go to /plants", add, "Go to /checkout", `Fill "Full name" with "{{unique}}"`, "Press Enter"),
			goal("Uses a coupon", `Click "Coupons"`),
		}}),
		more(`Click the "Basket" link`),
		modeltest.Submit(review{Status: statusDone, Expect: []string{"Total: $99.00"}}, review{Status: statusDone, Expect: []string{"Total: $24.00"}}),
		done("Favourites"), // in spite of the step that failed
	)
	r, app, err := journeysOf(t, Options{Provider: model, Objective: "the basket"})
	expect(t, r, err, `Fills the basket: Click the "Basket" link`, `Fills the basket: Verify "Total: $24.00" is visible`, "!Made up", "!$99",
		"Orders, short of its last step: Fill", `"Place order" looks destructive`, `bug Uses a coupon: Click "Coupons"`)
	if got := app.got("POST /checkout"); len(got) > 0 {
		t.Error("an order was placed")
	}
	if seen := model.Seen(); !strings.Contains(seen, "the basket") || strings.Contains(seen, shop.Password) {
		t.Errorf("the model saw:\n%s", seen)
	}
}

func TestJourneysThatGoWrong(t *testing.T) {
	t.Parallel()
	model := modeltest.New(
		modeltest.Submit(proposal{[]proposed{
			goal("Adds", "Go to /plants/fern", `Click "Add to basket"`), goal("Reads", "Go to /care"), goal("Wanders", "Go to /"),
		}}),
		modeltest.Submit(review{Status: statusBroken, Why: "the guide is missing"}),
		more("Go to /care", "Go to /basket", "Go to /login"),
	)
	r, app, err := journeysOf(t, Options{Provider: model, MaxDynamicSteps: new(2)}, shop.BugScriptError)
	expect(t, r, err, "bug Adds: Cannot read", "bug Reads: in the model's opinion: the guide is missing", "bug Wanders: the goal was not reached within the 2 steps")
	if len(r.Flows) > 0 || len(app.got("/basket")) == 0 || len(app.got("/login")) > 0 {
		t.Errorf("flows %v, requests %q", r.Flows, app.got(""))
	}
}

func TestMalformedAnswers(t *testing.T) {
	t.Parallel()
	care := goal("Reads", `Click the "Care" link`)
	sound := proposal{[]proposed{care, goal("Two", "Go to /plants"), goal("Three", "Go to /basket")}}
	for name, c := range map[string]struct {
		script modeltest.Script
		want   []string
	}{
		"repaired":   {modeltest.Submit(`{"flows": "many"}`, sound), []string{`Reads: Verify the "Plant care" heading is visible`, "Three: Verify"}},
		"one repair": {modeltest.Submit(`{"flows": 1}`, `{}`, sound), []string{"The model gave no flows", "!Reads"}},
		"words":      {func(turn *modeltest.Turn) { turn.Say("Here are some flows") }, []string{"The model gave no flows"}},
		"down":       {func(turn *modeltest.Turn) { turn.Fail(errors.New("overloaded")) }, []string{"overloaded"}},
		"half sound": {modeltest.Submit(proposal{[]proposed{care, goal("Vague", "Buy something nice")}}), []string{"Reads: Click", "!Vague: Buy", "still wrong"}},
	} {
		t.Run(name, func(t *testing.T) {
			r, _, err := journeysOf(t, Options{Provider: modeltest.New(c.script)})
			expect(t, r, err, c.want...)
		})
	}
}

func TestAModelsStepsAreVetted(t *testing.T) {
	t.Parallel()
	x, err := newExplorer(project(t, shop.Username, shop.Password), Options{URL: "http://127.0.0.1:1"})
	if err != nil {
		t.Fatal(err)
	}
	defer x.close()
	for step, want := range map[string]string{
		"Go to http://127.0.0.1:2/":                   "leaves the app",
		`Fill "Note" with "{{env.OTHER_KEY}}"`:        "may not use",
		`Fill "Note" with "{{env.APP_PASSWORD}}"`:     "may not use",
		`Upload "notes.txt" to "Photo"`:               "must be one action",
		`Verify "Done" is visible`:                    "no action",
		`Fill "Password" with "{{env.APP_PASSWORD}}"`: "",
	} {
		if _, err := x.actionsOf([]string{step}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", step, err, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	t.Parallel()
	app, s := watch(t, shop.New(shop.Options{})), project(t, shop.Username, shop.Password)
	r, err := Describe(t.Context(), s, "log in", Options{URL: app.url})
	expect(t, r, err, `Fill "Password" with "{{env.APP_PASSWORD}}"`, "!bug ")
	r, err = Describe(t.Context(), s, `search for ferns and expect "Cactus"`, Options{URL: app.url})
	expect(t, r, err, `bug Search for ferns and expect "Cactus": Expect "Cactus"`, "!: Go to")

	if _, err = Describe(t.Context(), s, `log in, click "Log out"`, Options{URL: app.url}); err == nil || !strings.Contains(err.Error(), "--allow-destructive") {
		t.Errorf("a destructive step: %v", err)
	}

	const vague = "get myself a cactus somehow, then expect the basket to look right"
	if _, err = Describe(t.Context(), s, vague, Options{URL: app.url}); err == nil || !strings.Contains(err.Error(), "takes a model") {
		t.Errorf("with no model: %v", err)
	}
	model := modeltest.New(more("Go to /plants", `Click "Add" in the "Cactus" row`, "Go to /basket"), done("Cactus"), done("Total: $8.50"))
	r, err = Describe(t.Context(), s, vague, Options{URL: app.url, Provider: model})
	expect(t, r, err, `Click "Add" in the "Cactus" row`, `Verify "Total: $8.50" is visible`, "!bug ")
}

func TestClauses(t *testing.T) {
	t.Parallel()
	got := clausesOf("Search for salt and pepper, then open the first result and expect its title. In the dialog, click \"A, then B\"\nI see \"a\", \"b\"; go to /v1.2")
	want := []string{"Search for salt and pepper", "open the first result", "expect its title", `In the dialog, click "A, then B"`, `I see "a", "b"`, "go to /v1.2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPageTextStaysText(t *testing.T) {
	t.Parallel()
	x := &explorer{username: "grace"}
	for text, want := range map[string]string{
		`Say "hi"`:                  `Verify 'Say "hi"' is visible`,
		`It's "on" and click "Pay"`: `Verify «It's "on" and click "Pay"» is visible`,
		"Hello {{name}}":            `Verify "Hello \{{name}}" is visible`,
		"Hello grace":               `Verify "Hello {{env.APP_USERNAME}}" is visible`,
		"Key {{env.API_KEY}}":       "",
		"Bell \a":                   "",
	} {
		got := ""
		if steps := x.checkTexts([]string{text}, 1); len(steps) > 0 {
			got = steps[0].Text
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
