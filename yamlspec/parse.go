package yamlspec

import (
	"path"
	"strings"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

// IsSpec reports whether a file of this name holds tests.
func IsSpec(name string) bool { return specpaths.IsSpec(name) }

// IsShared reports whether a file of this name holds fixtures and groups for
// the whole project.
func IsShared(name string) bool { return specpaths.IsShared(name) }

// Hash identifies the text of a file, whatever its line ends, byte order mark
// and encoding.
func Hash(src []byte) string { return source.Hash(src) }

// Parse reads the spec or feature file named file. shared may be nil.
//
// The Spec is never nil and has File and Sources, but must not be run if the
// diagnostics hold an error.
func Parse(file string, src []byte, shared *Shared) (*Spec, Diagnostics) {
	read := readYAML
	if specpaths.IsFeature(file) {
		read = readFeature
	}
	if shared == nil {
		shared = &Shared{}
	}
	d := read(file, src, shared)
	d.spec.File, d.spec.Sources = file, map[string]string{file: Hash(src)}
	if d.spec.Name == "" {
		d.spec.Name, _, _ = strings.Cut(path.Base(file), ".")
	}
	link(d, shared)
	if d.data != nil {
		d.data.addTo(d)
	}
	return &d.spec, d.file.Diagnostics.Sorted()
}

// A draft is a file as it is written, before its names are looked up.
type draft struct {
	file *source.File
	spec Spec       // less its steps, fixtures and tests
	data *dataFiles // nil for a feature
	definitions
	beforeAll, beforeEach, afterEach, afterAll []item
	tests                                      []test
}

// definitions are what steps and tests refer to by name.
type definitions struct {
	fixtures map[string]*fixture
	groups   map[string]*group
	users    map[string]*user
}

type test struct {
	Test  // less Use and Steps
	name  located
	use   []located
	users map[string]*user
	steps []item

	fromFile bool // its Data comes from a data file
}

type fixture struct {
	Fixture         // less its steps
	setup, teardown []item
}

type group struct {
	pos      Pos
	params   []string
	defaults map[string]string
	phrases  []*phrase
	steps    []item
}

// An item is a step or, if call is set, a call of the group named by Text.
type item struct {
	Step
	call bool
	args []argument

	said    string // the step's own words, if they are a phrase of the group
	outcome bool   // it stands under Gherkin's Then
}

type argument struct{ name, value located }

type located struct {
	text string
	pos  Pos
}
