package specedit

import (
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

func parseFeature(text string) (*messages.Feature, error) {
	doc, err := gherkin.ParseGherkinDocument(strings.NewReader(text), func() string { return "" })
	if err != nil || doc.Feature == nil {
		return &messages.Feature{Language: gherkin.DefaultDialect}, err
	}
	return doc.Feature, nil
}

func scenarios(text string) (found []test, err error) {
	feature, err := parseFeature(text)
	add := func(scenario *messages.Scenario) {
		if scenario == nil {
			return
		}
		t := test{line: int(scenario.Location.Line), plain: len(scenario.Steps) > 0}
		for _, step := range scenario.Steps {
			t.steps = append(t.steps, int(step.Location.Line))
		}
		found = append(found, t)
	}
	for _, child := range feature.Children {
		if add(child.Scenario); child.Rule != nil {
			for _, inner := range child.Rule.Children {
				add(inner.Scenario)
			}
		}
	}
	return found, err
}

func (s *Source) addScenario(t Test) (*Source, error) {
	if t.From != nil {
		return nil, errBranch
	}
	feature, err := parseFeature(s.text())
	if err != nil {
		return nil, err
	}
	keywords := gherkin.DialectsBuiltin().GetDialect(feature.Language).ScenarioKeywords()
	steps, err := s.stepLines("    ", t.Steps)
	if err != nil {
		return nil, err
	}
	before := linesOf(strings.TrimRight(s.text(), "\n"))
	return s.with(slices.Concat(before, []string{"", "  " + keywords[len(keywords)-1] + ": " + t.Name}, steps, []string{""}))
}
