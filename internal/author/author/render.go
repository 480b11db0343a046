package author

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/yamlspec"
)

const (
	stampPrefix = "# Written by openqa, which replaces this file only while it is unedited: "
	stampLength = 16
)

type specDoc struct {
	Name     string                `yaml:"name"`
	URL      string                `yaml:"url"`
	Config   *configDoc            `yaml:"config,omitempty,flow"`
	Fixtures map[string]fixtureDoc `yaml:"fixtures,omitempty"`
	Tests    []testDoc             `yaml:"tests"`
}

type configDoc struct {
	FailOn []string `yaml:"failOn"`
}

type fixtureDoc struct {
	Reuse bool      `yaml:"reuse,omitempty"`
	Setup []stepDoc `yaml:"setup"`
}

type testDoc struct {
	Name        string     `yaml:"name"`
	Description string     `yaml:"description,omitempty"`
	Tags        []string   `yaml:"tags,flow"`
	Use         []string   `yaml:"use,omitempty,flow"`
	Config      *configDoc `yaml:"config,omitempty,flow"`
	Steps       []stepDoc  `yaml:"steps"`
}

type stepDoc explore.Step

func (s stepDoc) MarshalYAML() (any, error) {
	if s.Tool == "" {
		return s.Text, nil
	}
	return struct {
		Tool string         `yaml:"tool"`
		With map[string]any `yaml:"with,omitempty,flow"`
	}{s.Tool, s.With}, nil
}

func (s *stepDoc) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&s.Text)
	}
	return node.Decode((*explore.Step)(s))
}

func stepDocs(steps []explore.Step) []stepDoc {
	docs := make([]stepDoc, len(steps))
	for i, step := range steps {
		docs[i] = stepDoc(step)
	}
	return docs
}

// failOn returns the kinds of page problem that fail flow's test.
func failOn(flow explore.Flow) []string {
	return slices.DeleteFunc([]string{testconfig.PageErrors, testconfig.FailedRequests}, func(kind string) bool { return slices.Contains(flow.Noisy, kind) })
}

// render returns the spec doc with flows added, of which there is at least one.
func render(doc specDoc, found *explore.Result, flows []explore.Flow) ([]byte, error) {
	doc.URL = found.BaseURL
	if first := failOn(flows[0]); len(doc.Tests) == 0 && len(first) > 0 {
		doc.Config = &configDoc{first}
	}
	common := cmp.Or(doc.Config, &configDoc{}).FailOn
	for _, flow := range flows {
		test := testDoc{Name: flow.Name, Description: flow.Why, Tags: []string{string(flow.Priority)}, Steps: stepDocs(flow.Steps)}
		if own := failOn(flow); !slices.Equal(own, common) {
			test.Config = &configDoc{own}
		}
		if f := found.Fixture; flow.LoggedIn {
			if test.Use = []string{f.Name}; len(f.Setup) > 0 { // a spec has no other fixture
				doc.Fixtures = map[string]fixtureDoc{f.Name: {f.Reuse, stepDocs(f.Setup)}}
			}
		}
		doc.Tests = append(doc.Tests, test)
	}
	var body bytes.Buffer
	encoder := yaml.NewEncoder(&body)
	encoder.SetIndent(2)
	if err := encoder.Encode(doc); err != nil {
		return nil, err
	}
	return append([]byte(stampPrefix+stamp(body.Bytes())+"\n"), body.Bytes()...), nil
}

func stamp(body []byte) string {
	hash := yamlspec.Hash(body)
	return hash[max(len(hash)-stampLength, 0):]
}

// isUnedited reports whether src is as render made it, line ends aside.
func isUnedited(src []byte) bool {
	first, body, _ := bytes.Cut(src, []byte("\n"))
	return strings.TrimSpace(string(first)) == stampPrefix+stamp(body)
}
