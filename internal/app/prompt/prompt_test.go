package prompt

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/templates"
)

func TestRequest(t *testing.T) {
	p := &Prompt{offers: []string{`I see "Saved"`}}
	for line, want := range map[string]live.Request{
		"1":                                  {Command: live.Step, Text: `I see "Saved"`},
		"look fern row":                      {Command: live.Look, Text: "fern row"},
		"undo":                               {Command: live.Undo},
		"save --replace":                     {Command: live.Save, Replace: true},
		"save my tests/a.spec.yaml":          {Command: live.Save, Text: "my tests/a.spec.yaml"},
		"save a.spec.yaml Adds it --force":   {Command: live.Save, Text: "a.spec.yaml", Name: "Adds it", Force: true},
		`save a.spec.yaml --name "Adds one"`: {Command: live.Save, Text: "a.spec.yaml", Name: "Adds one"},
	} {
		if got := p.request(line); got != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
	for _, step := range []string{"2", `look for the "Save" button`, "undo the change", "save the draft", "save the URL as order", "Save"} {
		if got := p.request(step); got != (live.Request{Command: live.Step, Text: step}) {
			t.Errorf("%s: got %+v", step, got)
		}
	}
}

func TestCompletions(t *testing.T) {
	page := []inspect.Element{
		{Target: `the "Add" button in the "Fern" row`, Role: "button"},
		{Target: `the "Add" button in the "Moss" row`, Role: "button"},
		{Target: `the "Émail" field`, Role: "textbox"},
		{Target: `the "Pot" dropdown`, Role: "listbox", Options: []string{"Clay"}},
	}
	for typed, want := range map[string][]string{
		"cli":                    {"Click "},
		`Click the "A`:           {`Click the "Add" button in the "Fern" row`, `Click the "Add" button in the "Moss" row`},
		"Click moss":             {`Click the "Add" button in the "Moss" row`},
		"Fill ":                  {`Fill the "Émail" field`},
		`Fill the "Émail" field`: {`Fill the "Émail" field with "`},
		`Select "C`:              {`Select "Clay" from the "Pot" dropdown`},
		"Wave":                   nil,
	} {
		if got := completions(typed, page); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", typed, got)
		}
	}
}

func TestTheGrammarTakesWhatIsTaught(t *testing.T) {
	skill, err := templates.FS.ReadFile("agents/SKILL.md.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	steps := strings.Split(regexp.MustCompile("(?s)```steps\n(.*?)\n```").FindStringSubmatch(string(skill))[1], "\n")
	for _, p := range patterns {
		start := p.opening
		if p.roles != "" {
			start += `the "Name" field`
		}
		if p.endings == nil {
			steps = append(steps, start)
		}
		for _, ending := range p.endings {
			steps = append(steps, start+ending)
		}
	}
	for _, step := range steps {
		if strings.Count(step, `"`)%2 == 1 {
			step += `/a.png"`
		}
		if _, ok := grammar.Parse(strings.Replace(step, `heck the "Name" field`, `heck the "Name" checkbox`, 1), wording.Undeclared); !ok {
			t.Errorf("the grammar does not take %s", step)
		}
	}
}
