// Package recording keeps the Plans of steps in lock files beside their
// specs, and the drafts of tests that have not passed yet.
package recording

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// Suffix ends the name of every lock file.
const Suffix = ".lock.yaml"

// A Key names one step.
type Key struct {
	File       string // the source, from the project's root, with forward slashes
	Scope      string // a test's unfilled name, a hook's name, or "fixture NAME"
	Step       string // the unfilled text
	Occurrence int    // 0 for the first such text in the scope
	Project    string // that the test runs under, if any
}

// An Entry is what was worked out for a step.
type Entry struct {
	Plan        plan.Plan
	By          string // ByGrammar or ByAgent
	Interpreted bool   // a model chose what the words mean
	Healed      bool
	Reading     plan.Reading // what Plan is held to; nil unless a model worked the whole step out
}

// Who made an Entry.
const (
	ByGrammar = "grammar"
	ByAgent   = "agent"
)

// An Outline lists the steps that a source has now.
type Outline struct {
	File   string
	Scopes map[string][]string // step texts in order
}

// A Store reads and writes a project's recordings. It is safe for concurrent
// use, also beside other Stores and processes.
type Store struct {
	opts   Options
	strays func() []group // the scopes, in any lock file, that have left their source

	mu       sync.Mutex
	outlines map[string]map[string][]string // by file, then scope; a file's map is never changed
	fresh    map[Key]Entry                  // saved through this Store: all that a rerecording may replay
}

// Options say where a Store's files are, and how it uses them.
type Options struct {
	Root, TestsDir string
	StateDir       string // for drafts and the file lock; a frozen Store needs none
	Frozen         bool   // write nothing, and read no draft
	Rerecord       bool   // replay only what this Store has saved

	Projects []Project
	NoModel  bool // a step with no recording cannot be worked out
}

func optionsOf(s *settings.Settings) Options {
	o := Options{Root: s.Root, TestsDir: s.TestsDir, StateDir: s.StateDir, Frozen: s.Frozen, Rerecord: s.Rerecord, NoModel: s.Frozen || s.Model == ""}
	for _, p := range s.Projects {
		alike := p.Config.Device == "" && p.Config.Locale == "" && p.Config.Viewport == testconfig.Viewport{}
		o.Projects = append(o.Projects, Project{Name: p.Name, Alike: alike})
	}
	return o
}

// Frozen returns a Store that reads a project's lock files and no draft, and writes nothing.
func Frozen(s *settings.Settings) *Store {
	o := optionsOf(s)
	o.Frozen, o.NoModel = true, true
	return New(o)
}

// Open returns the Store of a project.
func Open(s *settings.Settings) *Store { return New(optionsOf(s)) }

// New returns a Store. It touches no file.
func New(o Options) *Store {
	st := &Store{opts: o, outlines: map[string]map[string][]string{}, fresh: map[Key]Entry{}}
	st.strays = sync.OnceValue(st.findStrays)
	return st
}

// LockPath returns the lock file of a source. Sources whose names differ only
// in their extension share one, in which each has a section of its own.
func LockPath(source string) string {
	stem := strings.TrimSuffix(source, path.Ext(source))
	return strings.TrimSuffix(stem, ".spec") + Suffix
}

// Expect tells the Store what a source holds now, so that Find can follow a
// renamed test and Save can keep steps in their order. Outlines of one file
// add up.
func (st *Store) Expect(o Outline) {
	st.mu.Lock()
	defer st.mu.Unlock()
	scopes := map[string][]string{}
	maps.Copy(scopes, st.outlines[o.File])
	maps.Copy(scopes, o.Scopes)
	st.outlines[o.File] = scopes
}

// Find returns a step's entry from the lock file or else, unless the run is
// frozen, from the drafts; or else one that it may borrow. The caller owns the entry.
func (st *Store) Find(k Key) (Entry, bool, error) {
	lock, err := load(st.lockFile(k))
	if err != nil {
		return Entry{}, false, err
	}
	if st.opts.Rerecord && !st.opts.Frozen {
		st.mu.Lock()
		defer st.mu.Unlock()
		e, ok := st.fresh[k]
		e.Plan = e.Plan.Clone()
		return e, ok, nil
	}
	records := st.current(lock, k.File, k.Scope)
	if i := index(records, k); i >= 0 {
		return records[i].entry(), true, nil
	}
	if st.opts.Frozen {
		// Nothing reconciles a frozen project, so a moved test is looked for here.
		steps := st.outline(k.File)[k.Scope]
		if len(records) == 0 && len(steps) > 0 {
			records, _ = adopt(group{File: k.File, Scope: k.Scope, Project: k.Project}, steps, st.strays())
		}
	} else if drafts, err := load(st.draftFile(k)); err == nil { // a damaged draft is no draft
		records = st.current(drafts, k.File, k.Scope)
	}
	if i := index(records, k); i >= 0 {
		return records[i].entry(), true, nil
	}
	e, ok := st.borrow(k)
	return e, ok, nil
}

// Save merges entries into their lock files and drops their drafts. A file
// that would say the same is not written, nor is any in a frozen run.
func (st *Store) Save(entries map[Key]Entry) error {
	return st.saveEach(entries, func(file Key, entries map[Key]Entry) error {
		if err := st.merge(st.lockFile(file), st.unborrowed(file, entries)); err != nil {
			return err
		}
		return st.dropDrafts(file, slices.Collect(maps.Keys(entries)))
	})
}

