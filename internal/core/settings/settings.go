// Package settings works out the options in force from flags, the
// environment, .env files and openqa.yaml.
package settings

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// Settings are the options in force for a project. Each has a variable, so
// that plain `go test` can be told whatever `openqa run` can.
type Settings struct {
	Root      string // absolute; the folder of openqa.yaml, else of go.mod, else the starting one
	TestsDir  string // absolute; OPENQA_TESTS_DIR
	OutputDir string // absolute; OPENQA_OUTPUT_DIR
	ReportDir string // absolute; OPENQA_REPORT_DIR
	StateDir  string // absolute; OPENQA_STATE_DIR; ignored by git; for drafts, saved logins, locks and caches

	Exclude []string // OPENQA_EXCLUDE: patterns for files and folders that hold no specs; see Excluded

	URL         string // `url` in openqa.yaml, which a spec's url beats
	URLOverride string // BASE_URL, which beats a spec's url
	URLSource   string // where the first of URLOverride and URL came from
	Origins     []string
	Server      Server
	Config      testconfig.Config // the defaults, overridden by openqa.yaml
	Override    testconfig.Config // from flags and variables, such as OPENQA_RETRIES; beats a spec
	Env         []Variable        // declared under `env`

	Browser     string // OPENQA_BROWSER: chromium, firefox or webkit
	BrowserPath string // OPENQA_BROWSER_PATH
	BrowserURL  string // OPENQA_BROWSER_URL
	Headless    bool   // HEADLESS
	Workers     int    // OPENQA_WORKERS

	Model      string   // OPENQA_MODEL; empty means none
	MaxTurns   int      // OPENQA_MAX_TURNS, per step
	MaxTokens  int      // OPENQA_MAX_TOKENS, per run
	Tools      []string // `tools`: those that the agent is offered; nil means all
	Frozen     bool     // OPENQA_FROZEN; the default when CI is set
	AllowJudge bool     // OPENQA_ALLOW_JUDGE
	Rerecord   bool     // OPENQA_RERECORD

	NoHeal        bool    // OPENQA_NO_HEAL
	HealThreshold float64 // OPENQA_HEAL_THRESHOLD

	Tags           string // OPENQA_TAGS
	Grep           string // OPENQA_GREP
	Shard          string // OPENQA_SHARD
	Strict         bool   // OPENQA_STRICT
	FailOnFlaky    bool   // OPENQA_FAIL_ON_FLAKY
	PauseOnFailure bool   // OPENQA_PAUSE_ON_FAILURE
	Verbose        bool   // OPENQA_VERBOSE

	RunID           string // OPENQA_RUN_ID; set by `openqa execute` for the test binaries
	Screenshots     string // OPENQA_SCREENSHOTS: failure, all or none
	Trace           bool   // OPENQA_TRACE
	Video           bool   // OPENQA_VIDEO
	UpdateSnapshots bool   // OPENQA_UPDATE_SNAPSHOTS
	KeepRuns        int    // `keepRuns`, OPENQA_KEEP_RUNS: how many runs keep their artifacts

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
	Required, Secret  bool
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

// Excluded reports whether the file or folder at name, from the root with
// forward slashes, is left out of the search for specs. As in .gitignore, a
// pattern with no slash in it matches at any depth.
func (s *Settings) Excluded(name string) bool {
	for _, pattern := range s.Exclude {
		pattern, anyDepth := strings.CutPrefix(strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/"), "**/")
		anyDepth = anyDepth || !strings.Contains(pattern, "/")
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		parts, n := strings.Split(name, "/"), strings.Count(pattern, "/")+1
		for i := 0; i+n <= len(parts) && (i == 0 || anyDepth); i++ {
			if ok, _ := path.Match(pattern, strings.Join(parts[i:i+n], "/")); ok { // Load refuses a bad pattern
				return true
			}
		}
	}
	return false
}
