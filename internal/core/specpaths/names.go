package specpaths

import (
	"slices"
	"strings"
)

// IsSpec reports whether a file of this name holds tests.
func IsSpec(name string) bool { return hasSuffix(name, ".spec.yaml", ".spec.yml") || IsFeature(name) }

// IsFeature reports whether a file of this name is written in Gherkin.
func IsFeature(name string) bool { return hasSuffix(name, ".feature") }

// IsShared reports whether a file of this name holds fixtures and groups for
// the whole project.
func IsShared(name string) bool { return hasSuffix(name, ".shared.yaml", ".shared.yml") }

func hasSuffix(name string, suffixes ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
