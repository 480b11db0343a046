package suite

import (
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// A Spec is one spec file as data. Generated code declares one.
type Spec struct {
	Name string
	File string // from the project's root, with forward slashes

	// Sources maps File, and every other file that the Spec was made from, to
	// its hash when it was generated. The tests fail if one has changed since.
	Sources map[string]string

	// Error is why the file could not be read. The Spec then fails with it.
	Error string

	// HiddenBy names the file whose `only` has all of these tests skipped.
	HiddenBy string

	URL    string
	Config testconfig.Config

	BeforeAll, BeforeEach, AfterEach, AfterAll []Step

	Fixtures []Fixture
	Tests    []Test
}

// A Fixture prepares the tests that use it.
type Fixture struct {
	Name            string
	File            string // set when it is shared, and so not the Spec's own
	Reuse           bool   // run Setup once, and start later tests from the browser state that it left
	Setup, Teardown []Step
}

// A Test is a list of steps, run once for each row of Data.
type Test struct {
	Name        string
	Line        int
	Tags        []string
	Use         []string // names of Fixtures
	Users       []User   // those that its steps switch to
	Slow        bool     // three times the timeouts
	Skip        string   // the reason not to run it
	SkipUnasked bool     // nobody wrote Skip: another test is marked `only`, or this one has no steps
	Only        bool     // marked `only`, which a frozen run refuses
	Broken      string   // why its inline Go does not compile: it is skipped, or fails in a frozen run
	Config      testconfig.Config
	Data        []Row
	Steps       []Step
}

// A User is a person with a browser context of their own, whom a Step's As names.
type User struct {
	Name   string
	Use    []string          // names of Fixtures, which run when a test first switches to the user
	Config testconfig.Config // beats the test's
}

// A Row gives a Test's placeholders their values.
type Row struct {
	Values      map[string]string
	Skip        string // the reason not to run this row
	SkipUnasked bool   // nobody wrote Skip: another row is marked `only`
}

// A Step sets one of Text, Verify, Action, Tool, Mock, As, Go and Judge.
type Step struct {
	Line int
	File string // set when the step is written in a shared file

	// Go is inline Go. Text then holds its source, for reports.
	Go func(t testing.TB, page playwright.Page)

	Text   string // plain English
	Verify string // plain English, said to be a check
	Action string // plain English, said to be an action
	Judge  string // a claim for a model to judge
	As     string // the user whose steps follow, or "me" for the one that the test starts as
	Tool   string // the name of a registered tool
	Mock   string // the requests to answer, such as "GET /api/plants"
	With   string // the arguments of Tool or Mock, as a JSON object

	// Params holds the arguments of the group that the step came from. They
	// are placeholders for this step, and may themselves hold placeholders.
	Params map[string]string
}
