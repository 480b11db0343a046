package yamlspec

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/english/grammar"
)

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.-]*$`)

// A scope follows one test through its steps, to tell which placeholders have
// a value at each.
type scope struct {
	*linker
	test *test

	unprepared map[string][]*fixture // by the users that no step has switched to yet

	once       string   // names the steps in hand if they run once for all rows
	unread     []string // earlier steps, not yet searched for what they remember
	remembered []string
	afterTool  bool // a tool may have handed on a value of any name
}

// checkPlaceholders reports those that would have no value when t runs.
func (l *linker) checkPlaceholders(t *test, fixtures []*fixture, ofUsers map[string][]*fixture) {
	s := scope{linker: l, test: t, unprepared: maps.Clone(ofUsers), unread: make([]string, 0, len(t.steps))}
	for _, mark := range placeholder.Find(t.Name) {
		if !s.isColumn(mark.Name) {
			l.errorf(l.file.Find(t.name.pos, t.Name[mark.Start:mark.End]), "unknown placeholder {{%s}}: a test's name can hold only the columns of its data%s",
				mark.Name, source.Suggest(mark.Name, s.columns(), "columns"))
		}
	}
	s.walk("beforeAll", l.beforeAll, nil)
	s.setUp(fixtures)
	s.walk("", l.beforeEach, nil)
	s.walk("", t.steps, nil)
	s.walk("", l.afterEach, nil)
	for _, f := range slices.Backward(fixtures) {
		s.walk("", f.teardown, nil)
	}
	for _, u := range t.Users {
		for _, f := range slices.Backward(ofUsers[u.Name]) {
			s.walk("", f.teardown, nil)
		}
	}
	s.walk("afterAll", l.afterAll, nil)
}

func (s *scope) setUp(fixtures []*fixture) {
	for _, f := range fixtures {
		once := ""
		if f.Reuse {
			once = "a fixture with reuse"
		}
		s.walk(once, f.setup, nil)
	}
	s.once = ""
}

// switchTo sets up the user called name, or all that a placeholder may stand for.
func (s *scope) switchTo(name string) {
	for _, u := range s.test.Users {
		if fixtures, ok := s.unprepared[u.Name]; ok && (u.Name == name || strings.Contains(name, "{{")) {
			delete(s.unprepared, u.Name)
			s.setUp(fixtures)
		}
	}
}

func (s *scope) walk(once string, items []item, params []string) {
	s.once = once
	for i := range items {
		switch it := &items[i]; {
		case it.call:
			for _, arg := range it.args {
				s.check(arg.value, params)
			}
			if g, ok := find(s.linker, located{it.Text, it.TextPos}, s.groups, s.shared.groups); ok {
				s.walk(once, g.steps, g.params)
			}
		case it.Kind == As:
			s.switchTo(it.Text)
		case it.Kind == Tool:
			s.check(located{it.With, it.Pos}, params)
			s.afterTool = true
		case it.Kind == Mock:
			s.check(located{it.Text, it.TextPos}, params)
			s.check(located{it.With, it.Pos}, params)
		case it.Kind != Go:
			s.vet(it.Step)
			// One step may remember a value and then use it.
			s.unread = append(s.unread, it.Text)
			s.check(located{it.Text, it.TextPos}, params)
		}
	}
}

// braced matches a name after one or two opening braces, with what closes it.
var braced = regexp.MustCompile(`[\\$]?(\{\{?)\s*([\pL_][\pL\pN_.-]*)(\s*\}\}?)?`)

// checkBraces reports a known name with too few braces. It would stay text,
// which is absent from every page.
func (s *scope) checkBraces(in located, params []string) {
	text := in.text
	for _, mark := range slices.Backward(placeholder.Find(text)) {
		text = text[:mark.Start] + "_" + text[mark.End:]
	}
	if !strings.Contains(text, "{") {
		return
	}
	for _, m := range braced.FindAllStringSubmatch(text, -1) {
		open, name, end := m[1], m[2], strings.TrimSpace(m[3])
		if m[0][0] == '\\' || open+end == "{" {
			continue
		}
		if _, isVariable := placeholder.Variable(name); isVariable || name == placeholder.Unique || slices.Contains(params, name) ||
			slices.Contains(s.columns(), name) || s.isRemembered(name) {
			s.errorf(s.fileOf(in.pos).Find(in.pos, m[0]), "%s stays text: write {{%s}} for its value", m[0], name)
		}
	}
}

func (s *scope) check(in located, params []string) {
	s.checkBraces(in, params)
	for _, mark := range placeholder.Find(in.text) {
		name := mark.Name
		variable, isEnv := placeholder.Variable(name)
		hasValue := func(name string) bool {
			return slices.Contains(params, name) || s.once == "" && s.isColumn(name) || s.isRemembered(name)
		}
		base, isSum := placeholder.Base(name)
		if isEnv && variableName.MatchString(variable) || name == placeholder.Unique || hasValue(name) || isSum && hasValue(base) {
			continue
		}
		pos := s.fileOf(in.pos).Find(in.pos, in.text[mark.Start:mark.End])
		if placeholder.IsDate(name) {
			if err := placeholder.CheckDate(name); err != nil {
				s.errorf(pos, "%v", err)
			}
			continue
		}
		known := slices.Concat(params, s.columns(), s.remembered, []string{placeholder.Unique, "today"})
		switch near := source.Nearest(name, known); {
		case near == name:
			s.errorf(pos, "{{%s}} is a column of data, which %s cannot use: it runs once for all rows", name, s.once)
		case s.afterTool && !isEnv && near != "":
			s.report(true, pos, "{{%s}} has a value only if an earlier tool hands it on; did you mean {{%s}}?", name, near)
		case s.afterTool && !isEnv:
		case near != "":
			s.errorf(pos, "unknown placeholder {{%s}}; did you mean {{%s}}?", name, near)
		case isEnv:
			s.errorf(pos, "{{%s}} does not name a variable: use letters, digits and _", name)
		case name == strings.ToUpper(name) && variableName.MatchString(name):
			s.errorf(pos, "unknown placeholder {{%s}}; did you mean {{env.%s}}?", name, strings.TrimPrefix(name, "ENV."))
		case s.test.fromFile:
			s.errorf(pos, "unknown placeholder {{%s}}: %s has no such column%s", name, s.test.Data[0].Pos.File, source.Suggest(name, s.columns(), "columns"))
		default:
			s.errorf(pos, `unknown placeholder {{%s}}: add it to the data of test %q, remember it in an earlier step, or write \{{ for plain braces`, name, s.test.Name)
		}
	}
}

// isColumn reports whether some row has the column name. It is an error for
// each row that runs without it.
func (s *scope) isColumn(name string) bool {
	has := func(row Row) bool { _, ok := row.Values[name]; return ok }
	if !slices.ContainsFunc(s.test.Data, has) && !s.respell(name) {
		return false
	}
	for _, row := range s.test.Data {
		if !has(row) && row.Skip == "" {
			s.errorf(row.Pos, "this row has no %q, which the test uses: add it, with \"\" for an empty value", name)
		}
	}
	return true
}

// respell gives name the cells of a data file's column that differs from it
// only in case, as a spreadsheet's headings do, if there is just one.
func (s *scope) respell(name string) bool {
	if !s.test.fromFile {
		return false
	}
	alike := slices.DeleteFunc(s.columns(), func(column string) bool { return !strings.EqualFold(column, name) })
	if len(alike) != 1 {
		return false
	}
	for _, row := range s.test.Data {
		if cell, ok := row.Values[alike[0]]; ok {
			row.Values[name] = cell
		}
	}
	return true
}

func (s *scope) columns() []string {
	columns := map[string]string{}
	for _, row := range s.test.Data {
		maps.Copy(columns, row.Values)
	}
	return slices.Sorted(maps.Keys(columns))
}

// isRemembered asks the grammar only when it must, as most steps never need it.
func (s *scope) isRemembered(name string) bool {
	for _, text := range s.unread {
		s.remembered = append(s.remembered, grammar.Remembers(text)...)
	}
	s.unread = s.unread[:0]
	return slices.Contains(s.remembered, name)
}