// SaveDraft keeps the entries of a test that failed, outside version control.
func (st *Store) SaveDraft(entries map[Key]Entry) error {
	return st.saveEach(entries, func(file Key, entries map[Key]Entry) error {
		discardIfDamaged(st.draftFile(file))
		return st.merge(st.draftFile(file), entries)
	})
}

// DropDraft forgets a step's draft, so that the step is worked out again.
func (st *Store) DropDraft(k Key) error {
	if st.opts.Frozen {
		return nil
	}
	return exclusively(st.opts, func() error { return st.dropDrafts(k, []Key{k}) })
}

// ErrNotRecorded says that a lock file has no entry for a step.
var ErrNotRecorded = errors.New("the step has no recording")

// Edit lets change alter a step's entry in the lock file; an empty Plan removes
// it. Edit is for a person's explicit request, and so writes even when runs are
// frozen.
func (st *Store) Edit(k Key, change func(*Entry) error) error {
	return exclusively(st.opts, func() error {
		lock, err := load(st.lockFile(k))
		if err != nil {
			return err
		}
		e, found := st.borrow(k)
		records := st.current(lock, k.File, k.Scope)
		if i := index(records, k); i >= 0 {
			e = records[i].entry()
		} else if !found {
			return fmt.Errorf("%s: %w", k.Lock(), ErrNotRecorded)
		}
		if err := change(&e); err != nil {
			return err
		}
		if err := validate(e.Plan); err != nil {
			return err
		}
		return st.merge(st.lockFile(k), map[Key]Entry{k: e})
	})
}

// saveEach calls save for each lock file, which it names by a File and a Project.
func (st *Store) saveEach(entries map[Key]Entry, save func(file Key, entries map[Key]Entry) error) error {
	byFile := map[Key]map[Key]Entry{}
	for k, e := range entries {
		if len(e.Plan) == 0 { // it would replay as a step that cannot fail
			continue
		}
		file := Key{File: k.File, Project: k.Project}
		if byFile[file] == nil {
			byFile[file] = map[Key]Entry{}
		}
		byFile[file][k] = newRecord(k, e).entry()
	}
	if st.opts.Frozen || len(byFile) == 0 {
		return nil
	}
	return exclusively(st.opts, func() error {
		var errs []error
		for file := range byFile {
			errs = append(errs, save(file, byFile[file]))
			st.mu.Lock()
			maps.Copy(st.fresh, byFile[file])
			st.mu.Unlock()
		}
		return errors.Join(errs...)
	})
}

// merge adds entries, all of one source, to a file. The caller holds the lock.
func (st *Store) merge(file string, entries map[Key]Entry) error {
	old, err := reload(file)
	if err != nil || len(entries) == 0 {
		return err
	}
	doc, touched := old.clone(), map[string][]record{}
	keys := slices.SortedFunc(maps.Keys(entries), compareKeys)
	for _, k := range keys {
		records, ok := touched[k.Scope]
		if !ok {
			records = slices.Clone(st.current(old, k.File, k.Scope))
		}
		if i := index(records, k); i >= 0 {
			records[i] = newRecord(k, entries[k])
		} else {
			records = append(records, newRecord(k, entries[k]))
		}
		touched[k.Scope] = slices.DeleteFunc(records, record.empty)
	}
	source := keys[0].File
	for scope, records := range touched {
		doc.set(path.Base(source), scope, inOrder(records, st.outline(source)[scope]))
	}
	return write(file, old, doc)
}

func (st *Store) dropDrafts(source Key, keys []Key) error {
	file := st.draftFile(source)
	discardIfDamaged(file)
	old, err := reload(file)
	if err != nil {
		return err
	}
	doc, name := old.clone(), path.Base(source.File)
	for _, k := range keys {
		doc.set(name, k.Scope, slices.DeleteFunc(slices.Clone(doc.Sources[name][k.Scope]), k.names))
	}
	return write(file, old, doc)
}

// current returns a scope's records as its outline numbers them, with those
// that it had under an earlier name. The result must not be changed.
func (st *Store) current(doc *document, file, scope string) []record {
	section, outline := doc.Sources[path.Base(file)], st.outline(file)
	steps, ok := outline[scope]
	if !ok {
		return section[scope]
	}
	kept, unlisted := align(section[scope], steps)
	if len(kept) == 0 {
		var renamed []group
		for _, name := range slices.Sorted(maps.Keys(section)) {
			if _, ok := outline[name]; !ok {
				renamed = append(renamed, group{File: file, Scope: name, Records: section[name]})
			}
		}
		kept, _ = adopt(group{File: file, Scope: scope}, steps, renamed)
	}
	// Pruning is left to Reconcile, which keeps what it takes out.
	for _, r := range unlisted {
		if index(kept, Key{Step: r.Step, Occurrence: r.Occurrence}) < 0 {
			kept = append(kept, r)
		}
	}
	return kept
}

func (st *Store) outline(file string) map[string][]string {
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.outlines[file]
}

func (st *Store) lockFile(k Key) string { return fromRoot(st.opts, k.Lock()) }

func (st *Store) draftFile(k Key) string {
	sum := sha256.Sum256([]byte(k.File + k.Project))
	return filepath.Join(st.opts.StateDir, "drafts", fmt.Sprintf("%s-%x.yaml", path.Base(k.File), sum[:6]))
}

func fromRoot(o Options, file string) string {
	if file = filepath.FromSlash(file); filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(o.Root, file)
}

// exclusively runs do while no other goroutine or process writes recordings.
func exclusively(o Options, do func() error) error {
	return atomicfile.Locked(filepath.Join(o.StateDir, "locks", "recordings.lock"), do)
}
