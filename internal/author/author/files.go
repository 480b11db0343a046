package author

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// folder is where, in the tests folder, Generate writes.
const folder = "explored"

func (a *author) abs(file string) string {
	return filepath.Join(a.settings.Root, filepath.FromSlash(file))
}

// read returns a file of the project, or nil if there is none.
func (a *author) read(file string) ([]byte, error) {
	src, err := os.ReadFile(a.abs(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return src, err
}

// openStore gives the verifying runs recordings of their own, starting from
// those of the shared files, whose fixtures they may use.
func (a *author) openStore(scratch string) error {
	root := filepath.Join(scratch, "project")
	a.store = recording.New(recording.Options{Root: root, TestsDir: root, StateDir: a.drafts.StateDir, Frozen: a.drafts.Frozen})
	a.frozenStore = recording.New(recording.Options{Root: root, TestsDir: root, Frozen: true})
	found, err := specpaths.Find(a.settings)
	for _, file := range found.Shared {
		if lock, _ := a.read(recording.LockPath(file)); lock != nil { // without it, the fixture says what it lacks
			err = cmp.Or(err, atomicfile.Write(filepath.Join(root, recording.LockPath(file)), lock, 0o644))
		}
	}
	return err
}

// place gives each flow a Test and a file, and returns the tests to verify:
// those that are new, in a file that nobody has edited.
func (a *author) place() (open []*Test, err error) {
	dir, err := filepath.Rel(a.settings.Root, a.settings.TestsDir)
	if err != nil {
		return nil, err
	}
	dir = filepath.ToSlash(dir)
	a.result.Tests = make([]Test, len(a.result.Flows))
	for i, flow := range a.result.Flows {
		test := &a.result.Tests[i]
		test.Flow, test.File = flow, path.Join(dir, folder, string(flow.Kind)+".spec.yaml")
		if flow.Kind == explore.Scenario {
			test.File = a.freeName(dir, flow.Name)
		}
		old, err := a.read(test.File)
		if err != nil {
			return nil, err
		}
		if old != nil && !isUnedited(old) {
			a.list(File{Path: test.File, Edited: true})
			a.settle(test, test.File+" has been edited")
			continue
		}
		saved, err := savedIn(test.File, old)
		if err != nil {
			return nil, err
		}
		if test.Saved = flow.Kind != explore.Scenario && saved.has(flow); test.Saved {
			a.settle(test, "")
		} else {
			open = append(open, test)
		}
	}
	return open, nil
}

// list puts file in the Result, in place of any with its path.
func (a *author) list(file File) {
	others := slices.DeleteFunc(a.result.Files, func(f File) bool { return f.Path == file.Path })
	a.result.Files = append(others, file)
}

var notName = regexp.MustCompile(`[^\pL\pN]+`)

// freeName returns a file for the test called name: a new one, or an unedited one with just that test.
func (a *author) freeName(dir, name string) string {
	words := strings.Fields(notName.ReplaceAllString(strings.ToLower(name), " "))
	slug := []rune(cmp.Or(strings.Join(words[:min(len(words), 6)], "-"), "scenario"))
	base := path.Join(dir, string(slug[:min(len(slug), 50)]))
	for n, file := 2, base+".spec.yaml"; ; n, file = n+1, fmt.Sprintf("%s-%d.spec.yaml", base, n) {
		old, _ := a.read(file) // place reports the error
		if old == nil || !a.options.DryRun && isUnedited(old) && holdsOnly(file, old, name) {
			return file
		}
	}
}

func holdsOnly(file string, src []byte, name string) bool {
	doc, err := savedIn(file, src)
	return err == nil && len(doc.Tests) == 1 && doc.Tests[0].Name == name
}

// save writes the tests that were kept, with their recordings.
func (a *author) save() error {
	var files []string
	flows := map[string][]explore.Flow{}
	for _, test := range a.result.Tests {
		if test.Kept && !test.Saved {
			if flows[test.File] == nil {
				files = append(files, test.File)
			}
			flows[test.File] = append(flows[test.File], test.Flow)
		}
	}
	for _, file := range files {
		if err := a.saveSpec(file, flows[file]); err != nil {
			return err
		}
	}
	slices.SortFunc(a.result.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

// saveSpec adds flows to file. A scenario replaces its earlier self.
func (a *author) saveSpec(file string, flows []explore.Flow) error {
	old, err := a.read(file)
	if err != nil {
		return err
	}
	if old != nil && !isUnedited(old) { // while its tests were verified
		a.list(File{Path: file, Edited: true})
		return nil
	}
	doc := specDoc{Name: flows[0].Name}
	if kind := string(flows[0].Kind); flows[0].Kind != explore.Scenario {
		if doc, err = savedIn(file, old); err != nil {
			return err
		}
		doc.Name = strings.ToUpper(kind[:1]) + kind[1:]
	}
	src, err := render(doc, a.result.Result, flows)
	if err != nil {
		return err
	}
	outline, recordings, err := a.recordingsOf(file, flows)
	if err != nil {
		return err
	}
	for _, test := range doc.Tests { // so that no new test is taken for one of them, renamed
		for _, step := range test.Steps {
			if step.Tool == "" {
				outline.Scopes[test.Name] = append(outline.Scopes[test.Name], step.Text)
			}
		}
	}
	a.list(File{Path: file, Source: string(src), Recordings: recordings})
	if a.options.DryRun {
		return nil
	}
	if err := atomicfile.Write(a.abs(file), src, 0o644); err != nil {
		return err
	}
	return SaveRecordings(a.settings, outline, recordings)
}

// recordingsOf returns the steps of flows, which are to be saved as file, and
// what was recorded for them while they were verified.
func (a *author) recordingsOf(file string, flows []explore.Flow) (outline recording.Outline, recordings []results.Recording, err error) {
	outline = recording.Outline{File: file, Scopes: map[string][]string{}}
	scopes := map[string][]explore.Step{}
	for _, flow := range flows {
		if scopes[flow.Name] = flow.Steps; flow.LoggedIn {
			scopes["fixture "+a.result.Fixture.Name] = a.result.Fixture.Setup
		}
	}
	for scope, steps := range scopes {
		seen := map[string]int{}
		for _, step := range steps {
			if step.Tool != "" {
				continue
			}
			outline.Scopes[scope] = append(outline.Scopes[scope], step.Text)
			key := recording.Key{File: draftFile, Scope: scope, Step: step.Text, Occurrence: seen[step.Text]}
			seen[step.Text]++
			entry, ok, err := a.store.Find(key)
			if err != nil {
				return outline, nil, err
			}
			if ok {
				recordings = append(recordings, results.Recording{
					Scope: scope, Step: key.Step, Occurrence: key.Occurrence, By: entry.By, Interpreted: entry.Interpreted, Reading: entry.Reading, Plan: entry.Plan,
				})
			}
		}
	}
	return outline, recordings, nil
}

// SaveRecordings writes the lock file of the spec that outline names.
func SaveRecordings(s *settings.Settings, outline recording.Outline, recordings []results.Recording) error {
	entries := map[recording.Key]recording.Entry{}
	for _, r := range recordings {
		key := recording.Key{File: outline.File, Scope: r.Scope, Step: r.Step, Occurrence: r.Occurrence}
		entries[key] = recording.Entry{Plan: r.Plan, By: r.By, Interpreted: r.Interpreted, Reading: r.Reading}
	}
	store := recording.Open(s)
	store.Expect(outline)
	return store.Save(entries)
}
