package launch

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// outputLimit bounds what is kept of one test's or one package's output.
const outputLimit = 16 << 10

// verdicts reads the output of `go test -json`, which is written to it.
type verdicts struct {
	packages map[string]*packageVerdict // by import path
	builds   map[string]*output         // the compiler's words, by the path of what it built
	partial  []byte
}

type packageVerdict struct {
	verdict
	tests    map[string]*verdict
	build    string // why it did not build
	crash    output // from the first line of a panic on
	crashing bool
}

type verdict struct {
	action string // "pass", "fail", "skip", or "" if it did not end
	output output // dropped unless it fails
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// An output keeps whole lines without their colors, up to outputLimit.
type output struct{ text []byte }

func (o *output) add(line string) {
	if len(o.text) < outputLimit {
		o.text = append(o.text, colorCode.ReplaceAllString(line, "")...)
	}
}

func (o *output) String() string { return strings.TrimSpace(string(o.text)) }

type goEvent struct{ Action, Package, Test, Output, ImportPath, FailedBuild string }

func newVerdicts() *verdicts {
	return &verdicts{packages: map[string]*packageVerdict{}, builds: map[string]*output{}}
}

func (v *verdicts) Write(p []byte) (int, error) {
	v.partial = append(v.partial, p...)
	for {
		line, rest, whole := bytes.Cut(v.partial, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		v.partial = rest
		var e goEvent
		if json.Unmarshal(line, &e) == nil {
			v.add(e)
		}
	}
}

// of returns what go said of a package, which may be nothing.
func (v *verdicts) of(importPath string) *packageVerdict {
	if v.packages[importPath] == nil {
		v.packages[importPath] = &packageVerdict{tests: map[string]*verdict{}}
	}
	return v.packages[importPath]
}

func (v *verdicts) anyFailed(packages []*goPackage) bool {
	return slices.ContainsFunc(packages, func(pkg *goPackage) bool { return v.of(pkg.importPath).action == "fail" })
}

func (v *verdicts) add(e goEvent) {
	if e.Action == "build-output" {
		if v.builds[e.ImportPath] == nil {
			v.builds[e.ImportPath] = &output{}
		}
		// go repeats itself for each package that the failure stops.
		if said := v.builds[e.ImportPath]; !strings.HasPrefix(e.Output, "# ") && !bytes.Contains(said.text, []byte(e.Output)) {
			said.add(e.Output)
		}
		return
	}
	pkg := v.of(e.Package)
	subject := &pkg.verdict
	if e.Test != "" {
		if pkg.tests[e.Test] == nil {
			pkg.tests[e.Test] = &verdict{}
		}
		subject = pkg.tests[e.Test]
	}
	switch e.Action {
	case "output":
		// go files a crash under whichever test printed last, so it is kept apart.
		pkg.crashing = pkg.crashing || hasAnyPrefix(e.Output, "panic: ", "fatal error: ", "signal: ", "exit status ")
		switch {
		case hasAnyPrefix(strings.TrimLeft(e.Output, " "), "=== ", "--- ", "FAIL\t", "FAIL\n", "PASS\n", "ok  \t"):
		case pkg.crashing:
			pkg.crash.add(e.Output)
		default:
			subject.output.add(strings.TrimPrefix(e.Output, "    "))
		}
	case "pass", "skip":
		*subject = verdict{action: e.Action}
	case "fail":
		subject.action = e.Action
		if said := v.builds[e.FailedBuild]; said != nil {
			pkg.build = said.String()
		}
	}
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
