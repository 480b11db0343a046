package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

func TestReportMergesShardsAndPrintsInsights(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GITHUB_STEP_SUMMARY", "")
	t.Setenv("BROWSER", "no-such-browser")
	const shard = `{"version": 1, "id": "r%[1]d", "started": "2026-01-0%[1]dT00:00:00Z", "shard": "%[1]d/2",
		"tests": [{"file": "a.spec.yaml", "name": "Test \u001b[2J%[1]d", "status": "passed", "durationMs": %[1]d000}]}`
	for file, text := range map[string]string{"openqa.yaml": "{}\n", "all/1/latest.json": fmt.Sprintf(shard, 1), "all/2/latest.json": fmt.Sprintf(shard, 2)} {
		if err := atomicfile.Write(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		code   int
		prints string
	}{
		{"", exitUsage, "run the tests first"},
		{"--insights", exitUsage, "no run has been recorded"},
		{"all", exitUsage, "only with --merge"},
		{"--merge", exitUsage, "needs the shards'"},
		{"--merge nowhere", exitUsage, "nowhere"},
		{"--merge all/2", exitFailed, "shard 1/2 is missing"},
		{"--merge all", exitOK, "2 tests passed"},
		{"--merge .", exitOK, "2 tests passed"},
		{"--open", exitOK, "latest.html yourself"},
		{"--insights", exitOK, "Pass rate over the last 2 runs"},
		{"--insights", exitOK, "2.0s  2.0s     a.spec.yaml: Test \uFFFD[2J2"},
		{"--insights --json --last 1", exitOK, `"flakiest":[]`},
		{"--insights --last 0", exitUsage, "1 or more"},
	} {
		var out strings.Builder
		code := Main(strings.Fields("openqa report "+c.args), strings.NewReader(""), &out, &out)
		if code != c.code || !strings.Contains(out.String(), c.prints) {
			t.Errorf("report %s: exit code %d\n%s", c.args, code, &out)
		}
	}
}
