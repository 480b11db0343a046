package yamlspec

import (
	"os"
	"regexp"
	"testing"

	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/testkit/schematest"
)

func TestSchemaEqualsParser(t *testing.T) {
	schema := schematest.New(t, Schema())
	schema.HasKeys(map[string][]string{
		"": specKeys, "specConfig": specConfigKeys, "config": new(Config).Options().Keys(),
		"hooks": hookKeys, "fixture": fixtureKeys, "group": groupKeys,
		"user": userKeys, "test": testKeys, "keyedStep": stepKeys, "mock": mock.Keys,
	})
	for _, name := range []string{"shop.spec.yaml", "team.shared.yaml"} {
		if err := schema.Validate(read(t, name)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for test, valid := range map[string]bool{
		"steps: [Reload]":                                                 true,
		"steps: Reload, tags: smoke, skip: true":                          true,
		"steps: [Verify total: 5], slow: yes":                             true,
		"steps: [{tool: a, with: {b: 1}}]":                                true,
		"steps: [a], config: {viewport: 800x600}":                         true,
		"steps: [{mock: /a, with: {json: [1], delay: 2s}}]":               true,
		"steps: [{mock: /a, with: {status: 99}}]":                         false,
		"steps: [{mock: /a, with: {code: 500}}]":                          false,
		"steps: [a], config: {geolocation: {latitude: 91, longitude: 0}}": false,
		"steps: []":                                    false,
		"steps: ":                                      false,
		"steps: [{verfy: a}]":                          false,
		"steps: [{verify: a, action: b}]":              false,
		"steps: [{tool: a, with: b}]":                  false,
		"steps: [a], data: []":                         false,
		"steps: [a], data: [b]":                        false,
		"steps: [a], slow: maybe":                      false,
		"steps: [a], config: {retries: -1}":            false,
		"steps: [a], config: {timeout: soon}":          false,
		"steps: [a], config: {failOn: [everything]}":   false,
		"steps: [a], config: {viewport: {width: 800}}": false,
	} {
		src := []byte("tests: [{name: One, " + test + "}]")
		_, problems := Parse("a.spec.yaml", src, nil)
		if err := schema.Validate(src); problems.HasErrors() == valid || (err == nil) != valid {
			t.Errorf("%s: want valid=%t\nparser: %v\nschema: %v", test, valid, problems, err)
		}
	}
}

// The examples in the manual are whole files, each headed by its name.
func TestManualExamples(t *testing.T) {
	example := regexp.MustCompile("(?s)```(?:yaml|gherkin)\n# (\\S+)\n(.*?)```")
	files, sharedFiles := map[string][]byte{}, map[string][]byte{}
	for _, page := range []string{"../docs/specs.md", "../docs/gherkin.md", "../docs/users.md", "../docs/phrases.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range example.FindAllSubmatch(source.Normalize(text), -1) {
			if name := string(m[1]); IsShared(name) {
				sharedFiles[name] = m[2]
			} else if IsSpec(name) {
				files[name] = m[2]
			}
		}
	}
	shared, problems := ParseShared(sharedFiles)
	for name, src := range files {
		_, more := Parse(name, src, shared)
		problems = append(problems, more...)
	}
	if len(problems) > 0 || len(files) < 3 {
		t.Errorf("%d examples:\n%v", len(files), problems)
	}
}
