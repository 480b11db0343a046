package settings

import (
	"errors"
	"path"
	"regexp"
	"strings"
)

// Excluded reports whether the file or folder at name, from the root with
// forward slashes, is left out of the search for specs. As in .gitignore, a
// pattern with no slash in it matches at any depth.
func (s *Settings) Excluded(name string) bool {
	for _, pattern := range s.Exclude {
		pattern, anyDepth := strings.CutPrefix(strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/"), "**/")
		anyDepth = anyDepth || !strings.Contains(pattern, "/")
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		parts, n := strings.Split(name, "/"), strings.Count(pattern, "/")+1
		for i := 0; i+n <= len(parts) && (i == 0 || anyDepth); i++ {
			if ok, _ := path.Match(pattern, strings.Join(parts[i:i+n], "/")); ok { // Load refuses a bad pattern
				return true
			}
		}
	}
	return false
}

func glob(text string) (string, error) {
	if _, err := path.Match(text, ""); err != nil {
		return "", errors.New("a pattern such as features or tests/**/*.feature")
	}
	return strings.TrimSpace(text), nil
}

var oneGlob = regexp.MustCompile(`(?:\{[^}]*\}|[^,\s])(?:\{[^}]*\}|[^,])*`)

// splitGlobs cuts text at each comma that is not within {a,b}.
func splitGlobs(text string) []string { return oneGlob.FindAllString(text, -1) }
