package yamlspec

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// The keys of each mapping. A test keeps the JSON Schema equal to them.
var (
	specKeys       = []string{"name", "description", "url", "tags", "config", "fixtureFile", "hooks", "fixtures", "groups", "users", "tests"}
	sharedKeys     = []string{"description", "fixtureFile", "fixtures", "groups", "users"}
	specConfigKeys = append(new(Config).Options().Keys(), "baseURL")
	hookKeys       = []string{"beforeAll", "beforeEach", "afterEach", "afterAll"}
	fixtureKeys    = []string{"description", "reuse", "setup", "teardown"}
	groupKeys      = []string{"description", "phrase", "params", "steps"}
	userKeys       = []string{"description", "use", "config"}
	testKeys       = []string{"name", "description", "tags", "use", "users", "slow", "skip", "only", "config", "data", "steps"}
	stepKeys       = []string{"verify", "action", "judge", "tool", "go", "do", "mock", "as", "with"}

	stepLists = append([]string{"steps", "setup", "teardown"}, hookKeys...)
)

var testConfig = option.Mapping((*Config).Options)

// skipped is the reason for a skip that gives none.
const skipped = "marked skip"

// A reader turns YAML nodes into a draft.
type reader struct{ *yamldoc.Doc }

func readYAML(file string, src []byte, shared *Shared) *draft {
	r := reader{yamldoc.Parse(file, src, stepLists...)}
	d := &draft{file: r.File, data: newDataFiles(shared)}
	if r.Root == nil {
		if len(r.Diagnostics) == 0 {
			r.Errorf(r.At(1, 1), "the file is empty: a spec needs tests, each with a name and steps")
		}
		return d
	}
	fields := r.TopFields("a spec", specKeys)
	config := r.Fields(fields.Get("config"), "config", specConfigKeys)
	d.spec = Spec{
		Name:         strings.TrimSpace(r.Prose(fields.Get("name"), "name")),
		URL:          r.URL(fields.Get("url"), "url"),
		FixtureFiles: r.fixtureFile(fields.Get("fixtureFile")),
	}
	d.spec.Config.Options().Read(r.Doc, config)
	r.String(fields.Get("description"), "description")
	if base := r.URL(config.Get("baseURL"), "baseURL"); d.spec.URL == "" {
		d.spec.URL = base
	} else if base != "" && base != d.spec.URL {
		r.Warnf(r.Pos(config.Get("baseURL")), "baseURL is ignored, because the spec has a url")
	}
	hooks := r.Fields(fields.Get("hooks"), "hooks", hookKeys)
	d.beforeAll, d.beforeEach = r.steps(hooks.Get("beforeAll")), r.steps(hooks.Get("beforeEach"))
	d.afterEach, d.afterAll = r.steps(hooks.Get("afterEach")), r.steps(hooks.Get("afterAll"))
	d.definitions = r.definitions(fields)

	tags := r.tags(fields.Get("tags"), nil)
	tests := yamldoc.Items(fields.Get("tests"))
	if len(tests) == 0 && yamldoc.Is(r.Root, yaml.MappingNode) {
		r.Errorf(r.keyPos(fields, "tests", r.Root), "the spec has no tests: list them under `tests`, each with a name and steps")
	}
	d.tests = make([]test, 0, len(tests))
	for _, n := range tests {
		if yamldoc.Is(n, yaml.MappingNode) {
			d.tests = append(d.tests, r.test(n, tags, d.data))
		} else {
			r.Mismatch(n, "a test", "a mapping with name and steps")
		}
	}
	return d
}

// keyPos returns the place of key among fields, or else that of their parent.
func (r reader) keyPos(fields yamldoc.Pairs, key string, parent *yaml.Node) Pos {
	for _, p := range fields {
		if p.Name == key {
			return r.Pos(p.Key)
		}
	}
	return r.Pos(parent)
}

func (r reader) fixtureFile(n *yaml.Node) []FixtureFile {
	if name := yamldoc.Value(r.Doc, n, "fixtureFile", literal.Text); name != "" {
		return fixtureFile(r.File, located{name, r.Pos(n)})
	}
	return nil
}

