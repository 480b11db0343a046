package prove_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

const page = `<h1>Shop</h1><p id=n>0 items</p><label>Note <input></label>
<button onclick="n.textContent = parseInt(n.textContent) + 1 + ' items'">Add</button>
<button onclick="buy.hidden = false">Open</button><button id=buy hidden onclick="n.textContent = 'Bought'; undo.hidden = false">Buy</button>
<button id=undo hidden>Undo</button><a href=/pots>Pots</a><a href=/once>Claim</a>`

// Each test's name is its verdict, and then the effect of each omission.
const specText = `
fixtures:
  tidy:
    setup: [Go to /]
    teardown: [Click "Undo"]
tests:
  - name: can_fail unnoticed noticed
    steps: [Go to /, Fill "Note" with "x", Click "Add", I see "1 items"]
  - name: cannot_fail unnoticed
    steps: [Go to /, Click "Add", I see "Shop"]
  - name: cannot_fail blocked unnoticed # a lost target, and a teardown that fails, are not checks
    use: [tidy]
    steps: [Click "Open", Click "Buy", I see "Shop"]
  - name: cannot_fail unnoticed unnoticed # only the action is left out of a step that also checks
    steps: [Click "Add" and verify that "Shop" is shown, Click "Add"]
  - name: can_fail noticed (blank page)
    steps: [Go to /, I see "Shop"]
  - name: can_fail noticed (a location stays a check)
    steps: [Click "Pots", I am on "/pots"]
  - name: no_check
    steps: [Click "Add"]
  - name: unproved (fails)
    steps: [Click "Add", I see "2 items"]
  - name: unproved (passes only once)
    steps: [Click "Claim", I see "Yours"]
  - name: not_tried (skipped)
    skip: later
    steps: [Click "Add"]
  - name: not_tried (judged)
    steps: [Click "Add", judge: It looks full]
`

func run(t *testing.T, text, lock string, depth prove.Depth) prove.Tally {
	var claimed atomic.Bool
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fmt.Fprint(w, page); r.URL.Path == "/once" && !claimed.Swap(true) {
			fmt.Fprint(w, "<p>Yours")
		}
	}))
	defer app.Close()
	root := t.TempDir()
	lockFile := filepath.Join(root, "a.lock.yaml")
	if err := os.WriteFile(lockFile, []byte(lock), 0o644); err != nil {
		t.Fatal(err)
	}
	s := &settings.Settings{
		Root: root, TestsDir: root, ReportDir: filepath.Join(root, "reports"), StateDir: t.TempDir(), URL: app.URL, Headless: true, Workers: 3,
		Config: testconfig.Default().With(testconfig.Config{Wait: 2 * time.Second, Retries: new(2)}), Screenshots: "all", Vars: map[string]string{},
	}
	spec, problems := yamlspec.Parse("a.spec.yaml", []byte(text), nil)
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	tests, err := prove.Run(t.Context(), s, specfiles.Suite(spec), suite.Options{}, depth)
	if err != nil || len(tests) != len(spec.Tests) {
		t.Fatalf("%d results: %v", len(tests), err)
	}
	tally := prove.Count(tests)
	for _, e := range tally.Tests {
		got := string(e.Verdict)
		for _, o := range e.Omissions {
			got += " " + string(o.Effect)
		}
		if want, _, _ := strings.Cut(e.Name, " ("); got != want {
			t.Errorf("line %d: got %s, want %s\n%+v", e.Line, got, e.Name, e.Proof)
		}
	}
	files, _ := os.ReadDir(root)
	if now, _ := os.ReadFile(lockFile); len(files) != 1 || string(now) != lock {
		t.Errorf("the project has changed: %v\n%s", files, now)
	}
	return tally
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	if tally := run(t, specText, "version: 1\n", prove.Every); tally.OK() || tally.Gaps != 5 {
		t.Errorf("the tally is OK: %t, with %d unnoticed actions", tally.OK(), tally.Gaps)
	}
}

func TestQuickStopsAtTheFirstThatIsNoticed(t *testing.T) {
	t.Parallel()
	text := "tests:\n- name: can_fail noticed\n  steps: [Click \"Open\", Click \"Buy\", I see \"Bought\"]"
	if !run(t, text, "version: 1\n", prove.Quick).OK() {
		t.Error("the tally is not OK")
	}
}

// Were the first "Carry on" taken out of the test, the second would replay the first's recording.
func TestOccurrencesKeepTheirRecordings(t *testing.T) {
	t.Parallel()
	const name = "can_fail unnoticed noticed"
	entry := "      - {step: Carry on, by: agent, plan: [{op: click, target: {role: button, name: %s}}]%s}\n"
	lock := "version: 1\nsources:\n  a.spec.yaml:\n    " + name + ":\n" + fmt.Sprintf(entry, "Open", "") + fmt.Sprintf(entry, "Add", ", occurrence: 1")
	run(t, "tests:\n- name: "+name+"\n  steps: [Carry on, Carry on, I see \"1 items\"]", lock, prove.Every)
}
