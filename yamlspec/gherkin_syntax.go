package yamlspec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// maxFeatureLine is the longest line that the Gherkin library reads.
const maxFeatureLine = 64<<10 - 1

var gherkinError = regexp.MustCompile(`(?m)^\((\d+):(\d+)\): (.*)$`)

// parse returns the file's feature, or nil once it has reported why not.
func (r featureReader) parse() *messages.Feature {
	for i, line := range r.Lines() {
		if len(line) > maxFeatureLine {
			r.Errorf(r.At(i+1, 1), "this line is longer than the limit of 64 KiB")
		}
	}
	if r.Diagnostics.HasErrors() {
		return nil
	}
	doc, err := gherkin.ParseGherkinDocument(strings.NewReader(r.Text), func() string { return "" })
	if err == nil {
		if doc.Feature == nil {
			r.Errorf(r.At(1, 1), "the file is empty: a feature needs `Feature:` and scenarios")
		}
		return doc.Feature
	}
	for _, m := range gherkinError.FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(m[1]) // digits, by the pattern
		column, _ := strconv.Atoi(m[2])
		r.Add(Diagnostic{Pos: r.At(min(line, strings.Count(strings.TrimRight(r.Text, "\n"), "\n")+1), max(column, 1)), Message: explainGherkin(m[3], r.Line(line)), Syntax: true})
	}
	if len(r.Diagnostics) == 0 {
		r.Add(Diagnostic{Pos: r.At(1, 1), Message: "invalid Gherkin: " + err.Error(), Syntax: true})
	}
	return nil
}

func explainGherkin(problem, line string) string {
	expected, _, unexpected := strings.Cut(problem, ", got '")
	switch {
	case strings.Contains(problem, "end of file") && strings.Contains(problem, "#DocStringSeparator, #Other"):
		return "a doc string is never closed"
	case strings.Contains(problem, "end of file"):
		return "the file ends too early: a tag needs a scenario below it"
	case unexpected && strings.HasPrefix(line, "```"):
		return source.FenceMessage
	case unexpected && strings.Contains(line, "\u00a0"):
		return "this line holds a no-break space, which cannot follow a keyword: use a plain one"
	case unexpected && strings.Contains(expected, "#FeatureLine"):
		return "a feature file starts with `Feature:` and a name; for another language, put `# language: CODE` on the first line"
	case unexpected:
		return "this line is not Gherkin here: a step starts with a keyword such as Given, When, Then, And or *, and a scenario with `Scenario:`"
	case strings.Contains(problem, "inconsistent cell count"):
		return `this row has another number of cells than the first: close it with |, and write \| for a bar in a cell`
	}
	return "invalid Gherkin: " + problem
}

// checkDescription reports lines that were meant as steps or scenarios. Gherkin
// takes any line with a misspelled keyword below a heading for free text.
func (r featureReader) checkDescription(heading *messages.Location, description string, hasSteps bool) {
	var keywords []string
	if hasSteps {
		keywords = r.dialect.StepKeywords()
	}
	keywords = slices.Concat(keywords, r.dialect.ScenarioKeywords(), r.dialect.ScenarioOutlineKeywords(), r.dialect.BackgroundKeywords(), r.dialect.ExamplesKeywords())
	for i := range keywords {
		keywords[i] = strings.TrimSpace(keywords[i])
	}
	at := r.At(int(heading.Line)+1, 1)
	lines := strings.Split(description, "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		at = r.Find(at, line)
		word := strings.Fields(line)[0]
		if title, _, ok := strings.Cut(line, ":"); ok && source.Nearest(title, keywords) != "" {
			word = title
		}
		near := source.Nearest(word, keywords)
		rest := strings.TrimLeft(line[len(word):], ": \t\u00a0")
		stepsFollow := i+1 < len(lines) && r.isStep(lines[i+1])
		// A plain word is a slip only where the line reads as nothing else: `Give I go to /`.
		if slices.Contains(plainWords, strings.ToLower(word)) && (!strings.HasPrefix(rest, "I ") || !isPlainStep(rest)) {
			near = ""
		}
		meant := isPlainStep(rest) || len(near) > 3 && source.IsSlip(word, near) || i == 0 && strings.EqualFold(near, strings.TrimSpace(word))
		switch outside := !hasSteps && r.isStep(line) && word != "*"; {
		case outside && i == 0 && isPlainStep(rest):
			r.Errorf(at, "this step is outside any scenario, so it would not run: put `Background:` or `Scenario:` above it")
		case outside && (i == 0 || isPlainStep(rest)):
			r.Warnf(at, "this step is outside any scenario, so it does not run: put `Background:` or `Scenario:` above it")
		case near != "" && (stepsFollow || hasSteps && meant):
			r.Errorf(at, "Gherkin reads this line as a description, so it would not run: write the keyword as %q, with a plain space after a step's and a colon after a heading's", near)
		case hasSteps && (isPlainStep(line) || isPlainStep(rest)):
			r.Warnf(at, "Gherkin reads this line as a description, so it does not run: if it is a step, start it with a keyword")
		case hasSteps && near != "":
			r.Warnf(at, "Gherkin reads this line as a description, so it does not run; did you mean %q?", near)
		}
		at.Line, at.Column = at.Line+1, 1
	}
}

func (r featureReader) isStep(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc(r.dialect.StepKeywords(), func(keyword string) bool { return strings.HasPrefix(line, keyword) })
}

// isPlainStep reports whether the grammar takes text.
func isPlainStep(text string) bool {
	_, ok := grammar.Parse(text, wording.Undeclared)
	return ok
}

// plainWords start descriptions, and only look like slips for a keyword.
var plainWords = []string{"the", "they", "them", "than", "an", "any", "add", "end", "put", "buy", "bug", "what", "where", "give", "gives", "even"}
