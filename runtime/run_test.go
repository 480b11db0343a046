package runtime_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOutputAndResults(t *testing.T) {
	p := newProject(t)
	out := p.run(p.command("mixed", nil), false,
		"--- FAIL: TestShop/Wrong_title", `tests/shop.spec.yaml:7: The title is "Basket"`, "expected: ", "found: ",
		"TestShop/Idle: tests/shop.spec.yaml:12: warning: this test checks nothing")
	if shot := regexp.MustCompile(`screenshot: (.*)`).FindStringSubmatch(out); shot == nil {
		t.Errorf("no screenshot is named:\n%s", out)
	} else if _, err := os.Stat(shot[1]); err != nil {
		t.Error(err)
	}
	if strings.Contains(out, ".go:") || strings.Contains(out, "Adds") {
		t.Errorf("the output has noise:\n%s", out)
	}
	run := p.results("Wrong title: failed", "Later: skipped", "Idle: passed", "Adds a plant: passed")
	if got := run.Tests[3]; got.GoTest != "TestShop/Adds_a_plant" || got.Package != "." || len(got.Steps) != 2 {
		t.Errorf("got %+v", got)
	}

	p.run(p.command("mixed", []string{"OPENQA_VERBOSE=1"}, "-test.run=TestShop/Adds"), true, `tests/shop.spec.yaml:21: passed: Click "Add"`)
	p.results("Adds a plant: passed")
}

func TestFlakyIsNeverQuiet(t *testing.T) {
	p := newProject(t)
	p.run(p.command("flaky", nil), true, "flaky", "tests/shop.spec.yaml:4: toss()", "tails")
	p.run(p.command("flaky", []string{"OPENQA_FAIL_ON_FLAKY=1"}), false, "--fail-on-flaky")
	p.results("Flaky: flaky")
}

func TestStopsBeforeGoTestsDeadline(t *testing.T) {
	t.Parallel() // it mostly waits
	p := newProject(t)
	// On a slow machine the deadline may come before the browser, which is as good.
	p.run(p.command("waits", nil, "-test.timeout=15s"), false, "go test -timeout")
	if !p.results("Waits: failed", "Adds a plant: failed").Interrupted {
		t.Error("the run is not marked as interrupted")
	}
}

func TestByHand(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.run(p.command("by hand", nil), false, "--- FAIL: TestShop/fails", "user_test.go:", `I should see "Cactus"`)
	run := p.results("TestShop/fresh: passed", "TestShop/held: passed", "TestShop/provider: passed", "TestShop/fails: failed")
	if got := run.Tests[0]; got.File != "user_test.go" || len(got.Steps) != 3 || got.Steps[1].Line != got.Steps[0].Line+1 {
		t.Errorf("got %+v", got)
	}

	p.run(p.command("panics", nil), false, "boom")
	p.results("TestShop: failed")
}

func TestPlainGoTestIsOneRunAndNeverCached(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	module, err := filepath.Abs("..")
	check(t, err)
	mod, err := os.ReadFile("../go.mod")
	check(t, err)
	sum, err := os.ReadFile("../go.sum")
	check(t, err)
	const path = "github.com/openqa-go/openqa"
	own := strings.Replace(string(mod), "module "+path, "module shop", 1) + "\nrequire " + path + " v0.0.0\nreplace " + path + ` => "` + filepath.ToSlash(module) + "\"\n"
	check(t, os.WriteFile(filepath.Join(p.dir, "go.mod"), []byte(own), 0o600))
	check(t, os.WriteFile(filepath.Join(p.dir, "go.sum"), sum, 0o600))

	count := regexp.MustCompile(`--?count=\d+`) // would turn the cache off
	for runs := 1; runs <= 2; runs++ {
		cmd := exec.Command("go", "test", "-vet=off", "./...")
		cmd.Dir, cmd.Env = p.dir, append(slices.Clip(p.env), "GOFLAGS="+count.ReplaceAllString(os.Getenv("GOFLAGS"), ""))
		p.run(cmd, true)
		p.results("a: passed", "b: passed")
		if len(p.reached) != runs {
			t.Fatalf("after %d runs, the reused fixture has run %d times", runs, len(p.reached))
		}
	}
}

func TestBinariesLinkNothingHeavy(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	check(t, err)
	heavy := regexp.MustCompile(`anthropic|openai|genai|sqlite|urfave|jennifer|charm|cucumber|x/tools`)
	if found := heavy.FindAllString(string(out), -1); len(found) > 0 || !strings.Contains(string(out), "playwright") {
		t.Errorf("the runtime imports %q", found)
	}
}
