// Package noted holds what a run notes for `openqa export`: the Playwright
// locators and the gestures that each operation really used. Its texts hold
// {{placeholders}}, as a Plan's do.
package noted

import "github.com/openqa-go/openqa/internal/core/plan"

// Variable, when it is set, has a run take notes.
const Variable = "OPENQA_NOTE"

// An Operation is one that passed, and how.
type Operation struct {
	Op       plan.Op   `json:"op"`
	Skipped  bool      `json:"skipped,omitempty"` // it is optional, and had nothing to do
	Idle     bool      `json:"idle,omitempty"`    // the page was as it would have left it
	Gestures []Gesture `json:"gestures,omitempty"`

	// Subject is what the operation read, or would have found had it been there.
	Subject Locator `json:"subject,omitempty"`
	Other   Locator `json:"other,omitempty"`   // what a rule compares Subject with
	Section bool    `json:"section,omitempty"` // Subject is a heading, which stands for what it heads

	// Fleeting says that what a check found had gone again once the page was at rest.
	Fleeting bool `json:"fleeting,omitempty"`

	// Given are the elements without which the operation fails, such as the scope of an absence.
	Given []Locator `json:"given,omitempty"`

	// Effect is a check of Subject that shows that the action took.
	Effect *plan.Op `json:"effect,omitempty"`

	Gap string `json:"gap,omitempty"` // why Playwright alone cannot repeat it
}

// A Call names a method of Playwright's.
type Call string

// A Device is what a Call is made on.
type Device string

// The devices. Only Element has a Locator of its own.
const (
	Element  Device = ""
	Keyboard Device = "Keyboard"
	Mouse    Device = "Mouse"
	Dialog   Device = "Dialog"
)

// A Gesture is one call to Playwright.
type Gesture struct {
	Device Device   `json:"device,omitempty"`
	Call   Call     `json:"call"`
	Texts  []string `json:"texts,omitempty"`

	// On is the element. For the mouse, X and Y are fractions of its box, or
	// pixels if there is none.
	On Locator `json:"on,omitempty"`
	X  float64 `json:"x,omitempty"`
	Y  float64 `json:"y,omitempty"`

	Placed    bool     `json:"placed,omitempty"` // a click or a hover is at X and Y, in pixels from the element's corner
	Button    string   `json:"button,omitempty"`
	Modifiers []string `json:"modifiers,omitempty"`
	Times     int      `json:"times,omitempty"` // clicks, or the steps of a move
	Force     bool     `json:"force,omitempty"`

	Script string `json:"script,omitempty"` // for Evaluate, or the type of an event
	Arg    string `json:"arg,omitempty"`    // its argument, as JSON
}

// A Locator is a chain of Playwright's calls, starting from the page.
type Locator []Part

// By is the kind of a Part.
type By string

// The kinds of Part, with the fields that each reads.
const (
	Role        By = "role"        // Value, and Name if there is one
	Label       By = "label"       // Name
	Placeholder By = "placeholder" // Name
	Text        By = "text"        // Name
	Alt         By = "alt"         // Name
	Title       By = "title"       // Name
	Selector    By = "selector"    // Value, in CSS or starting with "xpath="
	Called      By = "called"      // whatever may be called Name
	Has         By = "has"         // keeps those that hold Of
	HasText     By = "hasText"     // keeps those with the text Name
	And         By = "and"         // keeps those that are also Of
	Visible     By = "visible"     // keeps those that show
	Nth         By = "nth"         // Index, from 0, or from -1 for the last
	Frame       By = "frame"       // enters the frame
	AnyFrame    By = "anyFrame"    // starts in the page and in each of its frames
)

// A Part is one call of a Locator.
type Part struct {
	By     By      `json:"by"`
	Value  string  `json:"value,omitempty"`
	Name   string  `json:"name,omitempty"`
	InPart bool    `json:"inPart,omitempty"` // Name is a part of the text, not all of it
	Index  int     `json:"index,omitempty"`
	Of     Locator `json:"of,omitempty"`
}

// MapText replaces each text of l with change(text).
func (l Locator) MapText(change func(string) string) {
	for i := range l {
		l[i].Name = change(l[i].Name)
		if l[i].By == Selector {
			l[i].Value = change(l[i].Value)
		}
		l[i].Of.MapText(change)
	}
}
