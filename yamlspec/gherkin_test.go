package yamlspec

import (
	"slices"
	"testing"
)

func TestScenariosThatCucumberTakes(t *testing.T) {
	const step = "\n    Then I see \"x\"\n"
	spec, problems := Parse("a.feature", []byte("Feature: F\n  Scenario: One"+step+"  Scenario: One (2)"+step+"  Scenario: One"+step+"  Scenario: Later\n"), nil)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	var got []string
	for _, test := range spec.Tests {
		got = append(got, test.Name+"|"+test.Skip)
	}
	if want := []string{"One|", "One (2)|", "One (3)|", "Later|it has no steps yet"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
