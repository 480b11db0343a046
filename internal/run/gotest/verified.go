package gotest

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/selection"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// `openqa execute` judges a run as a whole. Under plain `go test` nothing does,
// so each package makes sure that its own "ok" is earned.

// A tally holds how the tests of this binary have ended.
type tally struct {
	mu    sync.Mutex
	specs int // in progress
	run   results.Run
}

func (n *tally) note(e runlog.Event) {
	if e.Kind == runlog.TestDone {
		test := *e.Test
		test.Steps, test.Earlier = nil, nil
		n.mu.Lock()
		defer n.mu.Unlock()
		n.run.Tests = append(n.run.Tests, test)
	}
}

// failIfNothingVerified fails t if spec is the last of the package to end, and
// no test has passed or failed. Every spec gets here before the first one runs.
func (p *project) failIfNothingVerified(t *testing.T, spec *suite.Spec) {
	// The test marked `only` is then in another package, which go may be running too.
	if spec.HiddenBy != "" && path.Dir(spec.HiddenBy) != path.Dir(spec.File) {
		return
	}
	n := p.tally
	n.mu.Lock()
	defer n.mu.Unlock()
	n.specs++
	t.Cleanup(func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		if n.specs--; n.specs > 0 {
			return
		}
		if why := n.run.NothingVerified(); why != "" {
			say(t, why)
			t.Fail()
		}
		n.run.Tests = nil // for the next round of -count
	})
}

// checkProject fails t if the tags and pattern select nothing in any package,
// and reports the specs that were never generated.
func (p *project) checkProject(t *testing.T) {
	if s := p.Settings(); selection.MatchesNothing(s) {
		p.refuse(t, fmt.Sprintf("no test matches OPENQA_TAGS=%q and OPENQA_GREP=%q", s.Tags, s.Grep))
	}
	p.reportUngenerated(t)
}

// refuse fails t and the run, and lets the tests go on.
func (p *project) refuse(t *testing.T, why string) {
	say(t, why)
	t.Fail()
	_ = runlog.Refuse(p.Settings(), runlog.ProcessID(), why) // the test has failed either way
}

// reportUngenerated names the specs that no test stands for, and in a frozen
// run fails t for them.
func (p *project) reportUngenerated(t *testing.T) {
	s := p.Settings()
	specs, err := selection.Ungenerated(s)
	if errors.Is(err, fs.ErrNotExist) { // the tests were generated into a folder that the settings do not name
		return
	} else if err != nil {
		Stop(t, err)
	}
	for _, spec := range specs {
		why := spec + " has not been generated: run `openqa generate`"
		if s.Frozen {
			p.refuse(t, why)
		} else {
			printer{t, s}.tell("warning: " + why)
		}
	}
}
