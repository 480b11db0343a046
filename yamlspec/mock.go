package yamlspec

import (
	"errors"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// mock checks the route of a mock, and returns its `with` as JSON.
func (r reader) mock(s Step, with *yaml.Node) string {
	route, _ := placeholder.Replace(s.Text, func(string, string) (string, error) { return "/", nil })
	if _, err := mock.ParseRoute(route); err != nil && s.Text != "" {
		r.Errorf(s.TextPos, "%v", err)
	}
	reported := len(r.Diagnostics)
	fields := r.Fields(with, "a mock", mock.Keys)
	if fields == nil || len(r.Diagnostics) > reported {
		return ""
	}
	text := r.json(with)
	_, err := mock.ReadAnswer(text, func(value string) bool { return strings.Contains(value, "{{") })
	if bad, ok := errors.AsType[*mock.KeyError](err); ok && len(r.Diagnostics) == reported {
		place := with
		if value := fields.Get(bad.Key); !yamldoc.Absent(value) {
			place = value
		}
		r.Errorf(r.Pos(place), "%v", bad)
	}
	return text
}

// vet reports a value in a sentence that could never work, such as a day that does not exist.
func (l *linker) vet(s Step) {
	if s.Kind == Judge {
		return
	}
	if err := grammar.Vet(s.Text, wording.Undeclared); err != nil {
		l.errorf(s.TextPos, "%v", err)
	}
}
