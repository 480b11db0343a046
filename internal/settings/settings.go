// Package settings works out the options in force from flags, the
// environment, .env files and openqa.yaml.
package settings

import "github.com/openqa-go/openqa/internal/config"

// Settings are the options in force for a project. Each has a variable, so
// that plain `go test` can be told whatever `openqa run` can.
type Settings struct {
	Root      string // absolute; the folder of openqa.yaml, else of go.mod, else the starting one
	TestsDir  string // absolute; `tests`
	OutputDir string // absolute; OPENQA_OUTPUT_DIR
	ReportDir string // absolute; OPENQA_REPORT_DIR
	StateDir  string // absolute; ignored by git; for drafts, saved logins, locks and caches

	URL         string // `url` in openqa.yaml, which a spec's url beats
	URLOverride string // BASE_URL, which beats a spec's url
	URLSource   string // where the first of URLOverride and URL came from
	Origins     []string
	Server      Server
	Config      config.Config // the defaults, overridden by openqa.yaml
	Override    config.Config // from flags and variables, such as OPENQA_RETRIES; beats a spec
	Env         []Variable    // declared under `env`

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
