package yamlspec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
)

// The limits of one file, once its groups and its rows of data are expanded.
const (
	maxSteps      = 500_000
	maxGroupDepth = 50
	maxArgument   = 1 << 20 // bytes
)

// A linker looks up the names in a draft, and fills in its Spec.
type linker struct {
	*draft
	shared *Shared

	used     map[Pos]bool // by the place of each fixture and group
	reported map[Diagnostic]bool
	steps    int  // as they are written out
	stepRuns int  // with a test's steps and hooks counted for each of its rows
	runaway  bool // groups call each other without end, or past a limit
}

func newLinker(d *draft, shared *Shared) *linker {
	return &linker{draft: d, shared: shared, used: map[Pos]bool{}, reported: map[Diagnostic]bool{}}
}

func link(d *draft, shared *Shared) {
	l, spec := newLinker(d, shared), &d.spec
	l.readOwnWords()
	spec.BeforeAll, spec.BeforeEach = l.expand(nil, d.beforeAll, nil, nil), l.expand(nil, d.beforeEach, nil, nil)
	spec.AfterEach, spec.AfterAll = l.expand(nil, d.afterEach, nil, nil), l.expand(nil, d.afterAll, nil, nil)
	l.refuseSwitches("beforeAll", spec.BeforeAll)
	l.refuseSwitches("afterAll", spec.AfterAll)
	lines := make(map[string]int, len(d.tests))
	spec.Tests = make([]Test, 0, len(d.tests))
	for i := range d.tests {
		t := &d.tests[i]
		if line, taken := lines[t.Name]; taken && t.Name != "" {
			l.errorf(t.name.pos, "duplicate test name %q: the test on line %d has it too", t.Name, line)
		} else {
			lines[t.Name] = t.Pos.Line
		}
		var fixtures []*fixture
		fixtures, t.Use = l.use(t.use)
		t.Steps = l.expand(make([]Step, 0, len(t.steps)), t.steps, nil, nil)
		var ofUsers map[string][]*fixture
		rowsKnown := !t.fromFile || len(t.Data) > 0 // else every column would be reported as missing
		if rowsKnown {
			ofUsers = l.cast(t)
		}
		if l.countRuns(t); !l.runaway && rowsKnown {
			l.checkPlaceholders(t, fixtures, ofUsers)
		}
		spec.Tests = append(spec.Tests, t.Test)
	}
	unlike := ""
	if !slices.ContainsFunc(d.tests, func(t test) bool { return len(t.use) > 0 }) {
		unlike = " (the JavaScript openqa ran it before every test)"
	}
	for name, u := range d.users {
		if !l.used[u.Pos] {
			for _, ref := range u.use {
				if f, ok := find(l, ref, l.fixtures, shared.fixtures); ok {
					l.used[f.Pos] = true // one warning is enough
				} else {
					unknown(l, "fixture", ref, l.fixtures, shared.fixtures)
				}
			}
			l.report(true, u.Pos, "no step switches to user %q: add `- as: %s` before that user's steps", name, name)
		}
	}
	for name, f := range d.fixtures {
		if !l.used[f.Pos] {
			l.report(true, f.Pos, "no test uses fixture %q, so it never runs: add `use: [%s]` to the tests that need it%s", name, name, unlike)
		}
	}
	for name, g := range d.groups {
		if !l.used[g.pos] && len(g.phrases) > 0 {
			l.report(true, g.pos, "no step has the phrase of group %q, so it never runs", name)
		} else if !l.used[g.pos] {
			l.report(true, g.pos, "no step calls group %q, so it never runs: call it with `do: %s`", name, name)
		}
	}
}

