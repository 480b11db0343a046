package repair

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/yamlspec"
)

// Spec returns the Problem of the spec file with a YAML syntax error.
func Spec(file, src string, shared *yamlspec.Shared, fault yamlspec.Diagnostic) Problem {
	return Problem{What: "a YAML file of browser tests", Text: src, Error: fault.Error(), Accept: func(fixed string) error {
		spec, diagnostics := yamlspec.Parse(file, []byte(fixed), shared)
		if i := slices.IndexFunc(diagnostics, func(d yamlspec.Diagnostic) bool { return !d.Warning }); i >= 0 {
			return fmt.Errorf("it is not a valid spec either: %s", diagnostics[i].Message)
		}
		return sameSpec(src, fixed, spec)
	}}
}

var (
	dash    = regexp.MustCompile(`(?m)^[ \t]*-`)
	item    = regexp.MustCompile(`(?m)^[ \t]*-[ \t]+\S`)
	stepKey = regexp.MustCompile(`^(verify|action|judge|tool|go):\s*`)
)

// sameSpec returns nil if fixed, which reads as spec, says what broken does.
func sameSpec(broken, fixed string, spec *yamlspec.Spec) error {
	before, after := words(broken), words(fixed)
	for i, word := range before {
		if i == len(after) || after[i] != word {
			return fmt.Errorf("it drops or changes the word %q", word)
		}
	}
	if len(after) > len(before) {
		return fmt.Errorf("it adds the word %q", after[len(before)])
	}

	// With the same words, a step could still be folded into the one above it.
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(fixed), &doc); err != nil {
		return fmt.Errorf("it does not parse either: %w", err)
	}
	if countItems(&doc) < len(item.FindAllString(broken, -1)) {
		return errors.New("it drops a step or another item of a list")
	}

	written, lines := readings(broken), strings.Split(fixed, "\n")
	for step := range spec.AllSteps() {
		if step.Pos.File == spec.File && !written[step.Text] && !written[content(lines[step.Pos.Line-1])] {
			return fmt.Errorf("it changes the wording of a step to %q", step.Text)
		}
	}
	return nil
}

// words returns what a YAML text says, without the marks that give it structure.
func words(text string) []string {
	return strings.FieldsFunc(dash.ReplaceAllString(text, ""), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`"'\:,[]{}`, r)
	})
}

// content returns a line without its indentation and dash.
func content(line string) string { return strings.TrimSpace(dash.ReplaceAllString(line, "")) }

// readings returns each line of a broken file, and each step that the line
// could have been meant as.
func readings(src string) map[string]bool {
	all := map[string]bool{}
	for line := range strings.Lines(src) {
		line = content(line)
		all[line], all[line+"]"], all[line+"}"] = true, true, true
		text := stepKey.ReplaceAllString(line, "")
		all[text] = true
		for _, quote := range []string{`"`, `'`} {
			if inner, ok := strings.CutPrefix(text, quote); ok {
				if strings.Count(inner, quote)%2 == 1 {
					inner = strings.TrimSuffix(inner, quote)
				}
				all[inner] = true
			}
		}
	}
	return all
}

func countItems(n *yaml.Node) int {
	count := 0
	if n.Kind == yaml.SequenceNode && n.Style&yaml.FlowStyle == 0 {
		count = len(n.Content)
	}
	for _, child := range n.Content {
		count += countItems(child)
	}
	return count
}
