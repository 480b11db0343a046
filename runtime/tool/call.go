package tool

import (
	"context"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// A Call is what a tool gets besides its arguments. It is good until the tool
// returns or times out.
type Call struct {
	Test
	Page     playwright.Page
	Settings Settings
	Model    Model   // nil if none may be called
	Last     *Result // of the test's last action; nil before the first

	// ByAgent says that a model chose the arguments, now or when the step was
	// recorded, and so that a page may have had a say in them.
	ByAgent bool
}

// Test is what a tool can do to the test that called it. Its methods are safe
// for concurrent use.
type Test interface {
	// Note adds a text to the report.
	Note(title, text string)

	// Data adds a value to the report, as JSON.
	Data(title string, value any)

	// Image adds a PNG to the report.
	Image(title string, png []byte)

	// Screenshot returns a PNG of the viewport, with secrets and the elements
	// that match the CSS selectors blotted out.
	Screenshot(ctx context.Context, mask ...string) ([]byte, error)

	// Set hands a value to later steps, as {{name}}.
	Set(name, value string)

	// Expand fills a Template's placeholders. If escape is not nil, what it
	// makes of each value, given the text so far, takes the value's place.
	Expand(t Template, escape func(value, before string) string) (string, error)

	// SetField gives a field of any kind its value, finding it as a step
	// would: by label, placeholder, name or id.
	SetField(ctx context.Context, field, value string) error

	// URL joins an address to the base URL. For the agent's calls it refuses
	// one outside the app's origins.
	URL(address string) (string, error)
}

// Settings are those of the run and the test.
type Settings struct {
	BaseURL         string
	Root            string        // the project's folder
	File            string        // the spec, from Root, with forward slashes
	Project         string        // that the test runs under, if openqa.yaml has any
	Wait            time.Duration // for one target or check
	Frozen          bool
	UpdateSnapshots bool

	// Env returns a variable as it is in force, .env files included.
	Env func(name string) string
}

// A Model answers a tool's own question. Secrets are removed from the prompt.
type Model interface {
	Ask(ctx context.Context, prompt string, png []byte) (string, error)
}

// A Result is what came of an action.
type Result struct {
	Name string // the tool's, or the kind of a browser action, such as "click"
	Outcome
}
