// Package results holds what a run found, in the shape of reports/latest.json.
// Every text in it has had its secrets removed.
package results

import (
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Version is the format version of Run.
const Version = 1

// Status is how a test or step ended.
type Status string

// Only a test can be Flaky, when it failed and then passed on a retry, or
// NotRun, when the run was stopped before it had a result.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	Flaky   Status = "flaky"
	NotRun  Status = "not_run"
)

// Via is how a step was resolved.
type Via string

// The ways to resolve a step.
const (
	ViaRecording Via = "recording"
	ViaGrammar   Via = "grammar"
	ViaAgent     Via = "agent"
	ViaTool      Via = "tool"
	ViaGo        Via = "go"
	ViaJudge     Via = "judge"
)

// A Run is the record of one run: what it was asked, what it found and how it ended.
type Run struct {
	Version     int       `json:"version"`
	ID          string    `json:"id" secret:"no"`
	State       State     `json:"state,omitempty"` // see Verdict
	Request     Request   `json:"request,omitzero"`
	Started     time.Time `json:"started"` // while it waits, when it was queued
	DurationMS  int64     `json:"durationMs"`
	BaseURL     string    `json:"baseUrl,omitempty"`
	Model       string    `json:"model,omitempty"`
	Frozen      bool      `json:"frozen,omitempty"`
	Shard       string    `json:"shard,omitempty"` // "I/N"
	Interrupted bool      `json:"interrupted,omitempty"`
	Errors      []string  `json:"errors,omitempty"` // failures that belong to no test, such as a build's
	ModelCalls  int       `json:"modelCalls"`
	Usage       Usage     `json:"usage,omitzero"`
	Found
	Tests []Test `json:"tests"`
}

// A Test is one test, or one data row of it.
type Test struct {
	File        string     `json:"file" secret:"no"` // from the project's root, with forward slashes
	Line        int        `json:"line,omitempty"`
	Spec        string     `json:"spec,omitempty"`                // the spec's name
	Name        string     `json:"name"`                          // with the row's values filled in
	Project     string     `json:"project,omitempty" secret:"no"` // that it ran under; Name ends with it, as InProject has it
	Package     string     `json:"package,omitempty" secret:"no"` // the Go package's folder, from the project's root
	GoTest      string     `json:"goTest,omitempty" secret:"no"`  // as testing.T.Name gives it
	Tags        []string   `json:"tags,omitempty" secret:"no"`
	Status      Status     `json:"status"`
	Error       string     `json:"error"`
	Unfinished  Unfinished `json:"unfinished,omitempty"`
	SkipReason  string     `json:"skipReason,omitempty"`
	SkipUnasked bool       `json:"skipUnasked,omitempty"` // nobody asked to skip it: an `only` hid it, it has no steps, or it could not be built or verified
	Started     time.Time  `json:"started,omitzero"`
	DurationMS  int64      `json:"durationMs"`
	NoChecks    bool       `json:"noChecks,omitempty"` // it ran to its end and checked nothing
	Warnings    []string   `json:"warnings,omitempty"`
	Steps       []Step     `json:"steps"`                       // of the last attempt, hooks and fixtures included
	Earlier     []Attempt  `json:"earlier,omitempty"`           // the failed attempts before it
	Trace       string     `json:"trace,omitempty" secret:"no"` // a path from the report folder
	Video       string     `json:"video,omitempty" secret:"no"` // a path from the report folder
	Others      []Capture  `json:"others,omitempty"`            // of its other users
	Cause       *Cause     `json:"cause,omitempty"`
	Proof       *Proof     `json:"proof,omitempty"` // only from `openqa prove`
}

// Me names the user that a test starts as. That user's steps have no User.
const Me = "me"

// A Capture is what was kept of one user's browser. Its paths are from the report folder.
type Capture struct {
	User  string `json:"user,omitempty"`
	Trace string `json:"trace,omitempty" secret:"no"`
	Video string `json:"video,omitempty" secret:"no"`
}

// Unfinished says why a failed test has no result of its own.
type Unfinished string

// For NotBuilt and Died, the further lines of the test's Error are what go said.
const (
	NotBuilt Unfinished = "not_built"  // its package did not compile
	Died     Unfinished = "died"       // its binary panicked or was killed
	CutShort Unfinished = "cut_short"  // the run ended first
	BadSpec  Unfinished = "bad_spec"   // its spec is invalid, or has changed since it was generated
	NotSetUp Unfinished = "not_set_up" // it lacks a base URL or a variable
)

// An Attempt is a try that failed and was repeated.
type Attempt struct {
	Error string `json:"error"`
	Steps []Step `json:"steps"`
}

