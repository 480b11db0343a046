package yamlspec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/source"
)

// A featureReader turns a Gherkin document into a draft.
type featureReader struct {
	*source.File
	draft   *draft
	shared  *Shared
	dialect *gherkin.Dialect
	taken   map[string]int // how many tests have asked for each name
	written *extent        // of the tests so far
}

func readFeature(file string, src []byte, shared *Shared) *draft {
	r := featureReader{File: source.NewFile(file, src), shared: shared, taken: map[string]int{}, written: &extent{}}
	r.draft = &draft{file: r.File}
	feature := r.parse()
	if feature == nil {
		return r.draft
	}
	r.dialect = gherkin.DialectsBuiltin().GetDialect(feature.Language)
	r.draft.spec.Name = feature.Name
	r.checkDescription(feature.Location, feature.Description, false)
	var base test
	for _, tag := range feature.Tags {
		if !r.specTag(tag) {
			r.tag(&base, tag)
		}
	}
	r.draft.spec.Config, base.Config = base.Config, Config{}
	for _, child := range feature.Children {
		switch {
		case child.Background != nil:
			r.draft.beforeEach = r.background(child.Background)
		case child.Scenario != nil:
			r.scenario(child.Scenario, base)
		case child.Rule != nil:
			r.rule(child.Rule, base)
		}
	}
	if len(r.draft.tests) == 0 && !r.Diagnostics.HasErrors() {
		r.Errorf(r.pos(feature.Location), "the feature has no scenarios")
	}
	return r.draft
}

func (r featureReader) pos(at *messages.Location) Pos { return r.At(int(at.Line), int(at.Column)) }

// specTag applies tag if it is one that only a feature can have.
func (r featureReader) specTag(tag *messages.Tag) bool {
	switch name, value, _ := strings.Cut(tag.Name, ":"); {
	case value == "":
		return false
	case name == "@url":
		r.draft.spec.URL = value
		if _, _, err := literal.URL(value); err != nil && !strings.Contains(value, "{{") {
			r.Errorf(r.pos(tag.Location), "@url must be %v", err)
		}
	case name == "@fixtureFile":
		r.draft.spec.FixtureFiles = append(r.draft.spec.FixtureFiles, fixtureFile(r.File, located{value, r.pos(tag.Location)})...)
	default:
		return false
	}
	return true
}

// tagged returns a copy of t with tags applied.
func (r featureReader) tagged(t test, tags []*messages.Tag) test {
	t.Tags, t.use, t.steps = slices.Clone(t.Tags), slices.Clone(t.use), slices.Clone(t.steps)
	for _, tag := range tags {
		r.tag(&t, tag)
	}
	return t
}

func (r featureReader) tag(t *test, tag *messages.Tag) {
	text := strings.TrimPrefix(tag.Name, "@")
	name, value, hasValue := strings.Cut(text, ":")
	var err error
	switch name = strings.ToLower(name); {
	case name == "skip":
		t.Skip = cmp.Or(value, skipped)
	case name == "only" && !hasValue:
		t.Only = true
	case name == "slow" && !hasValue:
		t.Slow = true
		t.Tags = append(t.Tags, text) // teams also select by it
	case name == "serial" && !hasValue:
		t.Config.Serial = new(true)
	case name == "use" && hasValue:
		for fixture := range strings.SplitSeq(value, ",") {
			t.use = append(t.use, located{fixture, r.pos(tag.Location)})
		}
	case slices.Contains(optionTags, name) && hasValue:
		options := t.Config.Options()
		err = options[slices.IndexFunc(options, func(o option.Option) bool { return o.Key == name })].Value.Set(value)
	case (name == "url" || name == "fixturefile") && hasValue:
		r.Errorf(r.pos(tag.Location), "@url and @fixtureFile belong above `Feature:`")
	case !slices.Contains(t.Tags, text):
		t.Tags = append(t.Tags, text)
	}
	if err != nil {
		r.Errorf(r.pos(tag.Location), "@%s must be %v, not %q", name, err, value)
	}
}

// optionTags are the options that a tag sets, as in @wait:10s. Any other name is
// left to a team's own tags, such as @device:phone.
var optionTags = []string{"timeout", "wait", "retries", "viewport"}

func (r featureReader) background(b *messages.Background) []item {
	r.checkDescription(b.Location, b.Description, true)
	return r.steps(b.Steps, strings.NewReplacer())
}

func (r featureReader) rule(rule *messages.Rule, base test) {
	r.checkDescription(rule.Location, rule.Description, false)
	base = r.tagged(base, rule.Tags)
	if rule.Name != "" {
		base.Name = rule.Name + ": "
	}
	for _, child := range rule.Children {
		if child.Background != nil {
			base.steps = r.background(child.Background)
		} else {
			r.scenario(child.Scenario, base)
		}
	}
}

// scenario adds the tests of s. base holds what its feature and rule give it.
func (r featureReader) scenario(s *messages.Scenario, base test) {
	r.checkDescription(s.Location, s.Description, true)
	t := r.tagged(base, s.Tags)
	t.Pos = r.pos(s.Location)
	t.Name += cmp.Or(s.Name, fmt.Sprintf("%s %d", s.Keyword, len(r.draft.tests)+1))
	switch {
	case len(s.Steps) == 0:
		t.SkipUnasked = t.Skip == ""
		t.Skip, t.EndLine = cmp.Or(t.Skip, "it has no steps yet"), t.Pos.Line
		r.add(t, s, strings.NewReplacer())
	case len(s.Examples) > 0:
		r.outline(s, t)
	case slices.Contains(r.dialect.ScenarioOutlineKeywords(), s.Keyword):
		r.Errorf(t.Pos, "this outline has no Examples: add a table of them")
	case r.hasRoom(t, s, 1):
		r.add(t, s, strings.NewReplacer())
	}
}

// add adds t with the steps of s, in which fill replaces each <column>.
func (r featureReader) add(t test, s *messages.Scenario, fill *strings.Replacer) {
	t.Name = r.freeName(fill.Replace(t.Name))
	t.name = located{t.Name, t.Pos}
	t.steps = slices.Concat(t.steps, r.steps(s.Steps, fill))
	if len(s.Steps) > 0 {
		t.EndLine = max(t.EndLine, lastLine(s.Steps[len(s.Steps)-1]))
	}
	r.draft.tests = append(r.draft.tests, t)
}

// freeName numbers a name that an earlier scenario has, which Gherkin allows.
func (r featureReader) freeName(name string) string {
	free := name
	for r.taken[free] > 0 {
		r.taken[name]++
		free = fmt.Sprintf("%s (%d)", name, r.taken[name])
	}
	r.taken[free] = 1
	return free
}

func lastLine(s *messages.Step) int {
	switch {
	case s.DataTable != nil:
		return int(s.DataTable.Rows[len(s.DataTable.Rows)-1].Location.Line)
	case s.DocString != nil:
		return int(s.DocString.Location.Line) + strings.Count(s.DocString.Content, "\n") + 2
	}
	return int(s.Location.Line)
}
