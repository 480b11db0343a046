package settings

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Excluded reports whether the file or folder at name, from the root with
// forward slashes, is left out of the search for specs. As in .gitignore, a
// pattern with no slash in it matches at any depth.
func (s *Settings) Excluded(name string) bool {
	return slices.ContainsFunc(s.Exclude, func(pattern string) bool {
		if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(strings.TrimSuffix(pattern, "/**"), "/") {
			pattern = "**/" + pattern
		}
		return GlobCovers(strings.TrimPrefix(path.Clean(pattern), "/"), name)
	})
}

// GlobCovers reports whether a valid pattern matches name or a folder above it.
func GlobCovers(pattern, name string) bool {
	return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
}

func glob(text string) (string, error) {
	if !doublestar.ValidatePattern(text) {
		return "", errors.New("a pattern such as features or tests/**/*.feature")
	}
	return strings.TrimSpace(text), nil
}

var oneGlob = regexp.MustCompile(`(?:\{[^}]*\}|[^,\s])(?:\{[^}]*\}|[^,])*`)

// splitGlobs cuts text at each comma that is not within {a,b}.
func splitGlobs(text string) []string { return oneGlob.FindAllString(text, -1) }