// readOwnWords finds the steps that call a group by its phrase, or switch user in a sentence.
func (l *linker) readOwnWords() {
	phrases := phrasesOf(l.groups)
	l.checkTwins(phrases)
	for _, p := range l.shared.phrases {
		if l.groups[p.group] == nil {
			phrases = append(phrases, p)
		}
	}
	users := l.visibleUsers(&test{})
	for _, items := range append(l.lists(), l.beforeAll, l.beforeEach, l.afterEach, l.afterAll) {
		l.callPhrases(phrases, items)
		spellSwitches(users, items)
	}
	for i := range l.tests {
		t := &l.tests[i]
		l.callPhrases(phrases, t.steps)
		spellSwitches(users, t.steps)
		spellSwitches(t.users, t.steps)
	}
}

// lists returns the steps of each fixture and group.
func (d definitions) lists() (lists [][]item) {
	for _, f := range d.fixtures {
		lists = append(lists, f.setup, f.teardown)
	}
	for _, g := range d.groups {
		lists = append(lists, g.steps)
	}
	return lists
}

// countRuns adds the steps that t takes to those of the file.
func (l *linker) countRuns(t *test) {
	spec := &l.spec
	each := len(spec.BeforeEach) + len(t.Steps) + len(spec.AfterEach)
	for _, f := range spec.Fixtures {
		if !f.Reuse && t.Uses(f.Name) {
			each += len(f.Setup) + len(f.Teardown)
		}
	}
	if l.stepRuns += each * max(len(t.Data), 1); l.stepRuns > maxSteps {
		l.stop(t.Pos, "%s", tooManyRuns)
	}
}

var tooManyRuns = fmt.Sprintf("with each test's steps and hooks counted for each of its rows, the file passes the limit of %d steps: split it", maxSteps)

// fileOf returns the spec, shared file or data file that pos is in.
func (l *linker) fileOf(pos Pos) *source.File {
	if l.data != nil && l.data.docs[pos.File] != nil {
		return l.data.docs[pos.File].File
	}
	if f := l.shared.files[pos.File]; f != nil && pos.File != l.file.Name {
		return f.File
	}
	return l.file
}

func (l *linker) errorf(pos Pos, format string, args ...any) { l.report(false, pos, format, args...) }

func (l *linker) report(warning bool, pos Pos, format string, args ...any) {
	d := Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: warning, Source: l.fileOf(pos).Line(pos.Line)}
	if !l.reported[d] {
		l.reported[d] = true
		l.file.Diagnostics = append(l.file.Diagnostics, d)
	}
}

// find returns the definition that ref names: the file's own, else a shared
// one. A shared file sees only shared ones.
func find[T any](l *linker, ref located, own, shared map[string]T) (T, bool) {
	if def, ok := own[ref.text]; ok && ref.pos.File == l.file.Name {
		return def, true
	}
	def, ok := shared[ref.text]
	return def, ok
}

func unknown[T any](l *linker, what string, ref located, own, shared map[string]T) {
	names := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(own)), maps.Keys(shared)))))
	hint := source.Suggest(ref.text, names, what+"s")
	if hint == "" {
		hint = fmt.Sprintf(": define it under `%ss` in a spec, or in a *.shared.yaml file", what)
	}
	l.errorf(ref.pos, "unknown %s %q%s", what, ref.text, hint)
}

// drawOn notes that ref leads to the definition at def.
func (l *linker) drawOn(def Pos, ref located) {
	l.used[def] = true
	f := l.shared.files[def.File]
	if f == nil || l.spec.Sources == nil || l.spec.Sources[def.File] != "" {
		return
	}
	l.spec.Sources[def.File] = f.hash
	for _, file := range f.fixtureFiles {
		if !slices.ContainsFunc(l.spec.FixtureFiles, func(have FixtureFile) bool { return have.Path == file.Path }) {
			l.spec.FixtureFiles = append(l.spec.FixtureFiles, file)
		}
	}
	if i := slices.IndexFunc(f.Diagnostics, func(d Diagnostic) bool { return !d.Warning }); i >= 0 {
		l.errorf(ref.pos, "%q comes from %s, which has errors: mend them first", ref.text, def.File)
	}
}

