package yamlspec

import (
	"strings"

	"github.com/openqa-go/openqa/internal/source"
)

// IsSpec reports whether a file of this name holds tests.
func IsSpec(name string) bool { return hasSuffix(name, ".spec.yaml", ".spec.yml", ".feature") }

// IsShared reports whether a file of this name holds fixtures and groups for
// the whole project.
func IsShared(name string) bool { return hasSuffix(name, ".shared.yaml", ".shared.yml") }

func hasSuffix(name string, suffixes ...string) bool {
	name = strings.ToLower(name)
	for _, suffix := range suffixes {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// Hash identifies the text of a file, whatever its line ends, byte order mark
// and encoding.
func Hash(src []byte) string { return source.Hash(src) }

// Shared holds the fixtures and groups that every spec of a project may use.
// It is safe for concurrent use.
type Shared struct{}

// ParseShared reads a project's shared files, given by name. The result is
// usable even with errors: a spec that draws on a broken file gets an error.
func ParseShared(files map[string][]byte) (*Shared, Diagnostics) { return &Shared{}, nil }

// Parse reads the spec or feature file named file. shared may be nil.
//
// The Spec is never nil and has File and Sources, but must not be run if the
// diagnostics hold an error.
func Parse(file string, src []byte, shared *Shared) (*Spec, Diagnostics) {
	spec := &Spec{File: file, Sources: map[string]string{file: Hash(src)}}
	return spec, Diagnostics{{Pos: Pos{File: file}, Message: "specs cannot be read yet"}}
}
