package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`

	ms    int64
	names map[string]int
}

type junitCase struct {
	Name      string         `xml:"name,attr"`
	ClassName string         `xml:"classname,attr"`
	File      string         `xml:"file,attr,omitempty"`
	Time      string         `xml:"time,attr"`
	Skipped   *junitProblem  `xml:"skipped"`
	Error     *junitProblem  `xml:"error"`
	Failure   *junitProblem  `xml:"failure"`
	Flaky     []junitProblem `xml:"flakyFailure"` // Surefire's element, which Jenkins reads
	Out       string         `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr,omitempty"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
	Stack   string `xml:"stackTrace,omitempty"` // where Jenkins looks for a flaky failure's text
}

// junit returns run as JUnit XML, with a suite for each spec. A failure
// outside the tests is a case with an error, or CI would show only green.
func junit(run *results.Run, root, reportDir string) ([]byte, error) {
	doc := junitSuites{Name: "openqa"}
	doc.Time = seconds(run.DurationMS)
	suites := map[string]*junitSuite{}
	add := func(c junitCase, ms int64) {
		name := c.ClassName
		c.ClassName = className(name)
		suite := suites[name]
		if suite == nil {
			suite = &junitSuite{Name: name, Timestamp: run.Started.UTC().Format("2006-01-02T15:04:05"), names: map[string]int{}}
			suites[name], doc.Suites = suite, append(doc.Suites, suite)
		}
		// GitLab keeps only the first case of a name.
		if suite.names[c.Name]++; suite.names[c.Name] > 1 {
			c.Name += fmt.Sprintf(" (%d)", suite.names[c.Name])
		}
		suite.ms += ms
		c.Time, suite.Time = seconds(ms), seconds(suite.ms)
		suite.Cases = append(suite.Cases, c)
		suite.count(c)
		doc.count(c)
	}

	for i := range run.Tests {
		c := junitCaseOf(&run.Tests[i], fromCheckout(root, reportDir))
		if c.File != "" {
			c.File = filepath.ToSlash(fromCheckout(root, filepath.Join(root, c.File)))
		}
		add(c, run.Tests[i].DurationMS)
	}
	problems := run.Errors
	if run.Interrupted && len(problems) == 0 && doc.Failures == 0 {
		problems = []string{"the run was interrupted"}
	}
	for _, text := range problems {
		add(junitCase{Name: "run", ClassName: "openqa", Error: problem(text, "run", text)}, 0)
	}
	data, err := xml.MarshalIndent(doc, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

var specEnding = regexp.MustCompile(`\.(spec\.ya?ml|feature|go)$`)

// className turns tests/shop.spec.yaml into tests.shop, since Jenkins takes
// what follows the last dot for the class and the rest for its package.
func className(file string) string {
	return strings.NewReplacer(".", "_", "/", ".").Replace(specEnding.ReplaceAllString(file, ""))
}

// fromCheckout returns path as the CI server looks for it: from the top of its
// checkout, which may lie above the project's root.
func fromCheckout(root, path string) string {
	for _, top := range []string{os.Getenv("CI_PROJECT_DIR"), os.Getenv("WORKSPACE"), os.Getenv("GITHUB_WORKSPACE"), root} {
		if rel, err := filepath.Rel(top, path); err == nil && filepath.IsLocal(rel) {
			return rel
		}
	}
	return path
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func junitCaseOf(t *results.Test, reportDir string) junitCase {
	c := junitCase{Name: prose.Printable(t.Name), ClassName: cmp.Or(t.File, t.Package, "openqa"), File: t.File}
	step := failedStep(t)
	switch t.Status {
	case results.Passed:
	case results.Skipped:
		c.Skipped = problem(t.SkipReason, "", "")
	case results.NotRun:
		c.Skipped = problem("not run: the run was stopped first", "", "")
	case results.Flaky:
		for _, attempt := range t.Earlier {
			flaky := problem(attempt.Error, "flaky", "")
			flaky.Stack = plain(attempt.Error)
			c.Flaky = append(c.Flaky, *flaky)
		}
	default:
		kind, message, text := "failed", t.Error, t.Error
		if step != nil && step.Failure != nil {
			kind = string(step.Failure.Type)
		}
		if cause := t.Cause; cause != nil {
			message = cause.Summary
			text += fmt.Sprintf("\n\nCause (%s): %s\n%s", cause.Blame, cause.Summary, cause.Fix)
			if cause.Opinion != "" {
				text += "\n\nA model's opinion: " + cause.Opinion
			}
		}
		c.Failure = problem(message, kind, text)
	}

	var out strings.Builder
	for i := range t.Steps {
		s := &t.Steps[i]
		fmt.Fprintf(&out, "%-7s %s: %s\n", s.Status, place(t, s), stepLine(s))
		for _, problem := range seriousProblems(s) {
			fmt.Fprintf(&out, "        %s\n", problem)
		}
	}
	if t.NoChecks {
		out.WriteString("This test has no checks.\n")
	}
	c.Out = plain(out.String())
	if step != nil && step.Screenshot != "" {
		c.Out += "[[ATTACHMENT|" + filepath.ToSlash(filepath.Join(reportDir, step.Screenshot)) + "]]\n"
	}
	return c
}

func problem(message, kind, text string) *junitProblem {
	first, _, _ := strings.Cut(message, "\n")
	return &junitProblem{Message: prose.Line(first, 300), Type: kind, Text: plain(text)}
}

// plain keeps text from asking the CI server to attach a file.
func plain(text string) string {
	return strings.ReplaceAll(prose.Printable(text), "[[ATTACHMENT|", "[ [ATTACHMENT|")
}

func seconds(ms int64) string {
	return fmt.Sprintf("%.3f", (time.Duration(ms) * time.Millisecond).Seconds())
}
