package suite

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// A savedState is what some reused fixtures left, one after the other. It lies
// in the run's private folder as NAME.json, beside the browser's NAME.state.
type savedState struct {
	Fixtures   []string          // their identities, in order
	Row        map[string]string // the cells that their steps use
	Remembered map[string]string

	// Each user has a state of their own, in each project.
	Project, User string

	name string // a path, less the extension
}

const (
	stateSuffix = ".state"
	savedSuffix = ".json"
)

func (o *attemptOptions) start(from *savedState) {
	o.statePath = from.name + stateSuffix
	remembered := map[string]string{}
	maps.Copy(remembered, o.remembered)
	maps.Copy(remembered, from.Remembered)
	o.remembered = remembered
}

// reuse returns the state that fixtures leave, and runs the setups that
// nobody in the run has yet.
func (s *Schedule) reuse(ctx context.Context, rec *record, fixtures []*Fixture, o attemptOptions) (*savedState, verdict) {
	state := &savedState{Row: map[string]string{}}
	for _, f := range fixtures {
		state = &savedState{Fixtures: append(slices.Clone(state.Fixtures), s.identity(f)), Row: maps.Clone(state.Row), Project: o.project, User: o.user}
		maps.Copy(state.Row, cellsUsed(f, o.row))
		state.name = filepath.Join(s.gate.Dir, digest(state.Fixtures, state.Row, o.project, o.user))
		o.calls, _ = s.spec.fixture(f)
		if v := s.setUp(ctx, rec, state, o); v.status() != results.Passed {
			return nil, v
		}
		o.start(state)
	}
	return state, verdict{}
}

// setUp completes state from its file, or else by running o's steps.
func (s *Schedule) setUp(ctx context.Context, rec *record, state *savedState, o attemptOptions) verdict {
	unlock, err := s.gate.Lock(ctx, filepath.Base(state.name))
	if err != nil {
		return o.failed(err)
	}
	defer unlock()
	if state.read() == nil {
		return verdict{}
	}
	a, v := s.begin(ctx, rec, o)
	if a == nil {
		return v
	}
	a.run(ctx, o.calls, nil)
	a.pauseIfFailed(ctx)
	state.Remembered = a.remembered()
	if a.status() == results.Passed {
		err := a.session.Settle(ctx) // the request that signs in may still be in flight
		if err == nil {
			err = browser.SaveState(ctx, a.context.BrowserContext, state.name+stateSuffix)
		}
		if err != nil {
			a.fail(o.failed(fmt.Errorf("could not save the browser's state for reuse: %w", err)).failure)
		}
	} else {
		_, teardown := s.spec.fixture(s.fixtureOf(state))
		a.cleanUp(ctx, teardown)
	}
	if v = a.end(); v.status() != results.Passed {
		state.remove()
		return v
	}
	data, _ := json.Marshal(state)
	if err := atomicfile.Write(state.name+savedSuffix, data, 0o600); err != nil {
		return o.failed(err)
	}
	return verdict{}
}

// fixtureOf returns the last of the fixtures that state comes from.
func (s *Schedule) fixtureOf(state *savedState) *Fixture {
	i := slices.IndexFunc(s.spec.Fixtures, func(f Fixture) bool { return s.identity(&f) == state.Fixtures[len(state.Fixtures)-1] })
	return &s.spec.Fixtures[i]
}

func (state *savedState) read() error {
	data, err := os.ReadFile(state.name + savedSuffix)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, state)
}

func (state *savedState) remove() {
	_ = os.Remove(state.name + savedSuffix)
	_ = os.Remove(state.name + stateSuffix)
}

// identity is equal for the uses of one fixture on one site, in any spec.
func (s *Schedule) identity(f *Fixture) string {
	baseURL, _, _ := s.settings.BaseURL(s.spec.URL)
	if origins := browser.Origins(baseURL); len(origins) > 0 {
		baseURL = origins[0]
	}
	return digest(cmp.Or(f.File, s.spec.File), f.Name, baseURL)
}

// cellsUsed returns the cells of row that f's steps name: rows that differ in
// them cannot share its state.
func cellsUsed(f *Fixture, row map[string]string) map[string]string {
	used := map[string]string{}
	for _, step := range slices.Concat(f.Setup, f.Teardown) {
		for _, text := range slices.AppendSeq([]string{step.text(), step.With}, maps.Values(step.Params)) {
			for _, mark := range placeholder.Find(text) {
				if cell, ok := row[mark.Name]; ok {
					used[mark.Name] = cell
				}
			}
		}
	}
	return used
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:10])
}

// A sharedTeardown is a reused fixture's, which the last of its users runs.
type sharedTeardown struct {
	fixture *Fixture
	release func(last func())
}

// joinTeardowns counts the Schedule among the users of its reused fixtures.
func (s *Schedule) joinTeardowns() error {
	for _, c := range s.cases {
		fixtures, _ := s.fixtures(c.Test, c.allUses())
		for _, f := range fixtures {
			joined := slices.ContainsFunc(s.teardowns, func(t sharedTeardown) bool { return t.fixture == f })
			if joined || !f.Reuse || len(f.Teardown) == 0 || !s.willRun(c) {
				continue
			}
			release, err := s.gate.Use("users-" + s.identity(f))
			if err != nil {
				return err
			}
			s.teardowns = append(s.teardowns, sharedTeardown{f, release})
		}
	}
	return nil
}

// tearDown runs f's teardown once for each time that its setup passed, and
// forgets every state that it had a part in.
func (s *Schedule) tearDown(ctx context.Context, f *Fixture) {
	defer func(project string) { s.project = project }(s.project)
	id := s.identity(f)
	files, _ := os.ReadDir(s.gate.Dir)
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), savedSuffix)
		state := &savedState{name: filepath.Join(s.gate.Dir, name)}
		if !ok || state.read() != nil || !slices.Contains(state.Fixtures, id) {
			continue
		}
		if state.Fixtures[len(state.Fixtures)-1] == id {
			s.project = state.Project
			o := s.attemptOptions(&Test{}, state.Row)
			o.user = state.User
			o.start(state)
			_, o.calls = s.spec.fixture(f)
			s.runAfter(ctx, "teardown "+f.Name, o)
		}
		state.remove()
	}
}
