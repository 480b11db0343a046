package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/theme"
)

var (
	//go:embed web/report.html
	shell string
	//go:embed web/report.css
	styleSheet string
	//go:embed web/dom.js
	domJS string
	//go:embed web/steps.js
	stepsJS string
	//go:embed web/causes.js
	causesJS string
	//go:embed web/tests.js
	testsJS string
	//go:embed web/main.js
	mainJS string
)

// assets returns the page's style sheet and script. The script is its modules
// in one, since a page opened from a file cannot import.
func assets() (style, script string) {
	var b strings.Builder
	for line := range strings.Lines(domJS + stepsJS + causesJS + testsJS + mainJS) {
		if !strings.HasPrefix(line, "import ") {
			b.WriteString(strings.TrimPrefix(line, "export "))
		}
	}
	// A browser hashes them with \n for each line end, however git checked them out.
	return strings.ReplaceAll(theme.Tokens+styleSheet, "\r", ""), strings.ReplaceAll(b.String(), "\r", "")
}

// Policy returns the content security policy that an HTML report carries, and
// that a server must allow it: its own script and style, and local pictures.
func Policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	style, script := assets()
	return fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; img-src 'self' file: data:; "+
		"media-src 'self' file:; base-uri 'none'; form-action 'none'", hash(script), hash(style))
}

// An htmlPage is a run ready to be written as HTML. The page holds the run as
// JSON and draws only what is in view, always as text nodes.
type htmlPage struct {
	title string
	data  []byte // has no "<", so it cannot end its element
}

func newHTMLPage(run *results.Run, earlier trails, reportDir string) (*htmlPage, error) {
	data, err := json.Marshal(newRunView(run, earlier, reportDir))
	return &htmlPage{title: Headline(run), data: data}, err
}

// render returns the page for a place from which base leads to the report folder.
func (p *htmlPage) render(base string) []byte {
	style, script := assets()
	fill := strings.NewReplacer("{{title}}", html.EscapeString(p.title), "{{policy}}", Policy(), "{{base}}", base,
		"/*style*/", style, "/*script*/", script)
	before, after, _ := strings.Cut(shell, "{{data}}")
	return bytes.Join([][]byte{[]byte(fill.Replace(before)), p.data, []byte(fill.Replace(after))}, nil)
}
