package yamlspec

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

var kinds = map[string]Kind{"verify": Verify, "action": Action, "judge": Judge, "tool": Tool, "go": Go, "mock": Mock, "as": As}

// steps returns the steps of the list n. A step with an error is kept, so that
// its list is not also reported as empty.
func (r reader) steps(n *yaml.Node) []item {
	if yamldoc.Is(n, yaml.ScalarNode) && !yamldoc.Absent(n) {
		// One step needs no list, but the lines of several would run together.
		if n := yamldoc.Resolve(n); strings.HasPrefix(n.Value, "-") || !strings.Contains(r.Line(n.Line), n.Value) {
			r.Errorf(r.Pos(n), "steps must be a list: start each with a dash and a space")
		}
	}
	r.CheckCommas(n)
	nodes := yamldoc.Items(n)
	items := make([]item, 0, len(nodes))
	for _, n := range nodes {
		if n.Kind == yaml.AliasNode && yamldoc.Is(n, yaml.SequenceNode) || n.Kind == yaml.SequenceNode && n.Style != yaml.FlowStyle {
			items = append(items, r.steps(n)...)
		} else {
			items = append(items, r.step(yamldoc.Resolve(n)))
		}
	}
	return items
}

func (r reader) step(n *yaml.Node) item {
	switch {
	case n.Kind != yaml.MappingNode:
		return r.textStep(n, n, Plain, "a step")
	case r.BarePlaceholder(n):
		return item{}
	case len(n.Content) == 0:
		r.Errorf(r.Pos(n), "this step is empty")
		return item{}
	}
	first := n.Content[0].Value
	keyed := yamldoc.KeyLike(first) || slices.Contains(stepKeys, strings.ToLower(first)) && first != "Verify"
	if keyed {
		return r.keyedStep(n)
	}
	text, ok := r.Sentence(n)
	if !ok {
		r.Errorf(r.Pos(n), "a step is one sentence, but YAML reads this one as a mapping because of its colon: put all of it in quotes, or after `- |` on lines of its own")
	}
	r.WarnOfShellVariables(r.Pos(n), text)
	return item{Step: Step{Pos: r.Pos(n), TextPos: r.Pos(n), Text: text}}
}

// textStep returns the step n, whose text is value.
func (r reader) textStep(n, value *yaml.Node, kind Kind, what string) item {
	value = yamldoc.Resolve(value)
	reported := len(r.Diagnostics)
	s := Step{Pos: r.Pos(n), TextPos: r.Pos(value), Kind: kind, Text: strings.TrimSpace(r.Prose(value, what))}
	if (s.Text == "" || yamldoc.Absent(value)) && len(r.Diagnostics) == reported {
		r.Errorf(s.Pos, "this step is empty")
	}
	switch {
	case value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		line, _, _ := strings.Cut(s.Text, "\n")
		word, _, _ := strings.Cut(line, " ")
		s.TextPos = r.Find(r.At(value.Line+1, 1), word)
	case value.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && r.quotedAt(s.TextPos):
		s.TextPos.Column++
	}
	if kind != Go {
		r.WarnOfShellVariables(s.TextPos, s.Text)
	}
	return item{Step: s}
}

func (r reader) quotedAt(pos Pos) bool {
	_, from := r.Split(pos)
	return strings.HasPrefix(from, `"`) || strings.HasPrefix(from, "'")
}

func (r reader) keyedStep(n *yaml.Node) item {
	if key := n.Content[0]; len(n.Content) == 2 && key.Tag != "!!merge" && source.Nearest(key.Value, stepKeys) == "" {
		r.Errorf(r.Pos(key), "unknown key %q in a step: write the step as a sentence, such as `Click \"Save\"`%s", key.Value, source.Suggest(key.Value, stepKeys, "valid keys"))
		return item{}
	}
	fields := r.Fields(n, "a step", stepKeys)
	var main *yamldoc.Pair
	for i, p := range fields {
		switch {
		case p.Name == "with" || !slices.Contains(stepKeys, p.Name):
		case main != nil:
			r.Errorf(r.Pos(p.Key), "a step cannot have both %s and %s: put a dash before each", main.Name, p.Name)
		default:
			main = &fields[i]
		}
	}
	with := fields.Get("with")
	if with != nil && (main == nil || !slices.Contains([]string{"tool", "do", "mock"}, main.Name)) {
		r.Errorf(r.keyPos(fields, "with", n), "`with` belongs in the same step as `tool`, `do` or `mock`")
	}
	if main == nil {
		return item{}
	}
	it := r.textStep(n, main.Value, kinds[main.Name], main.Name)
	switch it.call = main.Name == "do"; {
	case it.call:
		for _, p := range r.Pairs(with, "with") {
			it.args = append(it.args, argument{located{p.Name, r.Pos(p.Key)}, located{r.Cell(p), r.Pos(p.Value)}})
			r.WarnOfShellVariables(r.Pos(p.Value), p.Value.Value)
		}
	case it.Kind == Mock:
		it.With = r.mock(it.Step, with)
	case it.Kind == Tool && r.Pairs(with, "with") != nil:
		it.With = r.json(with)
	}
	return it
}

var jsonNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d{1,2})?$`)

// json returns n as JSON, with its keys in order.
func (r reader) json(n *yaml.Node) string {
	var parts []string
	switch n = yamldoc.Resolve(n); n.Kind {
	case yaml.MappingNode:
		for _, p := range r.Pairs(n, "a mapping") {
			if yamldoc.Absent(p.Value) {
				r.Cell(p)
			}
			parts = append(parts, jsonString(p.Name)+":"+r.json(p.Value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case yaml.SequenceNode:
		for _, item := range n.Content {
			parts = append(parts, r.json(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	text := r.Prose(n, "a value")
	r.WarnOfShellVariables(r.Pos(n), text)
	switch {
	case n.Tag == "!!null":
		return "null"
	case n.Tag == "!!bool":
		return strings.ToLower(text)
	case n.Style == 0 && jsonNumber.MatchString(text):
		return text
	}
	return jsonString(text)
}

func jsonString(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string into memory cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}
