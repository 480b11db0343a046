package yamlspec

import (
	"maps"
	"slices"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Shared holds the fixtures, groups and users that every spec of a project may use.
// It is safe for concurrent use.
type Shared struct {
	// ReadFile, if set before the first Parse, gives the data files that specs
	// name. The name is from the project's root, with forward slashes.
	ReadFile func(name string) ([]byte, error)

	definitions
	phrases []*phrase
	files   map[string]*sharedFile
}

type sharedFile struct {
	*source.File // only read once ParseShared returns
	hash         string
	fixtureFiles []FixtureFile
}

// ParseShared reads a project's shared files, given by name. The result is
// usable even with errors: a spec that draws on a broken file gets an error.
func ParseShared(files map[string][]byte) (*Shared, Diagnostics) {
	s := &Shared{definitions: definitions{map[string]*fixture{}, map[string]*group{}, map[string]*user{}}, files: map[string]*sharedFile{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r := reader{yamldoc.Parse(name, files[name], stepLists...)}
		r.Lines() // split now, while there is one reader
		fields := r.TopFields("a shared file", sharedKeys)
		r.String(fields.Get("description"), "description")
		s.files[name] = &sharedFile{r.File, Hash(files[name]), r.fixtureFile(fields.Get("fixtureFile"))}
		defs := r.definitions(fields)
		share(s, "fixture", s.fixtures, defs.fixtures, func(f *fixture) Pos { return f.Pos })
		share(s, "group", s.groups, defs.groups, func(g *group) Pos { return g.pos })
		share(s, "user", s.users, defs.users, func(u *user) Pos { return u.Pos })
	}

	// Expanding each definition once finds bad calls in those that nobody uses.
	l := newLinker(&draft{file: &source.File{}}, s)
	s.phrases = phrasesOf(s.groups)
	l.checkTwins(s.phrases)
	for _, items := range s.lists() {
		l.callPhrases(s.phrases, items)
		spellSwitches(s.users, items)
	}
	for _, name := range slices.Sorted(maps.Keys(s.groups)) {
		l.expand(nil, s.groups[name].steps, nil, []*group{s.groups[name]})
	}
	for _, f := range s.fixtures {
		l.expand(nil, slices.Concat(f.setup, f.teardown), nil, nil)
	}
	for _, u := range s.users {
		l.use(u.use)
	}
	for _, d := range l.file.Diagnostics {
		if f := s.files[d.File]; f != nil {
			f.Add(d)
		}
	}
	var all Diagnostics
	for _, f := range s.files {
		all = append(all, f.Diagnostics...)
	}
	return s, all.Sorted()
}

// share adds more to all. A name in both is an error in both files, since
// neither definition can be trusted to be the one meant.
func share[T any](s *Shared, what string, all, more map[string]T, pos func(T) Pos) {
	for name, def := range more {
		first, taken := all[name]
		if !taken {
			all[name] = def
			continue
		}
		for _, at := range [][2]Pos{{pos(first), pos(def)}, {pos(def), pos(first)}} {
			s.files[at[0].File].Errorf(at[0], "the shared %s %q is also defined at %s: rename one", what, name, at[1])
		}
	}
}
