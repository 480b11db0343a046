package launch

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

// A Target names some tests.
type Target struct {
	Path string // a spec, a Go test file or a folder: from the project's root, with forward slashes
	Line int    // if not 0, only the test that holds this line
	Name string // if not "", only the test, or the row of data, of this name
}

// Resolve reads the paths of a command line: specs, Go test files, folders and
// globs, absolute or from the working folder, each file perhaps with :LINE. It
// also returns those of them that name specs, without their lines.
func Resolve(s *settings.Settings, args []string) (targets []Target, specPaths []string, err error) {
	if len(args) == 0 {
		return nil, nil, nil
	}
	files, err := specpaths.Find(s)
	if err != nil {
		return nil, nil, err
	}
	for _, arg := range args {
		given, line := splitLine(specpaths.Locate(s, arg))
		specs, err := files.Select(s, []string{given})
		if len(specs) > 0 {
			specPaths = append(specPaths, given)
		}
		if own, ok := mayHoldGoTests(s.Root, given); ok {
			specs = []string{own}
		} else if err != nil {
			return nil, nil, &UsageError{err}
		}
		for _, spec := range specs {
			targets = append(targets, Target{Path: spec, Line: line})
		}
	}
	return targets, specPaths, nil
}

// mayHoldGoTests returns given from root, if it is a folder or Go test file there.
func mayHoldGoTests(root, given string) (string, bool) {
	info, err := os.Stat(given)
	if err != nil || !info.IsDir() && !strings.HasSuffix(given, "_test.go") {
		return "", false
	}
	abs, err := filepath.Abs(given)
	if err != nil {
		return "", false
	}
	rel, err := filepath.Rel(root, abs)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// Narrow returns targets for just those tests of specs that targets names, where
// no targets names them all. It returns nil if there are none.
func Narrow(targets []Target, specs []string) (narrowed []Target) {
	if len(targets) == 0 {
		targets = []Target{{Path: "."}}
	}
	for _, spec := range specs {
		for _, t := range targets {
			if t.covers(spec) {
				t.Path = spec
				narrowed = append(narrowed, t)
			}
		}
	}
	return narrowed
}

var lineSuffix = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// splitLine splits FILE:LINE, or FILE:LINE:COLUMN as an error prints it. For
// any other argument it returns arg and 0.
func splitLine(arg string) (file string, line int) {
	if _, err := os.Stat(arg); err == nil {
		return arg, 0
	}
	if m := lineSuffix.FindStringSubmatch(arg); m != nil {
		if line, err := strconv.Atoi(m[2]); err == nil && line > 0 {
			return m[1], line
		}
	}
	return arg, 0
}

func (t Target) String() string {
	switch {
	case t.Line > 0:
		return t.Path + ":" + strconv.Itoa(t.Line)
	case t.Name != "":
		return t.Path + " › " + t.Name
	}
	return t.Path
}

// covers reports whether file is t's file, or is in t's folder.
func (t Target) covers(file string) bool {
	return t.Path == "." || file == t.Path || strings.HasPrefix(file, t.Path+"/")
}
