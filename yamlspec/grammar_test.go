package yamlspec

import (
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

func TestRememberedValuesAreKnownFromThenOn(t *testing.T) {
	const remember, use = `Remember the text of the "Order" heading as order`, `Verify "{{order}}" is visible`
	clean(t, "a.spec.yaml", head+remember+"\n      - "+use)
	clean(t, "a.spec.yaml", "hooks: {beforeEach: ['"+remember+"']}\n"+head+use)
	for _, src := range []string{head + use + "\n      - " + remember, head + remember + "\n  - name: Two\n    steps: ['" + use + "']"} {
		if _, problems := Parse("a.spec.yaml", []byte(src), nil); !strings.Contains(problems.Error(), "unknown placeholder {{order}}") {
			t.Errorf("%s\ngave: %v", src, problems)
		}
	}
}

func TestTablesAndDocStringsNeedNoModel(t *testing.T) {
	steps := clean(t, "shop.feature", string(read(t, "shop.feature"))).Tests[0].Steps
	var values []string
	for _, step := range steps[:len(steps)-1] { // the last is a table that only a model can read
		plan, ok := grammar.Parse(step.Text, wording.Undeclared)
		if !ok {
			t.Errorf("the grammar does not take %q", step.Text)
		}
		for _, op := range plan {
			values = append(values, op.Value)
		}
	}
	for _, want := range []string{"01234", "s3cret", "Ring \"twice\"\nthen wait"} {
		if !slices.Contains(values, want) {
			t.Errorf("no step types %q: %q", want, values)
		}
	}
}

func TestAKeywordSaysWhetherALocationIsChecked(t *testing.T) {
	spec := clean(t, "a.feature", `Feature: Shop
  Scenario Outline: One
    Given I click "Sign in"
    And I am on "/admin"
    Then I am on "<path>"
    And I click "Back"
    But the user is on /pots
    When I reload the page
    And I am on "/pots"
    Examples:
      | path   |
      | /login |
`)
	var got []Kind
	for _, step := range spec.Tests[0].Steps {
		got = append(got, step.Kind)
	}
	if want := []Kind{Plain, Action, Verify, Plain, Verify, Plain, Plain}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