// fixtureFile returns the file that ref names from the folder of f, if it can
// be imported.
func fixtureFile(f *source.File, ref located) []FixtureFile {
	name := strings.ReplaceAll(ref.text, `\`, "/")
	file := path.Join(path.Dir(f.Name), name)
	switch {
	case path.Ext(name) != ".go":
		f.Errorf(ref.pos, "fixtureFile must be a Go file, not %q: port its helpers to Go, or remove the key", name)
	case strings.HasSuffix(name, "_test.go"):
		f.Errorf(ref.pos, "fixtureFile cannot end in _test.go, because generated code cannot import such a file: rename it")
	case path.IsAbs(name) || strings.Contains(name, ":") || strings.HasPrefix(file, "../"):
		f.Errorf(ref.pos, "fixtureFile must be inside the project, and named from this file's folder")
	default:
		return []FixtureFile{{Pos: ref.pos, Path: file}}
	}
	return nil
}

func (r reader) definitions(fields yamldoc.Pairs) definitions {
	defs := definitions{fixtures: map[string]*fixture{}, groups: map[string]*group{}, users: r.users(fields.Get("users"))}
	for _, p := range r.Pairs(fields.Get("fixtures"), "fixtures") {
		fields := r.Fields(p.Value, "a fixture", fixtureKeys)
		r.String(fields.Get("description"), "description")
		f := &fixture{
			Fixture:  Fixture{Pos: r.Pos(p.Key), Name: p.Name, Reuse: r.flag(fields, "reuse")},
			setup:    r.steps(fields.Get("setup")),
			teardown: r.steps(fields.Get("teardown")),
		}
		if fields.Get("setup") == nil && fields.Get("teardown") == nil && (fields != nil || yamldoc.Absent(p.Value)) {
			r.Errorf(f.Pos, "fixture %q has no steps: list them under `setup`", p.Name)
		}
		defs.fixtures[p.Name] = f
	}
	for _, p := range r.Pairs(fields.Get("groups"), "groups") {
		defs.groups[p.Name] = r.group(p)
	}
	return defs
}

func (r reader) group(p yamldoc.Pair) *group {
	g := &group{pos: r.Pos(p.Key), defaults: map[string]string{}}
	fields := r.Fields(p.Value, "a group", groupKeys)
	r.String(fields.Get("description"), "description")
	if g.steps = r.steps(fields.Get("steps")); len(g.steps) == 0 && (fields != nil || yamldoc.Absent(p.Value)) {
		r.Errorf(g.pos, "group %q has no steps: list them under `steps`", p.Name)
	}
	params := fields.Get("params")
	if yamldoc.Is(params, yaml.MappingNode) {
		for _, p := range r.Pairs(params, "params") {
			g.params = append(g.params, p.Name)
			if !yamldoc.Absent(p.Value) {
				g.defaults[p.Name] = r.EnvText(p.Value, "a parameter's default")
			}
		}
	} else {
		g.params = r.Strings(params, "params")
	}
	for _, name := range g.params {
		if problem := badName(name); problem != "" {
			r.Errorf(r.Find(r.Pos(params), name), "a parameter cannot be named %q: %s", name, problem)
		}
	}
	r.phrases(fields.Get("phrase"), p.Name, g, !yamldoc.Absent(params))
	return g
}

// badName says why a column or parameter cannot have this name, or returns "".
func badName(name string) string {
	if name == placeholder.Unique || strings.HasPrefix(name, placeholder.EnvPrefix) {
		return "that placeholder is built in"
	}
	if name == "" || strings.ContainsAny(name, "{}\n") || strings.TrimSpace(name) != name {
		return "no placeholder could refer to it"
	}
	return ""
}

func (r reader) flag(fields yamldoc.Pairs, key string) bool {
	return yamldoc.Value(r.Doc, fields.Get(key), key, literal.Bool)
}

// skip returns the reason under a `skip` key, or "" for none.
func (r reader) skip(n *yaml.Node) string {
	if yamldoc.Absent(n) {
		return ""
	}
	reason := strings.TrimSpace(r.Prose(n, "skip"))
	if on, err := literal.Bool(reason); err != nil {
		return reason
	} else if on {
		return skipped
	}
	return ""
}

// tags returns inherited, then the tags in n.
func (r reader) tags(n *yaml.Node, inherited []string) []string {
	tags := slices.Clone(inherited)
	for _, text := range r.Strings(n, "tags") {
		for _, word := range literal.Words(text) {
			if tag := strings.TrimLeft(word, "@"); tag != "" && !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

func (r reader) test(n *yaml.Node, tags []string, files *dataFiles) test {
	fields := r.Fields(n, "a test", testKeys)
	r.String(fields.Get("description"), "description")
	t := test{steps: r.steps(fields.Get("steps")), Test: Test{
		Pos:     r.Pos(n),
		EndLine: yamldoc.LastLine(n),
		Name:    strings.TrimSpace(r.Prose(fields.Get("name"), "name")),
		Tags:    r.tags(fields.Get("tags"), tags),
		Slow:    r.flag(fields, "slow"),
		Skip:    r.skip(fields.Get("skip")),
		Only:    r.flag(fields, "only"),
		Config:  testConfig.Read(r.Doc, fields.Get("config"), "config"),
	}}
	if name := fields.Get("name"); t.Name != "" {
		t.name = located{t.Name, r.Pos(name)}
	} else if name == nil || yamldoc.Is(name, yaml.ScalarNode) {
		r.Errorf(r.keyPos(fields, "name", n), "this test has no name")
	}
	if len(t.steps) == 0 {
		r.Errorf(r.keyPos(fields, "steps", n), "this test has no steps, so it could never fail: list them under `steps`")
	}
	t.use, t.users = r.use(fields.Get("use")), r.users(fields.Get("users"))
	if data := fields.Get("data"); yamldoc.Is(data, yaml.ScalarNode) && !yamldoc.Absent(data) {
		t.fromFile = true
		t.Data = r.fileRows(data, &t, files)
	} else if data != nil {
		if len(yamldoc.Items(data)) == 0 {
			r.Errorf(r.keyPos(fields, "data", n), "data has no rows, so the test would never run: add a row, or remove the key")
		}
		t.Data = r.rows(data, &t)
	}
	return t
}

// use returns the names of fixtures in n.
func (r reader) use(n *yaml.Node) (names []located) {
	for _, use := range yamldoc.Items(n) {
		for name := range strings.SplitSeq(r.String(use, "an item of use"), ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, located{name, r.Pos(use)})
			}
		}
	}
	return names
}

func (r reader) rows(data *yaml.Node, t *test) []Row {
	// A test that refers to {{skip}} or {{only}} means an ordinary column.
	isColumn := func(name string) bool {
		refers := func(text string) bool {
			return slices.ContainsFunc(placeholder.Find(text), func(m placeholder.Mark) bool { return m.Name == name })
		}
		return refers(t.Name) || slices.ContainsFunc(t.steps, func(s item) bool { return refers(s.Text) })
	}
	marks := func(column, mark string) bool {
		return (column == mark || t.fromFile && strings.EqualFold(column, mark)) && !isColumn(column) && !isColumn(mark)
	}
	var rows []Row
	for _, n := range yamldoc.Items(data) {
		if !yamldoc.Is(n, yaml.MappingNode) {
			r.Mismatch(n, "a row of data", "a mapping such as {plant: Fern}")
			continue
		}
		row := Row{Pos: r.Pos(n), Values: map[string]string{}}
		for _, p := range r.Pairs(n, "a row of data") {
			switch problem := badName(p.Name); {
			case marks(p.Name, "skip"):
				row.Skip = r.skip(p.Value)
			case marks(p.Name, "only"):
				isBlank := yamldoc.Is(p.Value, yaml.ScalarNode) && yamldoc.Resolve(p.Value).Value == "" // as in most rows of a CSV file
				row.Only = !isBlank && yamldoc.Value(r.Doc, p.Value, "only", literal.Bool)
			case problem != "":
				r.Errorf(r.Pos(p.Key), "a column cannot be named %q: %s", p.Name, problem)
			default:
				r.cell(row.Values, p.Name, p)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// cell sets the column name from p. A mapping gives the columns name.key, and
// a list its items with commas between them.
func (r reader) cell(values map[string]string, name string, p yamldoc.Pair) {
	switch {
	case yamldoc.Is(p.Value, yaml.MappingNode):
		values[name] = r.json(p.Value)
		for _, inner := range r.Pairs(p.Value, name) {
			r.cell(values, name+"."+inner.Name, inner)
		}
	case yamldoc.Is(p.Value, yaml.SequenceNode):
		var items []string
		for _, n := range yamldoc.Items(p.Value) {
			if yamldoc.Is(n, yaml.ScalarNode) {
				items = append(items, r.Prose(n, name))
			} else {
				items = append(items, r.json(n))
			}
		}
		values[name] = strings.Join(items, ",")
	default:
		values[name] = r.Cell(p)
		r.WarnOfShellVariables(r.Pos(p.Value), values[name])
	}
}
