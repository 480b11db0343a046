package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/yamlspec"
)

// A preparation is the code that readies one user's tab.
type preparation struct {
	reused string   // calls on the site
	before []string // statements, once the tab is open
	first  *shared  // what runs first in the tab
	wants  map[string]bool
}

func (p *preparation) use(functions ...*shared) {
	for _, s := range functions {
		if s != nil {
			maps.Copy(p.wants, s.wants)
		}
	}
}

// around has setup run before the user's steps and teardown after. Either may be nil.
func (p *preparation) around(setup, teardown *shared) {
	if p.use(setup, teardown); teardown != nil {
		p.before = append(p.before, "defer "+teardown.name+"(page)")
	}
	if p.first = cmp.Or(p.first, setup); setup != nil {
		p.before = append(p.before, setup.name+"(page)")
	}
}

// statements returns what precedes the user's steps, which may start by opening a page.
func (p *preparation) statements(navigates bool) []string {
	if p.first != nil && !p.first.navigates || p.first == nil && !navigates {
		return append([]string{"page.visitHome()"}, p.before...)
	}
	return p.before
}

// prepare returns the code of the fixtures that a user of ran has.
func (g *group) prepare(ctx context.Context, ran *results.Test, user string, fixtures []string) *preparation {
	p := &preparation{wants: map[string]bool{}}
	for i, name := range fixtures {
		if slices.Contains(fixtures[:i], name) {
			continue
		}
		f := &g.spec.Fixtures[slices.IndexFunc(g.spec.Fixtures, func(f yamlspec.Fixture) bool { return f.Name == name })]
		in := ran
		if f.Reuse {
			in = nil
		}
		setup, teardown := g.share(ctx, in, user, "setup "+name, f.Setup), g.share(ctx, in, user, "teardown "+name, f.Teardown)
		if !f.Reuse || setup == nil {
			p.around(setup, teardown)
			continue
		}
		g.reuses = true
		p.use(setup, teardown)
		p.reused += fmt.Sprintf(".reuse(group, t, %s, %s, %s)", quote(strings.TrimSpace(user+" "+name)), g.alone(setup), g.alone(teardown))
	}
	return p
}

// siteOf returns the Go expression of the site that t visits with the fixtures of p.
func (b *block) siteOf(t *yamlspec.Test, p *preparation) string {
	site, _ := b.site(t) // addSpec meets the same error
	if common, _ := b.site(nil); site == common {
		site, b.visits = "app", true
	} else if b.ranIn(nil, "", "beforeAll", b.spec.BeforeAll) != nil {
		site += ".with(app.values)"
	}
	passed := map[string]string{}
	for column, field := range b.columns {
		if p.wants[column] {
			passed[column] = "row." + field
		}
	}
	if len(passed) > 0 {
		site += ".withRow(" + stringMap(passed) + ")"
	}
	return site + p.reused
}

// body returns the statements of one subtest.
func (b *block) body(ctx context.Context, t *yamlspec.Test, ran *results.Test) string {
	if ran.Status == results.Skipped && len(ran.Steps) == 0 && !ran.SkipUnasked {
		return "t.Skip(" + quote(ran.SkipReason) + ")\n\n" + b.steps(ctx, t.Steps, nil)
	}
	p := b.prepare(ctx, ran, "", t.Use)
	p.around(b.share(ctx, ran, "", "beforeEach", b.spec.BeforeEach), b.share(ctx, ran, "", "afterEach", b.spec.AfterEach))
	seated := map[string]bool{results.Me: true}
	b.switchUser = func(name string, navigates bool) string {
		if seated[name] {
			return "page = users[" + quote(name) + "]"
		}
		seated[name] = true
		return b.admit(ctx, t, ran, name, navigates)
	}
	own := b.ranIn(ran, "", "", t.Steps)
	steps := b.steps(ctx, t.Steps, own)
	failedInOwnStep := slices.ContainsFunc(own, func(s results.Step) bool { return s.Failure != nil })
	if ran.Status != results.Passed && !failedInOwnStep {
		steps += "\n" + b.todo(t.Pos, "the test does not pass: "+cmp.Or(ran.Error, ran.SkipReason)) + "\n"
	}

	lines := []string{"page := " + b.siteOf(t, p) + ".open(t)"}
	if strings.Contains(steps, "users[") {
		lines = append(lines, fmt.Sprintf("users := map[string]*tab{%q: page}", results.Me))
	}
	for _, column := range slices.Sorted(maps.Keys(b.columns)) {
		if b.expands[column] {
			lines = append(lines, fmt.Sprintf("row.%s = page.expand(row.%[1]s)", b.columns[column]))
		}
	}
	return strings.Join(append(lines, p.statements(b.navigates)...), "\n") + "\n\n" + steps
}

// admit returns the code of a user's first `as`.
func (b *block) admit(ctx context.Context, t *yamlspec.Test, ran *results.Test, name string, navigates bool) string {
	var user yamlspec.User
	if i := slices.IndexFunc(t.Users, func(u yamlspec.User) bool { return u.Name == name }); i >= 0 {
		user = t.Users[i]
	}
	as := *t
	as.Config = as.Config.With(user.Config)
	p := b.prepare(ctx, ran, name, user.Use)
	lines := []string{"page = " + b.siteOf(&as, p) + ".beside(page)", "users[" + quote(name) + "] = page"}
	return strings.Join(append(lines, p.statements(navigates)...), "\n")
}

// as returns the code of a step that switches user, which the steps in rest follow.
func (b *block) as(ran results.Step, rest []results.Step) string {
	if b.switchUser == nil {
		b.lack(errors.New("only a test's own steps can switch user in an export"))
		return ""
	}
	return b.switchUser(cmp.Or(ran.User, results.Me), b.setsScenes() || navigates(rest))
}
