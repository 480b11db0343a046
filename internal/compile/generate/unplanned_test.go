package generate

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/yamlspec"
)

func TestShapesGetTheGrammarsOwnVerdict(t *testing.T) {
	p := &pass{generator: &generator{settings: &settings.Settings{}}}
	for _, text := range []string{
		`Click "Save"`, `Click ""`, `Click "Save`, `Click "Save" and hope for the best`, `Click the "a" button in the "b" row`,
		`Fill "Name" with ""`, `Fill "Name" with "a \"b\" and c"`, `Go to /a/b?c=1`, `Go to "/a"`, `Click //button[@id="a"]`,
		`Press "Enter"`, `Press "Nonsense key"`, `Wait "3" seconds`, `Verify the URL matches "^/a"`, `Verify "a" is nice`,
	} {
		_, taken := grammar.Parse(text, wording.Undeclared)
		if objection := p.objection(yamlspec.Step{Text: text}); taken != (objection == "") {
			t.Errorf("%s: the grammar says %v, and its shape %q", text, taken, objection)
		}
	}
}

func TestShape(t *testing.T) {
	for text, want := range map[string]string{
		`Fill "First name" with "A, b"`: `Fill "Zq xj" with "Zq xj"`,
		`Go to /a/b  and reload`:        `Go to /zq  and reload`,
		`Click 'a "b" c'`:               `Click 'a "b" c'`,
	} {
		if got := shape(text); got != want {
			t.Errorf("shape(%s) = %s", text, got)
		}
	}
}
