// Package yamlspec reads spec files, in YAML or Gherkin, into one syntax tree
// with positions, and reports every problem that it finds in them.
//
// It touches no file: callers hand it bytes, a name from the project's root
// with forward slashes, and in [Shared] a way to read data files.
package yamlspec

import (
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// Pos is a place in a file: File, and Line and Column counted from 1.
type Pos = source.Pos

// A Diagnostic is one error or warning. Its Error method gives
// "file:line:col: message"; String adds the source line, a caret and the fix.
type Diagnostic = source.Diagnostic

// Diagnostics are the problems of a file, in order of place.
type Diagnostics = source.Diagnostics

// Config holds the options under a `config` key. A zero field inherits.
type Config = testconfig.Config

// A Spec is one spec or feature file, with its groups of steps expanded.
type Spec struct {
	Name string
	File string

	// Sources maps File, and each shared file and data file that it draws on, to its Hash.
	Sources map[string]string

	// DataFiles maps each name under which a data file was looked for to its
	// Hash, or to "" if nothing could be read there.
	DataFiles map[string]string

	URL    string
	Config Config

	// FixtureFiles are the Go files named by `fixtureFile`: the spec's own,
	// then those of the shared files that it draws on.
	FixtureFiles []FixtureFile

	BeforeAll, BeforeEach, AfterEach, AfterAll []Step

	Fixtures []Fixture // those that its tests use, its own and shared ones
	Tests    []Test
}

// A FixtureFile is a file of a Go package that the generated code imports.
type FixtureFile struct {
	Pos  Pos
	Path string // from the project's root, cleaned, with forward slashes; not known to exist
}

// A Fixture prepares the tests that use it. It is shared if Pos.File is not
// the Spec's File.
type Fixture struct {
	Pos             Pos
	Name            string
	Reuse           bool // run Setup once, and start later tests from the browser state that it left
	Setup, Teardown []Step
}

// A Test is a list of steps, run once for each row of Data.
type Test struct {
	Pos         Pos
	EndLine     int      // the line of its last step or row
	Name        string   // may hold placeholders
	Tags        []string // without @; includes the spec's
	Use         []string // names of Fixtures, in order
	Users       []User   // those that its steps switch to, Me aside
	Slow        bool
	Skip        string // the reason not to run it
	SkipUnasked bool   // nobody wrote Skip: the scenario has no steps
	Only        bool
	Config      Config
	Data        []Row
	Steps       []Step
}

// A Row gives a Test's placeholders their values.
type Row struct {
	Pos    Pos
	Values map[string]string
	Skip   string // the reason not to run this row
	Only   bool
}

// A Kind says how a Step is written.
type Kind uint8

// The kinds of step.
const (
	Plain  Kind = iota // English
	Verify             // English, said to be a check
	Action             // English, said to be an action
	Judge              // a claim for a model to judge
	Tool               // the name of a registered tool
	Go                 // inline Go
	As                 // the name of the user whose steps follow
	Mock               // the requests to answer
)

// String returns the key that marks a step of kind k, or "" for Plain.
func (k Kind) String() string {
	return [...]string{"", "verify", "action", "judge", "tool", "go", "as", "mock"}[k]
}

// A Step is one line of a test, hook or fixture. It is written in a shared
// file if Pos.File is not the Spec's File.
type Step struct {
	Pos  Pos
	Kind Kind
	Text string // the sentence, the tool's name or the Go source

	// TextPos is where Text starts. The lines of inline Go in a `|` block
	// follow it one for one, each at the same column.
	TextPos Pos

	// With holds the arguments of a tool or a mock as a JSON object, or is empty. Unquoted
	// numbers, true, false and null are typed. A number keeps its spelling
	// (10.50), and is a string if JSON cannot spell it so (01234).
	With string

	// Params holds the arguments of the group that the step came from. They
	// are placeholders for this step, and may themselves hold placeholders.
	Params map[string]string
}
