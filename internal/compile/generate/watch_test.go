package generate

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// watch starts a Watch, and returns a function that waits for a pass that
// satisfies done.
func (p *project) watch() (until func(what string, done func(Result, error) bool) Result) {
	type outcome struct {
		result Result
		err    error
	}
	ctx, cancel := context.WithCancel(p.Context())
	passes, ended := make(chan outcome, 100), make(chan error, 1)
	s := p.settings()
	go func() {
		ended <- Watch(ctx, s, p.load, Options{}, func(_ *settings.Settings, r Result, err error) { passes <- outcome{r, err} })
	}()
	p.Cleanup(func() { cancel(); p.must(<-ended) })
	return func(what string, done func(Result, error) bool) Result {
		p.Helper()
		for last, limit := (outcome{}), time.After(2*time.Minute); ; {
			select {
			case last = <-passes:
				if done(last.result, last.err) {
					return last.result
				}
			case <-limit:
				p.Fatalf("%s: no such pass came; the last was %+v", what, last)
			}
		}
	}
}

func TestWatchFollowsFilesAndFolders(t *testing.T) {
	p := newProject(t, nil)
	until := p.watch()
	holds := func(file, text string) Result {
		t.Helper()
		return until(file+" holds "+text, func(r Result, _ error) bool { return len(r.Written) > 0 && strings.Contains(p.read(file), text) })
	}
	until("no specs", func(r Result, err error) bool { return err == nil && len(r.Specs) == 0 })

	p.write(bSpec, spec("Go to /new-folder"))
	holds(bOutput, "/new-folder")
	p.write(aSpec, spec("Go to /a"))
	holds(aOutput, "/a")
	for i := range 2 {
		step := fmt.Sprint("Go to /renamed", i)
		p.write(aSpec, spec(step))
		p.equal("Changed", holds(aOutput, step).Changed, aSpec)
	}
	p.write("tests/.#a.spec.yaml", "an editor's lock")
	p.must(os.WriteFile(p.path(aSpec), []byte(spec("Go to /in-place")), 0o600))
	p.equal("Specs", holds(aOutput, "/in-place").Specs, aSpec, bSpec)

	p.write(aSpec, "tests: [")
	until("a bad spec", func(r Result, _ error) bool { return r.Failed() })
	p.write(aSpec, spec("Go to /mended"))
	p.equal("Recovered", holds(aOutput, "/mended").Recovered, aSpec)

	p.must(os.Rename(p.path("tests/sub"), p.path("tests/moved")))
	p.equal("Removed", holds("generated/moved/b_gen_test.go", "/new-folder").Removed, bOutput)
	p.write("tests/moved/b.spec.yaml", spec("Go to /after-move"))
	holds("generated/moved/b_gen_test.go", "/after-move")

	// As a checkout does: the folder is replaced by one of the same name.
	p.must(os.RemoveAll(p.path("tests")))
	for i := range 200 {
		p.write(fmt.Sprintf("tests/moved/n%d.spec.yaml", i), spec("Go to /"))
	}
	until("a checkout", func(r Result, _ error) bool { return len(r.Specs) == 200 && p.read(aOutput) == "" })
	p.write("tests/moved/n7.spec.yaml", spec("Go to /seven"))
	p.equal("Changed", holds("generated/moved/n7_gen_test.go", "/seven").Changed, "tests/moved/n7.spec.yaml")
}

func TestWatchFollowsFixturesAndSettings(t *testing.T) {
	p := newProject(t, map[string]string{
		aSpec:                "fixtureFile: ../helpers/helpers.go\n" + spec("go: Seed()"),
		bSpec:                spec("Go to /"),
		"helpers/helpers.go": "package helpers\n",
	})
	until := p.watch()
	until("no helper", func(r Result, _ error) bool { return r.Failed() })
	p.write("helpers/helpers.go", helpers)
	p.equal("Changed", until("a helper", func(r Result, err error) bool { return err == nil && !r.Failed() }).Changed, aSpec)

	p.write("openqa.yaml", "nonsense: 1\n")
	until("bad settings", func(_ Result, err error) bool { return err != nil })
	p.write("openqa.yaml", "exclude: [sub]\n")
	result := until("new settings", func(r Result, _ error) bool { return slices.Contains(r.Removed, bOutput) })
	p.equal("Changed", result.Changed, aSpec)
}
