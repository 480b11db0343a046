package gotest

import (
	"flag"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Run runs spec's selected tests as subtests of t, beside those of other specs.
func Run(t *testing.T, spec *suite.Spec) {
	t.Helper()
	p := load(t)
	plainGoTest, generated := p.Settings().RunID == "", len(spec.Sources) > 0
	if plainGoTest && generated {
		p.checked.Do(func() { p.checkProject(t) })
	}
	schedule := p.Schedule(spec, host{t, p})
	if schedule.Empty() {
		t.Skip("none of its tests is selected")
	}
	if plainGoTest {
		p.failIfNothingVerified(t, spec)
	}
	parallel(t)
	if baseURL := schedule.BaseURL(); baseURL != "" {
		say(t, "base URL: "+baseURL)
	}
	schedule.Run(p.context(t))
}

// parallel marks t as parallel, unless it is so already or cannot be, as after
// t.Setenv. Only the panic tells.
func parallel(t *testing.T) {
	defer func() { _ = recover() }()
	t.Parallel()
}

// A host makes subtests. They are not parallel ones, which would all wait in
// memory at once: the suite's workers call Run side by side.
type host struct {
	t       *testing.T
	project *project
}

func (h host) Foresee(name string) (goTest, goPackage string, sure bool) {
	return h.t.Name() + "/" + SubtestName(name), h.project.dir, !filtersSubtests("test.run") && !filtersSubtests("test.skip")
}

func filtersSubtests(flagName string) bool {
	f := flag.Lookup(flagName)
	return f != nil && strings.Contains(f.Value.String(), "/")
}

// SubtestName spells name as package testing will.
func SubtestName(name string) string {
	var b strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte('_')
		case !strconv.IsPrint(r):
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func (h host) Run(name string, test func(suite.Reporter)) {
	h.t.Run(name, func(t *testing.T) { test(printer{t, h.project.Settings()}) })
}

func (h host) Report(test *results.Test) {
	out := printer{h.t, h.project.Settings()}
	for i := range test.Steps {
		out.Step(&test.Steps[i])
	}
	if test.Status == results.Failed {
		out.Done(test)
	}
}
