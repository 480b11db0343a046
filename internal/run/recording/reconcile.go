package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// maxRetired is how many groups of pruned records are kept, newest first.
const maxRetired = 500

// Reconcile brings the lock files in line with the sources: it follows renamed
// and moved tests and takes out the entries of deleted steps and files. What it
// takes out is kept under StateDir, so a test that is cut now and pasted later
// gets its recordings back.
//
// Each outline must be whole. A source that exists and has no outline, as when
// it is invalid or was not asked for, keeps all that it has. A lock file that
// cannot be read is reported and left alone. A frozen project is not touched.
func Reconcile(s *settings.Settings, outlines []Outline) error {
	opts := optionsOf(s)
	if _, err := os.Stat(retiredFile(opts)); opts.Frozen || err != nil && len(lockFiles(opts, outlines)) == 0 {
		return nil
	}
	return exclusively(opts, func() error {
		r := reconciliation{opts: opts, outlines: map[string]map[string][]string{}, old: map[string]*document{}, docs: map[string]*document{}}
		var errs []error
		for _, o := range outlines {
			if r.outlines[o.File] == nil {
				r.outlines[o.File] = map[string][]string{}
			}
			maps.Copy(r.outlines[o.File], o.Scopes)
		}
		for _, lock := range lockFiles(opts, outlines) {
			// An unreadable file that belongs to no outline may be another program's.
			err := r.prune(lock)
			if slices.ContainsFunc(outlines, func(o Outline) bool { return Key{File: o.File, Project: projectOf(lock, o.File)}.Lock() == lock }) {
				errs = append(errs, err)
			}
		}
		return errors.Join(append(errs, r.finish())...)
	})
}

type reconciliation struct {
	opts      Options
	outlines  map[string]map[string][]string // by source, then scope
	old, docs map[string]*document           // by lock file, from the root
	pool      []group
}

// prune moves to the pool the records of a lock file that have no step.
func (r *reconciliation) prune(lock string) error {
	old, err := reload(fromRoot(r.opts, lock))
	if err != nil {
		return err
	}
	doc := old.clone()
	r.old[lock], r.docs[lock] = old, doc
	for _, g := range groups(lock, old) {
		outline, known := r.outlines[g.File]
		if _, err := os.Stat(fromRoot(r.opts, g.File)); !known && !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var kept []record
		kept, g.Records = align(g.Records, outline[g.Scope])
		doc.set(path.Base(g.File), g.Scope, kept)
		if len(g.Records) > 0 {
			r.pool = append(r.pool, g)
		}
	}
	return nil
}

// finish hands the pool out to the scopes that lack records, and writes.
func (r *reconciliation) finish() error {
	r.pool = append(r.pool, readRetired(r.opts)...)
	// Retire first: a kill between two writes then loses nothing.
	if err := writeRetired(r.opts, r.pool); err != nil {
		return err
	}
	left := slices.Clone(r.pool)
	projects := map[string]bool{}
	for _, g := range r.pool {
		projects[g.Project] = true
	}
	for _, source := range slices.Sorted(maps.Keys(r.outlines)) {
		for project := range projects {
			r.handOut(Key{File: source, Project: project}, left)
		}
	}
	var errs []error
	for _, lock := range slices.Sorted(maps.Keys(r.docs)) {
		errs = append(errs, write(fromRoot(r.opts, lock), r.old[lock], r.docs[lock]))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return writeRetired(r.opts, slices.DeleteFunc(left, func(g group) bool { return len(g.Records) == 0 }))
}

// handOut fills the scopes of one source in one project from the pool. left is
// the pool less what has been handed out.
func (r *reconciliation) handOut(source Key, left []group) {
	lock := source.Lock()
	if r.docs[lock] == nil && r.prune(lock) != nil {
		return // reported already
	}
	doc, name := r.docs[lock], path.Base(source.File)
	for scope, steps := range r.outlines[source.File] {
		for len(doc.Sources[name][scope]) < len(steps) {
			records, from := adopt(group{File: source.File, Scope: scope, Project: source.Project, Records: doc.Sources[name][scope]}, steps, r.pool)
			if from < 0 {
				break
			}
			doc.set(name, scope, records)
			_, left[from].Records = align(left[from].Records, steps)
		}
	}
}

// groups lists the scopes of a lock file in a stable order.
func groups(lock string, doc *document) []group {
	var all []group
	for _, name := range slices.Sorted(maps.Keys(doc.Sources)) {
		for _, scope := range slices.Sorted(maps.Keys(doc.Sources[name])) {
			all = append(all, group{File: path.Join(path.Dir(lock), name), Scope: scope, Project: projectOf(lock, name), Records: doc.Sources[name][scope]})
		}
	}
	return all
}

// lockFiles lists, from the root, the lock files in the tests folder and those
// of the outlines.
func lockFiles(o Options, outlines []Outline) []string {
	var found []string
	_ = filepath.WalkDir(filepath.Clean(o.TestsDir)+string(filepath.Separator), func(file string, d fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be listed is not pruned
		case d.IsDir() && filepath.Clean(file) != o.TestsDir && (d.Name()[0] == '.' || d.Name() == "node_modules"):
			return fs.SkipDir
		case !d.IsDir() && strings.HasSuffix(file, Suffix):
			if rel, err := filepath.Rel(o.Root, file); err == nil {
				found = append(found, filepath.ToSlash(rel))
			}
		}
		return nil
	})
	for _, outline := range outlines {
		for _, p := range append([]Project{{}}, o.Projects...) {
			lock := Key{File: outline.File, Project: p.Name}.Lock()
			if _, err := os.Stat(fromRoot(o, lock)); err == nil {
				found = append(found, lock)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// findStrays returns the recorded scopes whose source is gone or no longer
// mentions them.
func (st *Store) findStrays() []group {
	var strays []group
	for _, lock := range lockFiles(st.opts, nil) {
		doc, err := load(fromRoot(st.opts, lock))
		if err != nil {
			continue // the tests that own the file report it
		}
		sources := map[string][]byte{}
		for _, g := range groups(lock, doc) {
			if _, ok := sources[g.File]; !ok {
				sources[g.File], _ = os.ReadFile(fromRoot(st.opts, g.File))
			}
			if !bytes.Contains(sources[g.File], []byte(strings.TrimPrefix(g.Scope, "fixture "))) {
				strays = append(strays, g)
			}
		}
	}
	return strays
}

func retiredFile(o Options) string {
	return filepath.Join(o.StateDir, "retired-recordings.json")
}

// readRetired treats a damaged file as an empty one: it is only a cache.
func readRetired(o Options) []group {
	var retired []group
	if data, err := os.ReadFile(retiredFile(o)); err != nil || json.Unmarshal(data, &retired) != nil {
		return nil
	}
	for i := range retired {
		retired[i].retired = true
		for j, r := range retired[i].Records {
			retired[i].Records[j].Plan = Stored(r.Plan)
		}
	}
	return retired
}

func writeRetired(o Options, retired []group) error {
	if len(retired) == 0 {
		if err := os.Remove(retiredFile(o)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	keep := maxRetired
	for keep < len(retired) && !retired[keep].retired { // never less than one pass took out
		keep++
	}
	data, err := json.Marshal(retired[:min(keep, len(retired))])
	if err != nil {
		return err
	}
	return atomicfile.Write(retiredFile(o), data, 0o644)
}