// A Step is one step of an attempt.
type Step struct {
	File        string       `json:"file,omitempty" secret:"no"`
	Line        int          `json:"line"`
	Text        string       `json:"text"`
	Phase       string       `json:"phase,omitempty"` // a hook's name, "setup NAME" or "teardown NAME"; empty in the test's body
	User        string       `json:"user,omitempty"`  // whose step it was, after an `as`
	Status      Status       `json:"status"`
	Via         Via          `json:"via,omitempty"`
	Healed      bool         `json:"healed"`
	DurationMS  int64        `json:"durationMs"`
	Plan        plan.Plan    `json:"plan,omitempty"`
	Checks      int          `json:"checks,omitempty"`      // how many checks held
	Interpreted bool         `json:"interpreted,omitempty"` // a model chose what the words mean
	Unverified  string       `json:"unverified,omitempty"`  // why it could not be verified; the test cannot pass
	Failure     *fault.Error `json:"failure,omitempty"`
	URL         string       `json:"url,omitempty"`                    // of the page when the step ended
	Screenshot  string       `json:"screenshot,omitempty" secret:"no"` // a path from the report folder
	Warnings    []string     `json:"warnings,omitempty"`
	Problems    []Problem    `json:"problems,omitempty"`
	Heals       []Heal       `json:"heals,omitempty"`
	Notes       []Note       `json:"notes,omitempty"`
	Exchange    []Turn       `json:"exchange,omitempty"`
	Usage       Usage        `json:"usage,omitzero"`

	Noted []noted.Operation `json:"noted,omitempty" secret:"replay"` // only from `openqa export`
}

// SwitchPrefix starts the Text of a step that switches user.
const SwitchPrefix = "as: "

// Said returns the step's Text, and whose step it was if that needs saying.
func (s *Step) Said() string {
	if s.User == "" || strings.HasPrefix(s.Text, SwitchPrefix) {
		return s.Text
	}
	return "(as " + s.User + ") " + s.Text
}

// A Problem is a script error, console error or failed request.
type Problem struct {
	Kind    string `json:"kind" secret:"no"` // config.PageErrors, config.ConsoleErrors or config.FailedRequests
	Message string `json:"message"`
	Method  string `json:"method,omitempty"`
	URL     string `json:"url,omitempty"`
	Status  int    `json:"status,omitempty"` // 0 when no response came
}

// A Note is something that a tool added to the report.
type Note struct {
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	Data  string `json:"data,omitempty"`              // JSON
	Image string `json:"image,omitempty" secret:"no"` // a path from the report folder
}

// A Turn is one message between the runtime and the agent.
type Turn struct {
	Role   string `json:"role" secret:"no"` // "prompt", "call" or "reply"
	Tool   string `json:"tool,omitempty"`
	Text   string `json:"text"` // the prompt, the call's arguments, or the model's words
	Result string `json:"result,omitempty"`
	Failed bool   `json:"failed,omitempty"`
}

// Usage is what was asked of a model.
type Usage struct {
	Requests     int     `json:"requests,omitempty"`
	InputTokens  int     `json:"inputTokens,omitempty"` // cached ones included
	CachedTokens int     `json:"cachedTokens,omitempty"`
	OutputTokens int     `json:"outputTokens,omitempty"`
	CostUSD      float64 `json:"costUsd,omitempty"` // where the provider says
}

// Add adds more to u.
func (u *Usage) Add(more Usage) {
	u.Requests += more.Requests
	u.InputTokens += more.InputTokens
	u.CachedTokens += more.CachedTokens
	u.OutputTokens += more.OutputTokens
	u.CostUSD += more.CostUSD
}

// HealOutcome is how an attempt to heal ended.
type HealOutcome string

// The outcomes of an attempt to heal.
const (
	Healed   HealOutcome = "healed"   // used, and saved since the test passed
	Refused  HealOutcome = "refused"  // nothing passed the gate
	Reverted HealOutcome = "reverted" // used, but the test then failed; or undone
	Proposed HealOutcome = "proposed" // passed the gate in a frozen run
	Outdated HealOutcome = "outdated" // its step's recording has changed or gone since; no attempt ends so
)

// A Heal is one attempt to find a lost target again. It is also an entry of
// reports/healing_stats.json.
type Heal struct {
	ID          string      `json:"id" secret:"no"`
	Time        time.Time   `json:"time"`
	File        string      `json:"file" secret:"no"`
	Line        int         `json:"line"`
	Test        string      `json:"test" secret:"replay"` // the recording's scope
	Step        string      `json:"step" secret:"replay"`
	Occurrence  int         `json:"occurrence,omitempty"`
	Project     string      `json:"project,omitempty" secret:"no"`
	Outcome     HealOutcome `json:"outcome"`
	Confidence  float64     `json:"confidence"`
	Original    string      `json:"original"`    // the element that was lost, in English
	Replacement string      `json:"replacement"` // the best candidate, in English
	Reasoning   string      `json:"reasoning"`
	By          string      `json:"by" secret:"no"`                   // "matcher", "model" or "agent"
	Before      plan.Plan   `json:"before,omitempty" secret:"replay"` // the step's recording, to undo the heal
	After       plan.Plan   `json:"after,omitempty" secret:"replay"`  // and to apply it
}

// A Cause explains a failure.
type Cause struct {
	Key     string `json:"key"`   // equal for failures with one cause
	Blame   string `json:"blame"` // "app", "test", "environment" or "unclear"
	Summary string `json:"summary"`
	Fix     string `json:"fix,omitempty"`     // ready to paste
	Opinion string `json:"opinion,omitempty"` // a model's, and always labelled so
}
