package suite

import (
	"cmp"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
)

// The phases that are hooks, which also name their recordings' scopes.
const (
	beforeAll  = "beforeAll"
	beforeEach = "beforeEach"
	afterEach  = "afterEach"
	afterAll   = "afterAll"
)

// A call is a Step with its place in a test and in the recordings.
type call struct {
	Step
	key   recording.Key
	phase string

	// A Trial sets these.
	without *int // the operation to leave out
	blank   bool // each user starts on a blank page
}

// text returns the step as reports show it.
func (s Step) text() string {
	if s.Mock != "" {
		return "mock: " + s.Mock
	}
	return cmp.Or(s.Verify, s.Action, s.Judge, s.Tool, s.Text)
}

// recorded reports whether the step is of a kind that has a recording.
func (s Step) recorded() bool {
	return s.Go == nil && s.As == "" && s.Tool == "" && s.Mock == "" && s.Judge == ""
}

func (s Step) declared() wording.Declared {
	switch {
	case s.Verify != "":
		return wording.DeclaredCheck
	case s.Action != "":
		return wording.DeclaredAction
	}
	return wording.Undeclared
}

// begins returns the step's first operation that does more than set the scene,
// as far as its words tell. It reports false if the step only sets the scene.
func (s Step) begins(pages grammar.Pages) (first plan.Kind, ok bool) {
	if !s.recorded() {
		return "", s.Mock == ""
	}
	p, parsed := grammar.Parse(pages.Spell(s.text(), s.declared()), s.declared())
	if i := slices.IndexFunc(p, func(op plan.Op) bool { return !op.Kind.Is(plan.Prepares) }); i >= 0 {
		return p[i].Kind, true
	}
	return "", !parsed
}

// A scope gives the steps of one test, hook or fixture their keys.
type scope struct {
	file, name string
	seen       map[string]int
}

func newScope(file, name string) *scope {
	return &scope{file: file, name: name, seen: map[string]int{}}
}

// calls returns the scope's next steps, which are written in file unless they say otherwise.
func (sc *scope) calls(phase, file string, steps []Step) []call {
	calls := make([]call, len(steps))
	for i, step := range steps {
		step.File = cmp.Or(step.File, file, sc.file)
		calls[i] = call{Step: step, phase: phase, key: recording.Key{File: sc.file, Scope: sc.name, Step: step.text()}}
		if step.recorded() {
			calls[i].key.Occurrence = sc.seen[step.text()]
			sc.seen[step.text()]++
		}
	}
	return calls
}

func (spec *Spec) hook(name string, steps []Step) []call {
	return newScope(spec.File, name).calls(name, "", steps)
}

func (spec *Spec) fixture(f *Fixture) (setup, teardown []call) {
	sc := newScope(spec.File, f.scope())
	setup = sc.calls("setup "+f.Name, f.File, f.Setup)
	return setup, sc.calls("teardown "+f.Name, f.File, f.Teardown)
}

func (f *Fixture) scope() string { return "fixture " + f.Name }

// chain returns calls as a session takes them, each linked to the next of the same user.
func (a *attempt) chain(calls []call) []session.Step {
	steps := make([]session.Step, len(calls))
	for i, c := range calls {
		c.key.Project = a.options.project
		steps[i] = session.Step{Key: c.key, Line: c.Line, Phase: c.phase, Declared: c.declared(), Tool: c.Tool, Mock: c.Mock, With: c.With, Judge: c.Judge != "", Params: c.Params}
		if c.Go != nil {
			steps[i].Go = func() error { return nil } // marks its kind until its turn, when it is bound to the attempt
		}
		if i > 0 && c.As == "" {
			steps[i-1].Next = &steps[i]
		}
	}
	return steps
}

// outline lists the recorded steps of spec, by scope.
func outline(spec *Spec) recording.Outline {
	o := recording.Outline{File: spec.File, Scopes: map[string][]string{}}
	add := func(scope string, steps []Step) {
		for _, step := range steps {
			if step.recorded() {
				o.Scopes[scope] = append(o.Scopes[scope], step.text())
			}
		}
	}
	add(beforeAll, spec.BeforeAll)
	add(beforeEach, spec.BeforeEach)
	add(afterEach, spec.AfterEach)
	add(afterAll, spec.AfterAll)
	for _, f := range spec.Fixtures {
		add(f.scope(), slices.Concat(f.Setup, f.Teardown))
	}
	for _, test := range spec.Tests {
		add(test.Name, test.Steps)
	}
	return o
}
