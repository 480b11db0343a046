// Package specedit adds steps and tests to the text of a spec or a feature
// file, and leaves the rest of it as it was written.
package specedit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

// A Source is a file with no errors in it. It is never changed: an edit returns another.
type Source struct {
	Name string // from the project's root

	saved []byte // as it was read, for its encoding and line ends
	lines []string
	tests []test
}

// A Place is the gap before one of a test's steps, or after its last. Both count from 0.
type Place struct{ Test, Step int }

// A test is where one is written. Lines count from 1.
type test struct {
	line  int
	steps []int // the line on which each starts
	plain bool  // each step has lines of its own
}

// Read returns the Source of a file that holds src.
func Read(name string, src []byte) (*Source, error) {
	return (&Source{Name: name, saved: src}).with(strings.Split(string(source.Normalize(src)), "\n"))
}

func (s *Source) with(lines []string) (_ *Source, err error) {
	edited := &Source{Name: s.Name, saved: s.saved, lines: lines}
	if specpaths.IsFeature(s.Name) {
		edited.tests, err = scenarios(edited.text())
	} else {
		edited.tests, err = edited.yamlTests()
	}
	return edited, err
}

func (s *Source) text() string { return strings.Join(s.lines, "\n") }

// Bytes returns the file, with the encoding and the line ends that it was read with.
func (s *Source) Bytes() []byte {
	text := s.text()
	if bytes.Contains(bytes.ReplaceAll(s.saved, []byte{0}, nil), []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	encoding := unicode.UTF8
	switch {
	case bytes.HasPrefix(s.saved, []byte("\xef\xbb\xbf")):
		encoding = unicode.UTF8BOM
	case bytes.HasPrefix(s.saved, []byte("\xff\xfe")):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(s.saved, []byte("\xfe\xff")):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	out, _ := encoding.NewEncoder().Bytes([]byte(text)) // these hold any text
	return out
}

// Tests returns how many tests there are.
func (s *Source) Tests() int { return len(s.tests) }

// TestLine returns the line on which a test starts.
func (s *Source) TestLine(test int) int { return s.tests[test].line }

// End returns the Place after a test's last step.
func (s *Source) End(test int) Place { return Place{test, len(s.tests[test].steps)} }

// Line returns the line of the step after p, or 0 if there is none.
func (s *Source) Line(p Place) int {
	if p == s.End(p.Test) {
		return 0
	}
	return s.tests[p.Test].steps[p.Step]
}

// PlaceOf returns the Place that has the steps above line before it.
func (s *Source) PlaceOf(line int) (Place, error) {
	for i, t := range slices.Backward(s.tests) {
		if t.line <= line && line <= len(s.lines) && !s.leavesTests(t.line, line) {
			above, _ := slices.BinarySearch(t.steps, line)
			if above > 0 && t.plain && line <= s.lastLine(t.steps[above-1]) {
				above-- // the line continues that step
			}
			return Place{i, above}, nil
		}
	}
	var starts []string
	for _, t := range s.tests[:min(len(s.tests), 10)] {
		starts = append(starts, fmt.Sprint(t.line))
	}
	return Place{}, fmt.Errorf("%s:%d is in no test: name a step of one; tests start at lines %s", s.Name, line, strings.Join(starts, ", "))
}

// leavesTests reports whether a key of the file itself starts after from, and by to.
func (s *Source) leavesTests(from, to int) bool {
	return !specpaths.IsFeature(s.Name) && slices.ContainsFunc(s.lines[from:to], func(line string) bool { return line != "" && !strings.ContainsAny(line[:1], " \t-#") })
}

// Insert puts steps, each as it would be typed, at p. With replace they take
// the place of the step there.
func (s *Source) Insert(p Place, steps []string, replace bool) (*Source, error) {
	t := s.tests[p.Test]
	if !t.plain {
		spread, err := s.spreadOut(p.Test)
		if err != nil {
			return nil, err
		}
		return spread.Insert(p, steps, replace)
	}
	near := t.steps[min(p.Step, len(t.steps)-1)]
	from := s.lastLine(near)
	to := from
	if p.Step < len(t.steps) && replace {
		from = near - 1
	} else if p.Step < len(t.steps) {
		for from = near - 1; isComment(s.lines[from-1]); from-- { // a comment stays with its step
		}
		to = from
	}
	written, err := s.stepLines(indentOf(s.lines[near-1]), steps)
	if err != nil {
		return nil, err
	}
	return s.with(slices.Concat(s.lines[:from], written, s.lines[to:]))
}

func (s *Source) stepLines(indent string, steps []string) (lines []string, err error) {
	for _, step := range steps {
		line := "- " + Item(step)
		if specpaths.IsFeature(s.Name) {
			if line = "* " + step; keyed.MatchString(step) || strings.Contains(step, "\n") {
				return nil, fmt.Errorf("a feature file takes only sentences of one line, not %q", step)
			}
		}
		lines = append(lines, indent+line)
	}
	return lines, nil
}

// lastLine returns the last of the lines that continue the one at first.
func (s *Source) lastLine(first int) int {
	last, depth, inDocString := first, len(indentOf(s.lines[first-1])), false
	for i := first; i < len(s.lines); i++ {
		text := strings.TrimSpace(s.lines[i])
		fence := specpaths.IsFeature(s.Name) && (strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "```"))
		switch {
		case fence:
			last, inDocString = i+1, !inDocString
		case text == "" || isComment(text) || inDocString:
		case len(indentOf(s.lines[i])) > depth || strings.HasPrefix(text, "|"):
			last = i + 1
		default:
			return last
		}
	}
	return last
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