// use adds the fixtures that refs name to the Spec, and returns them, each once.
func (l *linker) use(refs []located) (fixtures []*fixture, names []string) {
	for _, ref := range refs {
		f, ok := find(l, ref, l.fixtures, l.shared.fixtures)
		if !ok {
			unknown(l, "fixture", ref, l.fixtures, l.shared.fixtures)
			continue
		}
		if !l.used[f.Pos] {
			l.drawOn(f.Pos, ref)
			linked := f.Fixture
			linked.Setup, linked.Teardown = l.expand(nil, f.setup, nil, nil), l.expand(nil, f.teardown, nil, nil)
			l.refuseSwitches("a fixture", linked.Setup, linked.Teardown)
			if slices.ContainsFunc(l.spec.Fixtures, func(other Fixture) bool { return other.Name == f.Name }) {
				l.errorf(ref.pos, "this spec has a fixture %q of its own, and a shared user needs the shared one: rename one", f.Name)
			}
			l.spec.Fixtures = append(l.spec.Fixtures, linked)
		}
		if !slices.Contains(fixtures, f) {
			fixtures, names = append(fixtures, f), append(names, f.Name)
		}
	}
	return fixtures, names
}

// expand appends the steps of items, which are those of the last of callers,
// called with params.
func (l *linker) expand(steps []Step, items []item, params map[string]string, callers []*group) []Step {
	for i := range items {
		it := &items[i]
		if l.steps++; l.steps > maxSteps {
			l.stop(it.Pos, "with its groups expanded, the file passes the limit of %d steps", maxSteps)
		}
		if l.runaway && len(callers) > 0 {
			break
		}
		if !it.call {
			steps = append(steps, it.Step)
			steps[len(steps)-1].Params = params
			continue
		}
		ref := located{it.Text, it.TextPos}
		g, ok := find(l, ref, l.groups, l.shared.groups)
		switch {
		case it.Text == "": // already reported
		case !ok:
			unknown(l, "group", ref, l.groups, l.shared.groups)
		case slices.Contains(callers, g):
			l.stop(ref.pos, "group %q calls itself, so it would never end", it.Text)
		case len(callers) >= maxGroupDepth:
			l.stop(ref.pos, "groups are nested deeper than the limit of %d levels", maxGroupDepth)
		default:
			l.drawOn(g.pos, ref)
			start := len(steps)
			if steps = l.expand(steps, g.steps, l.bind(it, g, params), append(callers, g)); it.said != "" {
				l.checkClaim(it, steps[start:])
			}
		}
	}
	return steps
}

// stop reports the first reason to give up expanding groups.
func (l *linker) stop(pos Pos, format string, args ...any) {
	if !l.runaway {
		l.runaway = true
		l.errorf(pos, format, args...)
	}
}

// bind returns the arguments of call, free of the caller's own parameters.
func (l *linker) bind(call *item, g *group, outer map[string]string) map[string]string {
	params := maps.Clone(g.defaults)
	for _, arg := range call.args {
		name := arg.name.text
		if !slices.Contains(g.params, name) {
			l.errorf(arg.name.pos, "group %q has no parameter %q%s", call.Text, name, source.Suggest(name, g.params, "parameters"))
			name = source.Nearest(name, g.params)
		}
		var value strings.Builder
		last := 0
		for _, mark := range placeholder.Find(arg.value.text) {
			if text, ok := outer[mark.Name]; ok && value.Len() <= maxArgument {
				value.WriteString(arg.value.text[last:mark.Start] + text)
				last = mark.End
			}
		}
		if params[name] = value.String() + arg.value.text[last:]; len(params[name]) > maxArgument {
			l.stop(arg.value.pos, "this argument passes the limit of %d MiB", maxArgument>>20)
		}
	}
	for _, name := range g.params {
		if _, ok := params[name]; !ok {
			l.errorf(call.TextPos, "group %q needs a value for its parameter %q", call.Text, name)
		}
	}
	if len(params) == 0 {
		return nil
	}
	return params
}
