package explore

import (
	"github.com/openqa-go/openqa/internal/core/results"
)

// Priority ranks a Flow by what its failure would cost. It is also its test's tag.
type Priority string

// The priorities, from the highest.
const (
	Critical Priority = "critical"
	High     Priority = "high"
	Medium   Priority = "medium"
	Low      Priority = "low"
)

var priorities = []Priority{Critical, High, Medium, Low}

// Kind is what a Flow is about. It names the Flow's spec file.
type Kind string

// The kinds of Flow.
const (
	Journey    Kind = "journeys" // proposed by a model
	Scenario   Kind = "scenario" // described by the user
	Login      Kind = "login"
	Search     Kind = "search"
	Navigation Kind = "navigation"
	Forms      Kind = "forms"
	Controls   Kind = "controls"
	Links      Kind = "links"
)

// A Flow is a test that has not been verified yet.
type Flow struct {
	Name     string   `json:"name"` // unique in a Result
	Kind     Kind     `json:"kind"`
	Priority Priority `json:"priority"`
	Why      string   `json:"why,omitempty"`      // a model's reason
	LoggedIn bool     `json:"loggedIn,omitempty"` // it starts from the Result's Fixture
	Steps    []Step   `json:"steps"`

	// Noisy lists the kinds of page problem that were seen on the way, and so
	// cannot fail its test.
	Noisy []string `json:"noisy,omitempty"`
}

// A Step is a sentence that the grammar takes, or else a call of a tool.
type Step struct {
	Text string         `json:"text,omitempty"`
	Tool string         `json:"tool,omitempty"`
	With map[string]any `json:"with,omitempty"`

	// Incidental marks a check of something that merely was on the page. If it
	// turns out to vary, the Flow does without it.
	Incidental bool `json:"incidental,omitempty"`
}

func (s Step) String() string {
	if s.Tool != "" {
		return "tool: " + s.Tool
	}
	return s.Text
}

// A Fixture logs in.
type Fixture struct {
	Name  string `json:"name"`
	Setup []Step `json:"setup,omitempty"` // none if the project defines it
	Reuse bool   `json:"reuse,omitempty"` // the login lives in cookies or storage
}

// A Finding is a possible bug: a page that is broken, or a flow that could not
// be completed. It holds no secret.
type Finding struct {
	Title      string            `json:"title"`
	Detail     string            `json:"detail"`
	URL        string            `json:"url,omitempty"`
	Steps      []string          `json:"steps,omitempty"` // up to the one that failed
	Problems   []results.Problem `json:"problems,omitempty"`
	Screenshot []byte            `json:"-"` // a PNG
}

// An Event is progress. One of its fields is set.
type Event struct {
	Page    string   `json:"page,omitempty"` // the address of a page that was captured
	Step    *Tried   `json:"step,omitempty"`
	Flow    *Flow    `json:"flow,omitempty"`
	Finding *Finding `json:"finding,omitempty"`
	Note    string   `json:"note,omitempty"`
}

// Tried is a step that was just tried in the browser.
type Tried struct {
	Flow string `json:"flow"`
	Text string `json:"text"`
	OK   bool   `json:"ok"`
}
