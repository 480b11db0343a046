package launch

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// said turns lines of "action test output" into what `go test -json` prints for
// the package m/p, where the test "-" is the package. It writes them in small pieces.
func said(script string) *verdicts {
	v := newVerdicts()
	for line := range strings.Lines(strings.TrimSpace(script) + "\n") {
		words := append(strings.SplitN(strings.TrimSpace(line), " ", 3), "", "")
		e := goEvent{Action: words[0], Package: "m/p", Test: strings.TrimPrefix(words[1], "-"), Output: words[2] + "\n", ImportPath: "dep", FailedBuild: "dep"}
		data, _ := json.Marshal(e)
		_, _ = v.Write(data[:5])
		_, _ = v.Write(append(data[5:], '\n'))
	}
	return v
}

func TestReconcile(t *testing.T) {
	logged := func(name string, status results.Status, problem string) results.Test {
		return results.Test{File: "s.spec.yaml", Line: int(name[0]), Name: name, Package: "p", GoTest: "TestS/" + name, Status: status, Error: problem}
	}
	a, b := logged("a", results.Passed, ""), logged("b", results.Passed, "")
	bInA := logged("b", results.Failed, "wrong")
	bInA.GoTest = a.GoTest
	const bothPass = "pass TestS/a \n pass TestS/b \n"
	for name, c := range map[string]struct {
		logged      []results.Test
		interrupted bool
		said, want  string
	}{
		"all agree": {
			logged: []results.Test{a, b}, said: bothPass + "pass TestS \n pass -",
			want: "a passed; b passed",
		},
		"a build failure": {
			said: "build-output - # m/p \n build-output - x.go:1: undefined: hunter2 \n fail -",
			want: "a failed NOTSTARTED|the tests did not build:|x.go:1: undefined: ***; b failed NOTSTARTED|the tests did not build:|x.go:1: undefined: ***",
		},
		"a panic": {
			logged: []results.Test{a, logged("b", results.Failed, runlog.NotFinished)},
			said:   "pass TestS/a \n run TestS/b \n output TestS/a panic: boom \n fail -",
			want:   "a passed; b failed " + runlog.NotFinished + "|panic: boom",
		},
		"a race in a test that logged a pass": {
			logged: []results.Test{a, b}, said: "pass TestS/a \n output TestS/b race detected \n fail TestS/b \n fail TestS \n fail -",
			want: "a passed; b failed `go test` failed this test|race detected",
		},
		"a kill before go's verdict": {
			logged: []results.Test{a, b}, said: "pass TestS/a \n output - signal: killed \n fail -",
			want: "a passed; b failed " + runlog.NotFinished + "|signal: killed",
		},
		"a test that go passed and that never ran": {
			logged: []results.Test{a}, said: "pass TestS/a \n pass -",
			want: "a passed; b failed the manifest lists this test, but it did not run: run `openqa generate`",
		},
		"an interrupt": {
			logged: []results.Test{a}, interrupted: true, said: "pass TestS/a \n output - signal: interrupt \n fail -",
			want: "a passed; b failed NOTSTARTED",
		},
		"a spec that fails after its tests": {
			logged: []results.Test{a, b}, said: bothPass + "output TestS afterAll broke \n fail TestS \n fail -",
			want: "a passed; b passed; error TestS failed|afterAll broke",
		},
		"a package that fails after its tests": {
			logged: []results.Test{a, b}, said: bothPass + "pass TestS \n output - leak found \n fail -",
			want: "a passed; b passed; error ./p failed|leak found",
		},
		"a hand-written test that the runtime never saw": {
			logged: []results.Test{a, b}, said: bothPass + "output TestOwn/x no \n fail TestOwn/x \n fail TestOwn \n fail -",
			want: "TestOwn/x failed no; a passed; b passed",
		},
		"a hand-written test that its own code failed": {
			logged: []results.Test{a, b, {File: "p/own_test.go", Name: "TestOwn", Package: "p", GoTest: "TestOwn", Status: results.Failed, Error: "own code"}},
			said:   bothPass + "output TestOwn \x1b[31mgot 1\x1b[0m \n fail TestOwn \n fail -",
			want:   "TestOwn failed own code|got 1; a passed; b passed",
		},
		"two tests in one Go test": {
			logged: []results.Test{a, bInA}, said: "fail TestS/a \n fail TestS \n fail -",
			want: "a passed; b failed wrong",
		},
		"a flaky test that go failed": {
			logged: []results.Test{a, logged("b", results.Flaky, "")}, said: "pass TestS/a \n fail TestS/b \n fail TestS \n fail -",
			want: "a passed; b flaky; error s.spec.yaml:98: `go test` failed the flaky test \"b\", as --fail-on-flaky has it do",
		},
	} {
		t.Run(name, func(t *testing.T) {
			pkg := &goPackage{
				dir: "./p", importPath: "m/p", written: []goFunc{{file: "p/own_test.go", name: "TestOwn"}},
				expected: []results.Test{logged("a", "", ""), logged("b", "", "")},
			}
			run := &results.Run{Tests: c.logged, Interrupted: c.interrupted}
			reconcile(run, []*goPackage{pkg}, said(c.said), strings.NewReplacer("hunter2", "***").Replace)
			var lines []string
			for _, test := range run.Tests {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", test.Name, test.Status, test.Error)))
				if (test.Unfinished == results.NotBuilt) != strings.Contains(test.Error, runlog.NotBuilt) {
					t.Errorf("%s is marked %q", test.Name, test.Unfinished)
				}
			}
			for _, problem := range run.Errors {
				lines = append(lines, "error "+problem)
			}
			if got := strings.NewReplacer("\n", "|", runlog.NotStarted, "NOTSTARTED").Replace(strings.Join(lines, "; ")); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}
