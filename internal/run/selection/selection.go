// Package selection decides which tests a run includes. The command line and
// every test binary ask it, and so agree.
package selection

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// ListVariable names a file that holds a List.
const ListVariable = "OPENQA_SELECT"

// A List maps files to the names of those of their tests that may run. It
// does not restrict the files that it leaves out.
type List map[string][]string

// Write saves l for ListVariable to name.
func (l List) Write(path string) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

// A Test is one test, or one data row of it.
type Test struct {
	File    string // from the project's root, with forward slashes
	Spec    string // the spec's name
	Name    string // with the row's values filled in
	Project string // that it runs under, if any
	Line    int
	Tags    []string
	Serial  bool // it must stay in one shard with the serial tests of its file
	Invalid bool // it stands for a spec that could not be read
}

// fullName is the name that its results have.
func (t Test) fullName() string { return results.InProject(t.Name, t.Project) }

// A testID without a Name stands for the serial tests of File.
type testID struct{ File, Name string }

// A Selection is safe for concurrent use.
type Selection struct {
	tags      tagExpr
	ofProject map[string]tagExpr
	grep      *regexp.Regexp
	list      List
	shard     *shard
}

// Load reads the tags, pattern, shard and list that s names.
func Load(s *settings.Settings) (*Selection, error) {
	var sel Selection
	var err error
	if sel.tags, err = parseTags(s.Tags); err != nil {
		return nil, fmt.Errorf("--tags (OPENQA_TAGS) %q: %w", s.Tags, err)
	}
	sel.ofProject = map[string]tagExpr{}
	for _, p := range s.Projects {
		if sel.ofProject[p.Name], err = parseTags(p.Tags); err != nil {
			return nil, fmt.Errorf("%s: the tags of project %s, %q: %w", p.Pos, p.Name, p.Tags, err)
		}
	}
	if sel.grep, err = regexp.Compile(s.Grep); err != nil {
		return nil, fmt.Errorf("--grep (OPENQA_GREP): %w", err)
	}
	if path := s.Vars[ListVariable]; path != "" {
		if err := readJSON(path, &sel.list); err != nil {
			return nil, fmt.Errorf("%s: %w", ListVariable, err)
		}
	}
	if s.Shard != "" {
		if sel.shard, err = loadShard(s, sel.Matches); err != nil {
			return nil, err
		}
	}
	return &sel, nil
}

// Has reports whether t is to run. No filter or shard hides an invalid spec,
// since nobody can tell which of its tests would have matched.
func (sel *Selection) Has(t Test) bool {
	names, listed := sel.list[t.File]
	if t.Invalid {
		return !listed || len(names) > 0
	}
	return (!listed || slices.Contains(names, t.fullName())) && sel.Matches(t) && (sel.shard == nil || sel.shard.has(t))
}

// Matches reports whether t has the tags and the name asked for, in whichever shard.
func (sel *Selection) Matches(t Test) bool {
	if wanted := sel.ofProject[t.Project]; wanted != nil && !wanted(t.Tags) {
		return false
	}
	return sel.tags(t.Tags) && slices.ContainsFunc([]string{t.Name, t.Spec + " " + t.Name, t.fullName()}, sel.grep.MatchString)
}

func readJSON[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
