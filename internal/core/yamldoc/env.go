package yamldoc

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// EnvText is String for text whose only placeholders are {{env.NAME}}.
func (d *Doc) EnvText(n *yaml.Node, what string) string {
	text := d.String(n, what)
	if text == "" {
		return ""
	}
	pos := d.Pos(Resolve(n))
	for _, mark := range placeholder.Find(text) {
		if !strings.HasPrefix(mark.Name, placeholder.EnvPrefix) {
			d.Errorf(d.Find(pos, text[mark.Start:mark.End]), "unknown placeholder {{%s}}: %s can hold only {{env.NAME}}", mark.Name, what)
		}
	}
	d.WarnOfShellVariables(pos, text)
	return text
}

// URL returns the address n, which may be relative or hold {{env.NAME}}.
func (d *Doc) URL(n *yaml.Node, what string) string {
	if Absent(n) {
		return ""
	}
	text := strings.TrimSpace(d.EnvText(n, what))
	if text == "" || strings.Contains(text, "{{") || strings.Contains(text, "${") {
		return text
	}
	if _, _, err := literal.URL(text); err != nil {
		d.Mismatch(n, what, err.Error())
	}
	return text
}
