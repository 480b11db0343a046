package results

import (
	"cmp"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// State is where a run stands.
type State string

// A run is queued, then running, and ends in one of the others.
const (
	RunQueued    State = "queued"
	RunRunning   State = "running"
	RunPassed    State = "passed"
	RunFailed    State = "failed"
	RunCancelled State = "cancelled"
	RunErrored   State = "error" // it reached no verdict
)

// Ended reports whether s is final.
func (s State) Ended() bool { return s != RunQueued && s != RunRunning }

// RunKind is what a run sets out to do.
type RunKind string

// The kinds of run.
const (
	KindRun     RunKind = "run"     // runs specs
	KindExplore RunKind = "explore" // writes specs for an app, and runs them
	KindWrite   RunKind = "write"   // tries a scenario, and saves nothing
)

// A Request is what a run was asked. Reports from before it was stored have none.
type Request struct {
	Kind  RunKind `json:"kind,omitempty"`
	Title string  `json:"title,omitempty"`

	// URL is the base URL that overrode the project's, if one did.
	URL string `json:"url,omitempty"`
	// URLMasked says that a secret was taken out of URL, which therefore cannot be used.
	URLMasked bool `json:"urlMasked,omitempty"`

	// Options are the other settings that were given and that can change a verdict.
	Options []Option `json:"options,omitempty"`
}

// An Option is a setting as a run was given it.
type Option struct {
	Flag     string `json:"flag"`
	Variable string `json:"variable"`
	Value    string `json:"value"`
}

// Found is what a run has to tell besides its tests' results.
type Found struct {
	Notes        []string  `json:"notes,omitempty"`
	Flows        []Flow    `json:"flows,omitempty"`
	PossibleBugs []Finding `json:"possibleBugs,omitempty"`
	Trials       []Test    `json:"trials,omitempty"` // of a scenario
	Draft        *Draft    `json:"draft,omitempty"`  // a scenario's spec
}

// Fate is what became of a Flow.
type Fate string

// A flow is found, and then kept or dropped, unless the run ends first.
const (
	FlowFound   Fate = "found"
	FlowKept    Fate = "kept"
	FlowDropped Fate = "dropped"
)

// A Flow is something that exploring found, and that may become a test.
type Flow struct {
	Name     string   `json:"name"`
	Priority string   `json:"priority"`
	Steps    []string `json:"steps"`
	Fate     Fate     `json:"fate"`
	Why      string   `json:"why,omitempty"`
}

// With returns f and more together. A flow of more replaces its namesake.
func (f Found) With(more Found) Found {
	f.Notes, f.Flows = slices.Concat(f.Notes, more.Notes), slices.Clone(f.Flows)
	f.PossibleBugs, f.Trials = slices.Concat(f.PossibleBugs, more.PossibleBugs), slices.Concat(f.Trials, more.Trials)
	f.Draft = cmp.Or(more.Draft, f.Draft)
	for _, flow := range more.Flows {
		if i := slices.IndexFunc(f.Flows, func(other Flow) bool { return other.Name == flow.Name }); i >= 0 {
			f.Flows[i] = flow
		} else {
			f.Flows = append(f.Flows, flow)
		}
	}
	return f
}

// A Finding is a possible bug that exploring met.
type Finding struct {
	Title      string    `json:"title"`
	Detail     string    `json:"detail"`
	URL        string    `json:"url,omitempty"`
	Steps      []string  `json:"steps,omitempty"` // up to the one that failed
	Problems   []Problem `json:"problems,omitempty"`
	Screenshot string    `json:"screenshot,omitempty" secret:"no"` // a path from the report folder
}

// A Draft is a spec that has not been saved, with what its lock file is to hold.
type Draft struct {
	Path       string      `json:"path" secret:"no"`
	Text       string      `json:"text"`
	Recordings []Recording `json:"recordings,omitempty"`
}

// A Recording is the Plan of one step of a Draft.
type Recording struct {
	Scope       string       `json:"scope"`
	Step        string       `json:"step"`
	Occurrence  int          `json:"occurrence,omitempty"`
	By          string       `json:"by" secret:"no"`
	Interpreted bool         `json:"interpreted,omitempty"`
	Reading     plan.Reading `json:"reading,omitempty"`
	Plan        plan.Plan    `json:"plan"`
}
