package specedit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

var (
	// keyed matches a step that is YAML and no sentence: `do: log in`, `{tool: x, with: {}}` or `- "Go back"`.
	keyed = regexp.MustCompile(`^([a-z]+:\s|\{\s*[a-z]+:\s|-\s)`)

	declared = regexp.MustCompile(`(?s)^(verify|action|judge):\s+(.*)`)
)

// IsSentence reports whether a typed step is in English, and so calls no group, tool or code.
func IsSentence(step string) bool { return declared.MatchString(step) || !keyed.MatchString(step) }

// Item returns a typed step as one line of YAML, less its dash.
func Item(step string) string {
	if m := declared.FindStringSubmatch(step); m != nil {
		return m[1] + ": " + scalar(m[2])
	}
	if keyed.MatchString(step) && !strings.ContainsFunc(step, isLineEnd) {
		return strings.TrimSpace(strings.TrimPrefix(step, "-"))
	}
	return scalar(step)
}

func isLineEnd(r rune) bool { return unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) }

func scalar(text string) string {
	node := textNode(text)
	if strings.ContainsFunc(text, isLineEnd) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return strings.TrimSuffix(encode(node), "\n")
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
}

func encode(node *yaml.Node) string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(node) // a parsed node always can be
	return out.String()
}

// valueOf returns the value of a key in a mapping, or nil.
func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// tree parses the file anew, so the caller may change what it returns.
func (s *Source) tree() (root, tests *yaml.Node, err error) {
	doc := yamldoc.Parse(s.Name, []byte(s.text()), "steps")
	if err := doc.Diagnostics.Err(); err != nil {
		return nil, nil, err
	}
	if tests = valueOf(doc.Root, "tests"); tests == nil || tests.Kind != yaml.SequenceNode {
		return nil, nil, fmt.Errorf("%s has no list under `tests`", s.Name)
	}
	return doc.Root, tests, nil
}

func (s *Source) yamlTests() (found []test, err error) {
	_, tests, err := s.tree()
	if err != nil {
		return nil, err
	}
	for _, node := range tests.Content {
		t, steps := test{line: node.Line}, valueOf(node, "steps")
		t.plain = steps != nil && steps.Kind == yaml.SequenceNode && steps.Style&yaml.FlowStyle == 0
		for _, step := range listed(steps) {
			line := step.Line
			for t.plain && !strings.HasPrefix(strings.TrimSpace(s.lines[line-1]), "-") {
				line-- // its dash stands alone
			}
			t.steps = append(t.steps, line)
		}
		found = append(found, t)
	}
	return found, nil
}

// listed returns the items of steps as they are written: an alias is one.
func listed(steps *yaml.Node) []*yaml.Node {
	switch {
	case steps == nil:
		return nil
	case steps.Kind == yaml.SequenceNode:
		return steps.Content
	}
	return []*yaml.Node{steps}
}

// spreadOut writes the file again with a line for each step of one test. Comments survive that; blank lines do not.
func (s *Source) spreadOut(test int) (*Source, error) {
	errElsewhere := fmt.Errorf("%s:%d: this test has no steps of its own to add to: write one under it", s.Name, s.tests[test].line)
	if len(s.tests[test].steps) == 0 {
		return nil, errElsewhere
	}
	root, tests, err := s.tree()
	if err != nil {
		return nil, err
	}
	steps := valueOf(tests.Content[test], "steps")
	if steps.Kind != yaml.SequenceNode {
		*steps = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{new(*steps)}}
	}
	last := steps.Content[len(steps.Content)-1]
	last.LineComment, steps.LineComment = strings.TrimSpace(last.LineComment+" "+steps.LineComment), ""
	root.Style, tests.Style, tests.Content[test].Style, steps.Style = 0, 0, 0, 0
	return s.with(strings.Split(encode(root), "\n"))
}

// A Test is one to add.
type Test struct {
	Name  string
	Steps []string // as typed

	// From, if set, holds a test whose fixtures, options and rows it shares,
	// and whose steps up to At come before its own.
	From *Source
	At   Place
}

// New returns a file that holds just t. A feature file cannot say its url, and so needs an empty one.
func New(name, url string, t Test) (*Source, error) {
	s := &Source{Name: name}
	if specpaths.IsFeature(name) {
		s.lines = []string{"Feature: " + t.Name, ""}
		return s.Add(t)
	}
	var lines []string
	if url != "" {
		lines = append(lines, "url: "+scalar(url))
	}
	written, err := s.testLines("  ", t)
	if err != nil {
		return nil, err
	}
	return s.with(slices.Concat(lines, []string{"tests:"}, written, []string{""}))
}

// Add puts t after the file's last test.
func (s *Source) Add(t Test) (*Source, error) {
	if specpaths.IsFeature(s.Name) {
		return s.addScenario(t)
	}
	root, tests, err := s.tree()
	if err != nil {
		return nil, err
	}
	if tests.Style&yaml.FlowStyle != 0 && len(tests.Content) > 0 {
		root.Style, tests.Style = 0, 0
		spread, err := s.with(strings.Split(encode(root), "\n"))
		if err != nil {
			return nil, err
		}
		return spread.Add(t)
	}
	dash := s.tests[len(s.tests)-1].line
	for !strings.HasPrefix(strings.TrimSpace(s.lines[dash-1]), "-") {
		dash--
	}
	indent, end := indentOf(s.lines[dash-1]), s.lastLine(dash)
	for end < len(s.lines) && isComment(s.lines[end]) && len(indentOf(s.lines[end])) > len(indent) {
		end++
	}
	written, err := s.testLines(indent, t)
	if err != nil {
		return nil, err
	}
	if end == len(s.lines) {
		written = append(written, "")
	}
	return s.with(slices.Concat(s.lines[:end], []string{""}, written, s.lines[end:]))
}

func (s *Source) testLines(indent string, t Test) ([]string, error) {
	head := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode("name"), textNode(t.Name)}}
	var earlier []string
	if t.From != nil {
		if specpaths.IsFeature(t.From.Name) {
			return nil, errBranch
		}
		_, tests, err := t.From.tree()
		if err != nil {
			return nil, err
		}
		from := tests.Content[t.At.Test]
		for pair := range slices.Chunk(from.Content, 2) {
			if !slices.Contains([]string{"name", "description", "skip", "only", "steps"}, pair[0].Value) {
				head.Content = append(head.Content, pair...)
			}
		}
		if t.At.Step > 0 {
			earlier = linesOf(encode(&yaml.Node{Kind: yaml.SequenceNode, Content: listed(valueOf(from, "steps"))[:t.At.Step]}))
		}
	}
	steps, err := s.stepLines("", t.Steps)
	var lines []string
	for _, line := range append(linesOf(encode(head)), "steps:") {
		lines = append(lines, indent+"  "+line)
	}
	lines[0] = indent + "- " + strings.TrimSpace(lines[0])
	for _, line := range append(earlier, steps...) {
		lines = append(lines, indent+"    "+line)
	}
	return lines, err
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

var errBranch = errors.New("steps that go on from a scenario can only be saved into it, and those that go on from a YAML test only as YAML")
