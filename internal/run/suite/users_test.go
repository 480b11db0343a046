package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// script returns a step for each line; one that starts with @ switches user.
func script(lines ...string) (steps []Step) {
	for i, line := range lines {
		if user, ok := strings.CutPrefix(line, "@"); ok {
			steps = append(steps, Step{Line: i + 1, As: user})
		} else {
			steps = append(steps, Step{Line: i + 1, Text: line})
		}
	}
	return steps
}

func TestUsersHaveBrowsersOfTheirOwn(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers, w.settings.Trace, w.settings.Config.Wait = 1, true, 500*time.Millisecond
	whoAmI := []Step{code(9, func(t testing.TB, page playwright.Page) {
		cookie, _ := page.Evaluate("document.cookie")
		w.note(fmt.Sprint("leaves ", cookie))
	})}
	users := []User{{Name: "bob", Use: []string{"bob"}}, {Name: "eve"}}
	tests := w.run(Spec{
		Fixtures: []Fixture{
			{Name: "ann", Setup: script("Go to /login?user=ann"), Teardown: whoAmI},
			{Name: "bob", Setup: script("Go to /login?user=bob"), Teardown: whoAmI},
		},
		Tests: []Test{
			{Name: "apart", Use: []string{"ann"}, Users: users, Steps: script(
				"@bob", "Go to /", `Remember the text of "h1" as greeting`, "@eve", `I see "Hello nobody"`,
				"@me", "Go to /", `I do not see "{{greeting}}"`, "@bob", `I see "{{greeting}}"`)},
			{Name: "mixed up", Use: []string{"ann"}, Users: users, Steps: script("@bob", `I see "Hello ann"`, "@eve", "Reload")},
		},
	})
	w.want(tests["apart"], results.Passed, "")
	w.want(tests["mixed up"], results.Failed, "a.spec.yaml:2: as bob: ")
	once := []string{"login ann", "login bob", "leaves user=bob", "leaves user=ann"}
	w.wantDiary(append(once, once...)...)

	failed, got := tests["mixed up"], ""
	for _, step := range failed.Steps {
		got += fmt.Sprintf("%s:%s ", step.User, step.Status)
	}
	if want := ":passed bob:passed bob:passed bob:failed eve:skipped eve:skipped bob:passed :passed "; got != want {
		t.Errorf("the steps are %s\nwant          %s", got, want)
	}
	if len(failed.Others) != 1 || failed.Others[0].User != "" || filepath.Dir(failed.Trace) != filepath.Dir(failed.Steps[3].Screenshot) {
		t.Errorf("the trace %s is not that of bob; the others are %v", failed.Trace, failed.Others)
	}
}

func TestASwitchWaitsAndLoginsAreNotShared(t *testing.T) {
	w := newWorld(t)
	member := Fixture{Name: "member", Reuse: true, Setup: script("Go to /login?user={{unique}}")}
	tests := w.run(Spec{Fixtures: []Fixture{member}, Tests: []Test{
		{Name: "two members", Users: []User{{Name: "ann", Use: []string{"member"}}, {Name: "bob", Use: []string{"member"}}}, Steps: script(
			"@ann", `Remember the text of "h1" as greeting`, `Fill "User" with "late"`, `Click "Sign in"`,
			"@bob", `I do not see "{{greeting}}"`, `I do not see "nobody"`, "@ann", "Reload", `I see "Hello late"`)},
	}})
	w.want(tests["two members"], results.Passed, "")
}

func TestEachTestRunsUnderEachProject(t *testing.T) {
	w := newWorld(t)
	w.settings.Config.Viewport, w.settings.Pages = testconfig.Viewport{Width: 900, Height: 600}, map[string]string{"greeting": "/hello"}
	w.settings.Projects = []settings.Project{{Name: "desktop"}, {Name: "phone", Tags: "not wide", Config: testconfig.Config{Device: "Pixel 7"}}}
	isWide := code(7, func(t testing.TB, page playwright.Page) {
		if width := page.ViewportSize().Width; width != 900 {
			t.Fatalf("it is %d wide", width)
		}
	})
	tests := w.run(Spec{BeforeAll: w.notes("before"), AfterAll: w.notes("after"), Tests: []Test{
		{Name: "types", Steps: script("Go to the greeting page", `Fill "User" with "x"`, "I am on the greeting page")},
		{Name: "is wide", Steps: []Step{isWide}},
		{Name: "needs room", Tags: []string{"wide"}, Steps: []Step{isWide}},
	}})
	for _, name := range []string{"types [desktop]", "types [phone]", "is wide [desktop]", "needs room [desktop]"} {
		w.want(tests[name], results.Passed, "")
	}
	w.want(tests["is wide [phone]"], results.Failed, "it is 412 wide")
	if len(tests) != 5 || tests["types [phone]"].Project != "phone" {
		t.Errorf("got %d tests, with the project %q", len(tests), tests["types [phone]"].Project)
	}
	w.wantDiary("before", "after", "before", "after")
	for lock, wanted := range map[string]bool{"a@desktop.lock.yaml": true, "a@phone.lock.yaml": true, "a.lock.yaml": false} {
		if _, err := os.Stat(filepath.Join(w.settings.Root, lock)); (err == nil) != wanted {
			t.Errorf("%s: wanted is %t, but: %v", lock, wanted, err)
		}
	}
}

func TestANamedPageIsCheckedAfterAnAction(t *testing.T) {
	w := newWorld(t)
	w.settings.Config.Wait, w.settings.Pages = 300*time.Millisecond, map[string]string{"checkout": "/checkout"}
	tests := w.run(Spec{Tests: []Test{
		{Name: "stays", Steps: script(`Click "Sign in"`, "I am on the checkout page")},
		{Name: "is not sent there", Steps: script(`I see "Hello"`, "@bob", "I am on the checkout page", `Click "Sign in"`, "@me", "I am on the checkout page")},
	}})
	w.want(tests["is not sent there"], results.Failed, "a.spec.yaml:6: ")
	w.want(tests["stays"], results.Failed, "/checkout")
}
