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
