package recording

import (
	"maps"
	"path"
	"reflect"
	"strings"
)

// A Project is one of a team's ways to run its tests. Each has lock files of
// its own, since a step may mean other elements on a phone.
type Project struct {
	Name  string
	Alike bool // it shows pages as a run without projects does
}

// Lock returns the lock file that holds k: shop.lock.yaml or, in the project
// phone, shop@phone.lock.yaml.
func (k Key) Lock() string {
	if k.Project == "" {
		return LockPath(k.File)
	}
	return strings.TrimSuffix(LockPath(k.File), Suffix) + "@" + k.Project + Suffix
}

// projectOf returns the project whose recordings of source are in lock.
func projectOf(lock, source string) string {
	stem := strings.TrimSuffix(path.Base(LockPath(source)), Suffix)
	project, ok := strings.CutPrefix(strings.TrimSuffix(path.Base(lock), Suffix), stem+"@")
	if !ok {
		return ""
	}
	return project
}

// unborrowed returns those of a project's entries that it would not borrow just
// as they are. A copy would be one more file to review, and say nothing.
func (st *Store) unborrowed(file Key, entries map[Key]Entry) map[Key]Entry {
	own, err := load(st.lockFile(file))
	if file.Project == "" || err != nil {
		return entries
	}
	entries = maps.Clone(entries)
	maps.DeleteFunc(entries, func(k Key, e Entry) bool {
		lent, ok := st.borrow(k)
		return ok && reflect.DeepEqual(lent, e) && index(st.current(own, k.File, k.Scope), k) < 0
	})
	return entries
}

// borrow returns an entry for k, which has none, from the lock file that a run
// without projects uses; or, for such a run, from a project's. That is done if
// the two show pages alike, and also if the step could not run otherwise, being
// a model's work when no model can be asked.
func (st *Store) borrow(k Key) (Entry, bool) {
	for _, p := range st.opts.Projects {
		lender := k
		switch k.Project {
		case p.Name:
			lender.Project = ""
		case "":
			lender.Project = p.Name
		default:
			continue
		}
		// A damaged file is for its own tests to report.
		if lock, err := load(st.lockFile(lender)); err == nil {
			records := st.current(lock, k.File, k.Scope)
			if i := index(records, k); i >= 0 && (p.Alike || st.opts.NoModel && records[i].By == ByAgent) {
				return records[i].entry(), true
			}
		}
	}
	return Entry{}, false
}
