package secret_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func TestWhichVariablesAreSecret(t *testing.T) {
	s := &settings.Settings{TestsDir: t.TempDir(), Vars: map[string]string{}, Env: []settings.Variable{
		{Name: "PLAN_KEY", Public: true}, {Name: "DOOR", Secret: true}, {Name: "REGION"},
	}}
	const spec = `url: "{{env.SHOP}}"
steps: ["{{env.CARD}} {{env.PLAN_KEY}} {{env.PAGE}} {{env.DEBUG}} {{env.API}} {{env.HOOK}} {{env.ROLE}} {{env.WHO}}", I see "editor"]`
	if err := os.WriteFile(filepath.Join(s.TestsDir, "a.spec.yaml"), []byte(spec), 0o600); err != nil {
		t.Fatal(err)
	}
	cases := []struct {
		name, value       string
		reported, replays bool // hidden in a report, and in a lock file
	}{
		{"CARD", "4111 1111 1111 1111", true, true},
		{"HOOK", "https://hooks.example.test/T0/B1/xyz", true, true},
		{"REGION", "eu-central-9", true, true},
		{"DOOR", "42", true, true},
		{"DB_PASS", "used by no spec", true, true},
		{"APP_PWD", "nor is this", true, true},
		{"APP_PIN", "4821", true, true},
		{"WHO", "admin", true, false},
		{"PLAN_KEY", "gold-yearly", false, false},
		{"PAGE", "1", false, false},
		{"DEBUG", "true", false, false},
		{"SHOP", "http://localhost:3000/shop", false, false},
		{"API", "http://localhost:4000", false, false},
		{"ROLE", "editor", false, false},
		{"PWD", "/home/ada/shop", false, false},
		{"LATE", "looked-up-by-go", false, false},
	}
	for _, c := range cases {
		s.Vars[c.name] = c.value
	}
	r := secret.Of(s)
	for _, c := range cases {
		if reported, replays := r.In(c.value), r.Replayable("").In(c.value); reported != c.reported || replays != c.replays {
			t.Errorf("%s is hidden in reports: %t, in lock files: %t", c.name, reported, replays)
		}
	}
	const page = "1 administrator, Admin, badminton"
	if got := r.Text(page); got != page {
		t.Errorf("short values took innocent text: %s", got)
	}
	test := r.Fork()
	if value, _ := test.Lookup("LATE"); !test.In(value) || r.In(value) {
		t.Error("a variable that a test looks up must become that test's secret")
	}
}
