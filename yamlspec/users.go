package yamlspec

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Me is the user that a test starts as, and that its own `use` prepares.
const Me = results.Me

// A User is a person with a browser context of their own, whom a step of kind As names.
type User struct {
	Pos    Pos // zero if no `users` key lists them
	Name   string
	Use    []string // names of Fixtures, in order
	Config Config
}

type user struct {
	User // less Use
	use  []located
}

// users reads a mapping of names to their preparation, or a list of names.
func (r reader) users(n *yaml.Node) map[string]*user {
	var pairs yamldoc.Pairs
	if yamldoc.Is(n, yaml.MappingNode) {
		pairs = r.Pairs(n, "users")
	} else {
		for _, name := range yamldoc.Items(n) {
			if !yamldoc.Is(name, yaml.ScalarNode) {
				r.Mismatch(name, "an item of users", "a name (or leave out the dashes, and write each as `bob: {use: [customer]}`)")
				continue
			}
			pairs = append(pairs, yamldoc.Pair{Name: strings.TrimSpace(r.String(name, "a user")), Key: name})
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	users := map[string]*user{}
	for _, p := range pairs {
		if p.Name == Me {
			r.Errorf(r.Pos(p.Key), "%q is the user that a test starts as, whom the test's own `use` prepares: choose another name", Me)
		} else if strings.TrimSpace(p.Name) == "" || strings.ContainsAny(p.Name, "{}\n") {
			r.Errorf(r.Pos(p.Key), "a user cannot be named %q: write a plain name, such as bob", p.Name)
		}
		fields := r.Fields(p.Value, "a user", userKeys)
		r.String(fields.Get("description"), "description")
		users[p.Name] = &user{
			User: User{Pos: r.Pos(p.Key), Name: p.Name, Config: testConfig.Read(r.Doc, fields.Get("config"), "config")},
			use:  r.use(fields.Get("use")),
		}
	}
	return users
}

// visibleUsers returns those that t can name: its own, then its spec's, then shared ones.
func (l *linker) visibleUsers(t *test) map[string]*user {
	users := map[string]*user{}
	for _, more := range []map[string]*user{l.shared.users, l.users, t.users} {
		maps.Copy(users, more)
	}
	return users
}

var switchesUser = regexp.MustCompile(`(?i)^(?:(?:given|when|then|and) )?(?:(?:I am )?(?:acting )?as(?: the user| user)?|(?:I )?switch(?: back)? to (?:the )?user) ["“']?([^"“”']+?)["”']?[.:]?$`)

// spellSwitches turns `Switch to the user "bob"` into `as: bob`, if bob is one of users.
func spellSwitches(users map[string]*user, items []item) {
	if len(users) == 0 {
		return
	}
	for i, it := range items {
		if it.call || it.Kind != Plain {
			continue
		}
		if m := switchesUser.FindStringSubmatch(it.Text); m != nil && (users[m[1]] != nil || m[1] == Me) {
			items[i].Kind, items[i].Text = As, m[1]
		}
	}
}

// cast sets t.Users to those that its steps switch to, and returns their fixtures.
func (l *linker) cast(t *test) map[string][]*fixture {
	var fixtures map[string][]*fixture
	for _, steps := range [][]Step{l.spec.BeforeEach, t.Steps, l.spec.AfterEach} {
		for _, step := range steps {
			if step.Kind != As || step.Text == "" {
				continue
			}
			for _, name := range l.namesOf(step, t) {
				if _, done := fixtures[name]; done || name == Me {
					continue
				}
				u := l.userCalled(located{name, step.TextPos}, t)
				if fixtures == nil {
					fixtures = map[string][]*fixture{}
				}
				linked := u.User
				fixtures[name], linked.Use = l.use(u.use)
				t.Users = append(t.Users, linked)
			}
		}
	}
	return fixtures
}

// namesOf returns the users that step names, over the rows of t.
func (l *linker) namesOf(step Step, t *test) (names []string) {
	rows := t.Data
	if len(rows) == 0 {
		rows = []Row{{}}
	}
	for _, row := range rows {
		cell := func(name, _ string) (string, error) {
			if value, ok := row.Values[name]; ok {
				return value, nil
			}
			return "", errors.New(name)
		}
		name, err := placeholder.Replace(step.Text, func(name, _ string) (string, error) {
			if value, ok := step.Params[name]; ok {
				return placeholder.Replace(value, cell)
			}
			return cell(name, "")
		})
		switch {
		case row.Skip != "":
		case err != nil:
			l.errorf(step.TextPos, "a user's name can hold only columns of data and parameters, and {{%v}} is neither", err)
		case name == "":
			l.errorf(step.TextPos, "the user's name is empty for test %q", t.Name)
		case !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names
}

// userCalled returns the user that ref names. Where no `users` key lists any,
// each name is somebody with nothing prepared.
func (l *linker) userCalled(ref located, t *test) *user {
	users := l.visibleUsers(t)
	if u := users[ref.text]; u != nil {
		l.drawOn(u.Pos, ref)
		return u
	}
	if len(users) > 0 {
		names := append(slices.Sorted(maps.Keys(users)), Me)
		l.errorf(ref.pos, "unknown user %q%s", ref.text, source.Suggest(ref.text, names, "users"))
	}
	for _, other := range t.Users {
		// A slip would be a stranger, to whom everything private is absent.
		if len(users) == 0 && source.IsSlip(ref.text, other.Name) && !strings.ContainsAny(ref.text, "0123456789") && len(ref.text) > 2 {
			l.errorf(ref.pos, "is %q a slip for %q? If they are two people, list both under `users`", ref.text, other.Name)
		}
	}
	return &user{User: User{Name: ref.text}}
}

// refuseSwitches reports each `as` among steps, which run for one user only.
func (l *linker) refuseSwitches(where string, lists ...[]Step) {
	for _, steps := range lists {
		for _, step := range steps {
			if step.Kind == As {
				l.errorf(step.Pos, "%s runs as one user, so it cannot have `as`: switch in a test's steps, or in beforeEach or afterEach", where)
			}
		}
	}
}
