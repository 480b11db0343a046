package repair

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/yamlspec"
)

// Diff returns the hunks of a unified diff from broken to fixed.
func Diff(broken, fixed string) string {
	ended := func(text string) []byte { return []byte(strings.TrimSuffix(text, "\n") + "\n") }
	unified := string(diff.Diff("a", ended(broken), "b", ended(fixed)))
	return strings.TrimSuffix(unified[max(strings.Index(unified, "@@"), 0):], "\n")
}

// Spellings returns the ways to write src, a normalized YAML file, with code in
// place of the text of a `go:` step, plainest first. The caller takes the first
// that reads back as it should.
func Spellings(src string, step yamlspec.Step, code string) []string {
	lines := strings.Split(src, "\n")
	at := step.TextPos.Line - 1
	if at < 0 || at >= len(lines) {
		return nil
	}
	replace := func(end int, with ...string) string {
		return strings.Join(slices.Concat(lines[:at], with, lines[end:]), "\n")
	}
	var spellings []string
	old := strings.Split(strings.Trim(step.Text, "\n"), "\n")
	if indent, ok := strings.CutSuffix(strings.TrimRight(lines[at], " \t"), strings.TrimRight(old[0], " \t")); ok &&
		strings.TrimSpace(indent) == "" && at+len(old) <= len(lines) {
		var block []string
		for line := range strings.SplitSeq(strings.Trim(code, "\n"), "\n") {
			if line != "" {
				line = indent + line
			}
			block = append(block, line)
		}
		spellings = append(spellings, replace(at+len(old), block...))
	}
	for _, was := range slices.Backward(scalars(step.Text)) {
		if i := strings.Index(lines[at], was); i >= 0 {
			for _, is := range scalars(code) {
				spellings = append(spellings, replace(at+1, lines[at][:i]+is+lines[at][i+len(was):]))
			}
			break
		}
	}
	return spellings
}

// scalars returns text as a plain, a single-quoted and a double-quoted scalar.
func scalars(text string) []string {
	return []string{text, "'" + strings.ReplaceAll(text, "'", "''") + "'", strconv.Quote(text)}
}

// Rewrite replaces the file at path, whose text was was, by fixed. It keeps the
// file's line ends, mode and links, and refuses a file that has changed since.
func Rewrite(path, was, fixed string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if string(source.Normalize(old)) != was {
		return fmt.Errorf("%s has changed since it was read", path)
	}
	if bytes.Contains(old, []byte("\r\n")) {
		fixed = strings.ReplaceAll(fixed, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte("\ufeff")) {
		fixed = "\ufeff" + fixed
	}
	return atomicfile.Write(path, []byte(fixed), info.Mode().Perm())
}
