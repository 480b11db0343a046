// Package settings works out the options in force from flags, the
// environment, .env files and openqa.yaml.
package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// Settings are the options in force for a project. Each has a variable, so
// that plain `go test` can be told whatever `openqa run` can.
type Settings struct {
	Root      string // absolute; the folder of openqa.yaml, else of go.mod, else the starting one
	TestsDir  string // absolute
	OutputDir string // absolute
	ReportDir string // absolute
	StateDir  string // absolute; ignored by git; for drafts, saved logins, locks and caches

	Exclude []string // patterns for files and folders that hold no specs; see Excluded

	URL         string // `url` in openqa.yaml, which a spec's url beats
	URLOverride string // BASE_URL, which beats a spec's url
	URLSource   string // where the first of URLOverride and URL came from
	Origins     []string
	Server      Server
	Mail        Mail
	Config      testconfig.Config // the defaults, overridden by openqa.yaml
	Override    testconfig.Config // from flags and variables, such as OPENQA_RETRIES; beats a spec
	Env         []Variable        // declared under `env`
	Pages       map[string]string // addresses, by textmatch.PageName

	Projects []Project // see ProjectNames and In
	Chosen   []string  // the names of those to run; none means all

	Browser     string // chromium, firefox or webkit
	BrowserPath string
	BrowserURL  string
	Headless    bool
	Workers     int

	Model      string   // empty means none
	MaxTurns   int      // per step
	MaxTokens  int      // per run
	Tools      []string // `tools`: those that the agent is offered; nil means all
	Frozen     bool     // the default when CI is set
	AllowJudge bool
	Rerecord   bool

	NoHeal        bool
	HealThreshold float64

	Tags           string
	Grep           string
	Shard          string
	Durations      string // a JSON report, to balance shards by
	Strict         bool
	FailOnFlaky    bool
	PauseOnFailure bool
	Verbose        bool

	RunID           string // set by `openqa execute` for the test binaries
	Screenshots     string // failure, all or none
	Trace           bool
	Video           bool
	UpdateSnapshots bool
	KeepRuns        int // how many runs keep their artifacts

	// Vars is every variable in force: flags over the shell's environment,
	// over the .env files, over the user's saved settings.
	Vars map[string]string

	Warnings source.Diagnostics // about openqa.yaml and the .env files
}

// Server is the app that a run starts if nothing answers at URL.
type Server struct{ Command, URL string }

// A Variable is an entry under `env` in openqa.yaml.
type Variable struct {
	Name, Description string
	Required          bool
	Secret            bool // declared `secret: true`
	Public            bool // declared `secret: false`
}

// Lookup returns the variable name as it is in force.
func (s *Settings) Lookup(name string) (string, bool) {
	value, ok := s.Vars[name]
	return value, ok
}

// Environ returns Vars as NAME=value in order, for a child process. Load gives
// a child that has it the same settings.
func (s *Settings) Environ() []string {
	environ := make([]string, 0, len(s.Vars))
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		environ = append(environ, name+"="+s.Vars[name])
	}
	return environ
}

// IsSecret reports whether the variable name is declared secret, or is named
// like a secret.
func (s *Settings) IsSecret(name string) bool {
	upper := strings.ToUpper(name)
	return slices.ContainsFunc([]string{"PASSWORD", "SECRET", "TOKEN", "KEY"}, func(end string) bool { return strings.HasSuffix(upper, end) }) ||
		slices.ContainsFunc(s.Env, func(v Variable) bool { return v.Name == name && v.Secret })
}

// Secrets returns the secret variables that are not empty, by name.
func (s *Settings) Secrets() map[string]string {
	secrets := map[string]string{}
	for name, value := range s.Vars {
		if value != "" && s.IsSecret(name) {
			secrets[name] = value
		}
	}
	return secrets
}

// Missing returns an error that lists the required variables that are unset or
// empty, or nil.
func (s *Settings) Missing() error {
	var list string
	for _, v := range s.Env {
		if v.Required && s.Vars[v.Name] == "" {
			list += "\n  " + strings.TrimSuffix(v.Name+": "+v.Description, ": ")
		}
	}
	if list == "" {
		return nil
	}
	return fmt.Errorf("%s requires variables that have no value; set them in .env or in the environment:%s", FileName, list)
}
