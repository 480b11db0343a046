package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// parentEnv may belong to another project, so its faults are only warnings.
const parentEnv = "../.env"

// envFiles are read from the root, the weakest first.
var envFiles = []string{parentEnv, ".env", ".openqa/.env"}

// The places of variables that no file sets.
var (
	fromFlag  = source.Pos{File: "a flag"}
	fromShell = source.Pos{File: "the environment"}
)

// Load returns the settings of the project that dir is in. flags holds values
// by variable name, and beats everything else.
//
// An error in the settings themselves is a source.Diagnostics with every one.
func Load(dir string, flags map[string]string) (*Settings, error) {
	root, err := FindRoot(dir)
	if err != nil {
		return nil, err
	}
	l := &loader{places: map[string]source.Pos{}, Settings: &Settings{
		Root: root, TestsDir: "tests", OutputDir: "generated", ReportDir: "reports", StateDir: ".openqa/state",
		Browser: "chromium", Headless: true, Workers: min(max(runtime.GOMAXPROCS(0), 2), 8),
		MaxTurns: 12, MaxTokens: 2_000_000, Screenshots: "failure", KeepRuns: 20, Vars: map[string]string{},
	}}
	projectModel := l.readProject()
	l.readSaved(projectModel)
	l.readVariables(flags)
	l.applyVariables()
	l.finish()
	if err := l.problems.Err(); err != nil {
		return nil, err
	}
	l.Warnings = l.problems
	return l.Settings, nil
}

type loader struct {
	*Settings
	places   map[string]source.Pos // where each of Vars is set
	problems source.Diagnostics
}

func (l *loader) report(ds ...source.Diagnostic) {
	for _, d := range ds {
		d.Warning = d.Warning || d.File == parentEnv
		l.problems = append(l.problems, d)
	}
}

// read returns the file at name, from the root, or nil if there is none.
func (l *loader) read(name string) []byte {
	path := filepath.Join(l.Root, name)
	if !isFile(path) { // a folder named .env is a Python environment
		return nil
	}
	src, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.report(source.Diagnostic{Pos: source.Pos{File: name}, Message: err.Error()})
	}
	return src
}

func (l *loader) setVariable(name, value string, place source.Pos) {
	l.Vars[name], l.places[name] = value, place
}

func (l *loader) readSaved(projectModel bool) {
	saved, err := Saved()
	if err != nil {
		l.report(source.Diagnostic{Pos: source.Pos{File: "saved settings"}, Message: err.Error(), Warning: true})
	}
	if projectModel {
		delete(saved, modelVariable)
	}
	for name, value := range saved {
		l.setVariable(name, value, source.Pos{File: "saved settings"})
	}
}

func (l *loader) readVariables(flags map[string]string) {
	shell := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); name != "" {
			shell[name] = value
		}
	}
	for _, file := range envFiles {
		entries, problems := parseDotenv(file, l.read(file), shell, l.Vars)
		l.report(problems...)
		for name, e := range entries {
			// A blank left from .env.example hides nothing.
			if _, set := l.Vars[name]; e.Value != "" || !set {
				l.setVariable(name, e.Value, e.Pos)
			}
		}
	}
	for name, value := range shell {
		l.setVariable(name, value, fromShell)
	}
	for name, value := range flags {
		l.setVariable(name, value, fromFlag)
	}
}

// applyVariables sets each option whose variable is not blank.
func (l *loader) applyVariables() {
	ci, err := literal.Bool(cmp.Or(l.Vars["CI"], "false"))
	l.Frozen = ci || err != nil // some systems put their name in it
	var known []string
	for _, o := range l.overrides() {
		known = append(known, o.Variable)
		value := l.Vars[o.Variable]
		if strings.TrimSpace(value) == "" || o.Value.Set == nil {
			continue
		}
		if err := o.Value.Set(value); err != nil {
			message := fmt.Sprintf("%s must be %v", o.Variable, err)
			if !o.Private {
				message += fmt.Sprintf(", not %q", value)
			}
			l.report(source.Diagnostic{Pos: l.places[o.Variable], Message: message})
			delete(l.Vars, o.Variable) // if that was only a warning, a child must not trip over it
		}
	}
	l.warnOfSlips(known)
}

// warnOfSlips reports each OPENQA_ variable in a file that is nearly a setting.
func (l *loader) warnOfSlips(known []string) {
	const prefix = "OPENQA_"
	short := make([]string, len(known))
	for i, name := range known {
		short[i] = strings.TrimPrefix(name, prefix)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Vars)) {
		rest, ours := strings.CutPrefix(name, prefix)
		if !ours || l.places[name].Line == 0 || slices.Contains(known, name) {
			continue
		}
		if i := slices.Index(short, source.Nearest(rest, short)); i >= 0 {
			l.report(source.Diagnostic{Pos: l.places[name], Warning: true, Message: fmt.Sprintf("%s is not a setting; did you mean %s?", name, known[i])})
		}
	}
}

// program returns a command's name as it is, and a path as one that holds in
// any folder, since go test runs in each package's.
func (s *Settings) program(name string) string {
	if strings.ContainsAny(name, `/\`) && !filepath.IsAbs(name) {
		return filepath.Join(s.Root, name)
	}
	return name
}

// finish works out the settings that follow from others.
func (l *loader) finish() {
	l.Config = testconfig.Default().With(l.Config)
	for _, dir := range []*string{&l.TestsDir, &l.OutputDir, &l.ReportDir, &l.StateDir} {
		if !filepath.IsAbs(*dir) {
			*dir = filepath.Join(l.Root, *dir)
		}
		*dir = filepath.Clean(*dir)
	}
	l.BrowserPath = l.program(l.BrowserPath)
	l.checkChoice()
	if l.Server.Command != "" && l.Server.URL == "" {
		l.Server.URL, _, _ = l.BaseURL("") // a bad url is reported when a test needs it
	}
	l.URL = cmp.Or(l.URL, l.Server.URL)
	switch place := l.places["BASE_URL"]; {
	case l.URLOverride != "" && place == fromFlag:
		l.URLSource = "--url"
	case l.URLOverride != "":
		l.URLSource = "BASE_URL in " + place.File
	case l.URL != "":
		l.URLSource = FileName
	}
}
