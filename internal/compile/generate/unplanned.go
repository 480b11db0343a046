package generate

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/yamlspec"
)

// A refusedStep is one that the grammar cannot take.
type refusedStep struct {
	Key     recording.Key
	Warning yamlspec.Diagnostic
}

// refusedSteps returns the steps of a spec, given by scope, that the grammar
// cannot take.
func (p *pass) refusedSteps(file string, scopes map[string][]yamlspec.Step) []refusedStep {
	var refused []refusedStep
	for scope, steps := range scopes {
		for i, step := range steps {
			objection := p.objection(step)
			if objection == "" {
				continue
			}
			key := recording.Key{File: file, Scope: scope, Step: step.Text}
			for _, earlier := range steps[:i] {
				if earlier.Text == step.Text {
					key.Occurrence++
				}
			}
			refused = append(refused, refusedStep{key, yamlspec.Diagnostic{Pos: step.Pos, Warning: true, Message: objection}})
		}
	}
	return refused
}

var declaredBy = map[yamlspec.Kind]wording.Declared{yamlspec.Verify: wording.DeclaredCheck, yamlspec.Action: wording.DeclaredAction}

// A sentence is what the grammar is asked about.
type sentence struct {
	text     string
	declared wording.Declared
}

// objection returns why the grammar cannot take step, or "" if it can.
//
// The grammar costs more than all else that is done with a step, but a project
// words its steps in few ways. So it is first asked about the step's shape, and
// about the step itself only if it refuses that.
func (p *pass) objection(step yamlspec.Step) string {
	declared := declaredBy[step.Kind]
	text := grammar.Pages(p.settings.Pages).Spell(step.Text, declared)
	if p.takes(sentence{shape(text), declared}) || p.takes(sentence{text, declared}) {
		return ""
	}
	objection := "this step needs a model: " + strings.Join(strings.Fields(step.Text), " ")
	if namesPage.MatchString(step.Text) {
		objection += "; without one, give that page's address under `pages` in openqa.yaml"
	} else if nearest := remembered(&p.nearest, step.Text, grammar.Nearest); nearest != "" {
		objection += "; without one, reword it like: " + nearest
	}
	return objection
}

var namesPage = regexp.MustCompile(`(?i)^(?:(?:I )?(?:go to|navigate to|open|visit)|I (?:am|should be) on) the [^"]+ page\.?$`)

func (p *pass) takes(s sentence) bool {
	return remembered(&p.verdicts, s, func(s sentence) bool {
		_, ok := grammar.ParseKnowing(s.text, s.declared, grammar.AnyPlaceholder)
		return ok
	})
}

// remembered returns f(key), which it keeps in memory.
func remembered[K comparable, V any](memory *sync.Map, key K, f func(K) V) V {
	if known, ok := memory.Load(key); ok {
		return known.(V)
	}
	value := f(key)
	memory.Store(key, value)
	return value
}

// shape returns text with nonsense in place of its data: plain quotations and
// the paths of URLs. Where the grammar takes nonsense, it takes the data too.
// A text whose quotes are not plain is its own shape.
func shape(text string) string {
	out := make([]byte, 0, len(text)+16)
	for rest := text; rest != ""; {
		word, _, _ := strings.Cut(rest, " ")
		end, filler := len(word), ""
		switch {
		case strings.HasPrefix(word, `"`):
			inner, after, closed := strings.Cut(rest[1:], `"`)
			if !closed || strings.TrimSpace(inner) == "" || strings.HasSuffix(inner, `\`) || after != "" && after[0] != ' ' {
				return text
			}
			end, filler = len(inner)+2, `"Zq xj"`
		case strings.ContainsAny(word, "\"'`["):
			return text
		case len(word) > 1 && word[0] == '/' && word[1] != '/':
			filler = "/zq"
		}
		out = append(out, cmp.Or(filler, rest[:end])...)
		if rest = rest[end:]; rest != "" {
			out, rest = append(out, ' '), rest[1:]
		}
	}
	return string(out)
}

// unplanned returns the warnings of the selected specs' refused steps that
// have no recording.
func (p *pass) unplanned() yamlspec.Diagnostics {
	var warnings yamlspec.Diagnostics
	store := recording.Open(p.settings)
	for _, j := range p.jobs {
		if !j.selected || len(j.Refused) == 0 {
			continue
		}
		store.Expect(j.Outline)
		for _, step := range j.Refused {
			if _, found, err := store.Find(step.Key); err != nil || !found { // it looks in the projects' lock files too
				warnings = append(warnings, step.Warning)
			}
		}
	}
	return warnings.Sorted()
}
