package suite

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

const literalPassword = "this password is written out, so the spec and the files made from it hold it: " +
	"if it is a real one, put it in .env and write {{env.NAME}} (said once a run)"

// warnOfLiteralPassword adds a warning to the run's first step that typed a
// password which the spec spells out. known is how many had been typed before it.
func (a *attempt) warnOfLiteralPassword(c call, known int, result *results.Step) {
	written := slices.AppendSeq([]string{c.text()}, maps.Values(c.Params))
	for _, mark := range placeholder.Find(strings.Join(written, "\n")) {
		written = append(written, a.options.row[mark.Name])
	}
	for _, password := range a.rec.secrets.Passwords()[known:] {
		if textmatch.Mentions(strings.Join(written, "\n"), password) && a.runner.gate.first("literal-password") {
			result.Warnings = append(result.Warnings, literalPassword)
		}
	}
}

// first reports whether nobody in the run has asked about name before.
func (g *gate) first(name string) bool {
	return os.Mkdir(filepath.Join(g.Dir, name), 0o700) == nil
}
