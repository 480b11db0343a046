package cli

import (
	"os"
	"strings"
	"testing"
)

func TestHealAppliesAProposalFromCIAndUndoesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, text := range map[string]string{
		"openqa.yaml": "{}\n",
		"a.lock.yaml": "version: 1\nsources: {a.spec.yaml: {T: [{step: Log in, plan: [{op: click, target: {name: Sign in}}]}]}}\n",
		"ci.json": `[{"id": "k3xq", "file": "a.spec.yaml", "line": 4, "test": "T", "step": "Log in", "outcome": "proposed",
			"confidence": 0.91, "by": "matcher", "original": "button Sign in", "replacement": "button Enter",
			"before": [{"op": "click", "target": {"name": "Sign in"}}], "after": [{"op": "click", "target": {"name": "Enter"}}]}]`,
	} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args         string
		code         int
		prints, lock string
	}{
		{"heal", exitOK, "0 healed, 0 proposed", "Sign in"},
		{"heal --json", exitOK, "[]", "Sign in"},
		{"heal --from ci.json", exitOK, "k3xq  proposed  confidence 0.91 (matcher)  a.spec.yaml:4\n  step:   Log in\n  before: button Sign in\n  after:  button Enter", "Sign in"},
		{"heal --from openqa.yaml", exitUsage, "is neither", "Sign in"},
		{"heal apply", exitUsage, "say which", "Sign in"},
		{"heal apply k3", exitUsage, "no heal has the id", "Sign in"},
		{"heal apply --all --from ci.json", exitOK, "k3xq applied in a.lock.yaml", "Enter"},
		{"heal apply k3", exitOK, "applied already", "Enter"},
		{"heal list", exitOK, "1 healed", "Enter"},
		{"heal undo k3", exitOK, "k3xq undone", "Sign in"},
	} {
		var out strings.Builder
		code := Main(strings.Fields("openqa "+c.args), strings.NewReader(""), &out, &out)
		lock, _ := os.ReadFile("a.lock.yaml")
		if code != c.code || !strings.Contains(out.String(), c.prints) || !strings.Contains(string(lock), "name: "+c.lock) {
			t.Fatalf("%s: exit code %d\n%s\n%s", c.args, code, &out, lock)
		}
	}
}
