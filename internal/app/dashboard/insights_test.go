package dashboard

import (
	"strings"
	"testing"
)

func TestHealsAreReviewed(t *testing.T) {
	r := newRig(t, map[string]string{
		"a.lock.yaml": "version: 1\nsources: {a.spec.yaml: {T: [{step: Log in, plan: [{op: click, target: {name: Sign in}}]}]}}\n",
		"reports/healing_stats.json": `[{"id": "no", "outcome": "refused"},
			{"id": "yes", "file": "a.spec.yaml", "test": "T", "step": "Log in", "outcome": "proposed",
			"before": [{"op": "click", "target": {"name": "Sign in"}}], "after": [{"op": "click", "target": {"name": "Enter"}}]}]`,
	})
	r.expect("GET /api/heals", "", 200, `"outcome":"proposed"`)
	r.expect("POST /api/heals/no/apply", "", 409, "refused")
	r.expect("POST /api/heals/other/apply", "", 404)
	for _, c := range []struct{ verb, outcome, recorded string }{
		{"undo", "reverted", "Sign in"}, {"apply", "healed", "Enter"}, {"apply", "healed", "Enter"}, {"undo", "reverted", "Sign in"},
	} {
		r.expect("POST /api/heals/yes/"+c.verb, "", 200, `"outcome":"`+c.outcome+`"`)
		if lock := r.read("a.lock.yaml"); !strings.Contains(lock, "name: "+c.recorded) {
			t.Errorf("after %s:\n%s", c.verb, lock)
		}
	}
}

func TestDismissingNeverTakesAHealOutAndNeverSticks(t *testing.T) {
	proposal := func(id, step string) string {
		return `{"id": "` + id + `", "file": "tests/a.spec.yaml", "test": "T", "step": "` + step + `", "outcome": "proposed",
			"before": [{"op": "click", "target": {"name": "Sign in"}}], "after": [{"op": "click", "target": {"name": "Enter"}}]}`
	}
	r := newRig(t, map[string]string{
		"tests/a.lock.yaml":          "version: 1\nsources: {a.spec.yaml: {T: [{step: Log in, plan: [{op: click, target: {name: Sign in}}]}]}}\n",
		"reports/healing_stats.json": "[" + strings.Join([]string{proposal("row1", "Log in"), proposal("row2", "Log in"), proposal("row3", "Log in"), proposal("gone", "Old")}, ",") + "]",
	})
	if list := r.expect("GET /api/heals", "", 200, `"inUse":0`).body; strings.Count(list, `"proposed"`) != 1 {
		t.Errorf("three rows and a step that is gone make one proposal: %s", list)
	}
	r.expect("POST /api/heals/row1/apply", "", 200)
	for _, dismissal := range []string{"row2/dismiss", "row3/undo", "gone/undo", "gone/dismiss"} {
		list := r.expect("POST /api/heals/"+dismissal, "", 200, `"inUse":1`).body
		if strings.Count(list, `"healed"`) != 1 || strings.Contains(list, `"proposed"`) || !strings.Contains(r.read("tests/a.lock.yaml"), "name: Enter") {
			t.Errorf("after %s: %s\n%s", dismissal, list, r.read("tests/a.lock.yaml"))
		}
	}
}
