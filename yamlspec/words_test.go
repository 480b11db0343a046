package yamlspec

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const teamWords = `
groups:
  log in:
    phrase: ['I am logged in as "{user}"', 'I sign in as {user}']
    params: {user: , password: fern}
    steps: ['Fill "Login" with "{{user}}/{{password}}"']
  order:
    phrase: I order {count} of "{plant} seeds"
    steps: ['Fill "{{plant}}" with "{{count}}"']
  greeted:
    phrase: '"{user}" is greeted'
    steps: [Go to /, 'I see "Hello {{user}}"']
fixtures:
  customer: {setup: ['I am logged in as "bob"']}
users:
  bob: {use: customer}
`

// parseWith parses a spec beside teamWords and some data files.
func parseWith(t *testing.T, name, src string, files map[string]string) (*Spec, Diagnostics) {
	t.Helper()
	shared, problems := ParseShared(map[string][]byte{"tests/team.shared.yaml": []byte(teamWords)})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	shared.ReadFile = func(name string) ([]byte, error) {
		if text, ok := files[name]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
	return Parse("tests/"+name, []byte(src), shared)
}

func oneTest(steps ...string) string {
	return "tests:\n  - name: One\n    steps:\n      - " + strings.Join(steps, "\n      - ") + "\n"
}

func TestPhrasesCallGroups(t *testing.T) {
	for step, want := range map[string]string{
		`I am logged in as "ann"`:                  "map[password:fern user:ann]",
		`Given i'm LOGGED in as “Ann and Bob”.`:    "map[password:fern user:Ann and Bob]",
		`I am logged in as {{unique}}`:             "map[password:fern user:{{unique}}]",
		`I am logged in as ""`:                     "map[password:fern user:]",
		`I sign in as ann@example.test`:            "map[password:fern user:ann@example.test]",
		`I order 3 of "Sweet pea seeds"`:           "map[count:3 plant:Sweet pea]",
		`verify: '"ann" is greeted'`:               "map[user:ann]",
		`I am logged in as ann`:                    "map[]",
		`I am not logged in as "ann"`:              "map[]",
		`I am logged in as "ann" and I see "Fern"`: "map[]",
		`I sign in as Ann Lee`:                     "map[]",
		`I order 3 of "Sweet pea bulbs"`:           "map[]",
	} {
		spec, problems := parseWith(t, "a.spec.yaml", oneTest(step), nil)
		if got := fmt.Sprint(spec.Tests[0].Steps[0].Params); len(problems) > 0 || got != want {
			t.Errorf("%s: got %s, want %s\n%v", step, got, want, problems)
		}
	}
}

func TestOwnWordsInGherkin(t *testing.T) {
	spec, problems := parseWith(t, "a.feature", `Feature: A
  Scenario: One
    Given I am logged in as "ann":
      | password | ivy |
    And I am on the checkout page
    When I switch to the user "bob"
    Then I am on the checkout page
`, nil)
	var got []string
	for _, step := range spec.Tests[0].Steps {
		got = append(got, fmt.Sprintf("%s|%s|%v", step.Kind, step.Text, step.Params))
	}
	want := []string{
		`|Fill "Login" with "{{user}}/{{password}}"|map[password:ivy user:ann]`,
		"action|I am on the checkout page|map[]", "as|bob|map[]", "verify|I am on the checkout page|map[]",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(problems) > 0 {
		t.Errorf("(-want +got):\n%s%v", diff, problems)
	}
	if users := spec.Tests[0].Users; len(users) != 1 || !spec.Tests[0].Uses("customer") || len(spec.Fixtures) != 1 || len(spec.Sources) != 2 {
		t.Errorf("users %v, fixtures %v, sources %v", users, spec.Fixtures, spec.Sources)
	}
}

func TestUsersFromRows(t *testing.T) {
	spec, problems := parseWith(t, "a.spec.yaml", `
users: {ann: {config: {locale: de-DE}}}
tests: [{name: "As {{who}}", data: [{who: ann}, {who: bob}, {who: me}], steps: [{as: "{{who}}"}, Reload]}]`, nil)
	if users := spec.Tests[0].Users; len(problems) > 0 || len(users) != 2 || users[0].Config.Locale != "de-DE" || users[1].Use[0] != "customer" {
		t.Errorf("got %v\n%v", users, problems)
	}
}

func TestOwnWordsErrors(t *testing.T) {
	group := func(body string) string { return "groups:\n  g: {" + body + "}\n" + oneTest("do: g") }
	for src, want := range map[string]string{
		oneTest("as: bobb"):         `4:13: unknown user "bobb"; did you mean "bob"?`,
		oneTest("as:"):              `4:9: this step is empty`,
		oneTest(`as: "{{unique}}"`): `4:14: a user's name can hold only columns`,
		"users: {ann: {use: [custmer]}}\n" + oneTest("as: ann"): `1:21: unknown fixture "custmer"; did you mean "customer"?`,
		"users: {ann: {uses: a}}\n" + oneTest("as: ann"):        `1:15: unknown key "uses" in a user`,
		"users: {me: {}}\n" + oneTest("as: me"):                 `1:9: "me" is the user that a test starts as`,
		"hooks: {beforeAll: [as: bob]}\n" + oneTest("Reload"):   `1:21: beforeAll runs as one user`,

		group(`phrase: "{a}", steps: [Reload]`):                                                                 `2:15: a phrase needs words of its own`,
		group(`phrase: "I am {a", steps: [Reload]`):                                                             `2:15: a brace of this phrase has no partner`,
		group(`phrase: "I am {a}", steps: [Reload]`):                                                            `2:21: no step of group "g" uses {{a}}`,
		group(`phrase: "I am {usr}", params: user, steps: Reload`):                                              `2:21: group "g" has no parameter "usr"; did you mean "user"?`,
		group(`phrase: I go on, steps: [I go on]`):                                                              `group "g" calls itself`,
		group(`phrase: I sign in as ann, steps: [Reload]`) + "      - I sign in as ann":                         `7:9: two phrases take this step, that of group "g" (tests/a.spec.yaml:2:15) and that of group "log in" (tests/team.shared.yaml:4:44)`,
		"groups:\n  a: {phrase: I go, steps: Reload}\n  b: {phrase: i go., steps: Reload}\n" + oneTest("do: a"): `3:15: group "a" has the same phrase`,

		oneTest(`verify: I am logged in as "ann"`): `4:17: this step is written as a check`,
		oneTest(`Then I am logged in as "ann"`):    `4:9: this step is written as a check`,
	} {
		if _, problems := parseWith(t, "a.spec.yaml", src, nil); !problems.HasErrors() || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", src, problems, want)
		}
	}
}
