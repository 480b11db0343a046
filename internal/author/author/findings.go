package author

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/prose"
)

// findingsDir is where, in the report folder, the latest findings are.
const findingsDir = "possible-bugs"

// saveFindings replaces the report of possible bugs, or removes it if there are none.
func (a *author) saveFindings() error {
	if a.options.DryRun {
		return nil
	}
	dir := filepath.Join(a.settings.ReportDir, findingsDir)
	if err := os.RemoveAll(dir); err != nil || len(a.result.Findings) == 0 {
		return err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "# Possible bugs in %s\n", a.result.BaseURL)
	for i, f := range a.result.Findings {
		lines := append([]string{f.Title, f.Detail, "At " + f.URL}, f.Steps...)
		for _, p := range f.Problems {
			lines = append(lines, p.Kind+": "+p.Message)
		}
		// Indented, so that nothing from the page is read as Markdown.
		text := strings.ReplaceAll(prose.Printable(strings.Join(lines, "\n")), "\n", "\n    ")
		fmt.Fprintf(&b, "\n## %d\n\n    %s\n", i+1, text)
		if f.Screenshot != nil {
			name := fmt.Sprintf("%d.png", i+1)
			if err := atomicfile.Write(filepath.Join(dir, name), f.Screenshot, 0o644); err != nil {
				return err
			}
			fmt.Fprintf(&b, "\n![The page](%s)\n", name)
		}
	}
	a.result.Report = filepath.Join(dir, "README.md")
	return atomicfile.Write(a.result.Report, []byte(b.String()), 0o644)
}
