package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

const projectVariable = "OPENQA_PROJECT"

var browsers = []string{"chromium", "firefox", "webkit"}

// A Project is an entry under `projects` in openqa.yaml: a way to run every test.
type Project struct {
	Name   string
	Pos    source.Pos
	Tags   string // an expression that its tests must match
	Config testconfig.Config

	Browser, BrowserPath, BrowserURL string
}

func (p *Project) options() option.Table {
	// The first row is read first, so the options beside it beat those under it.
	return append(option.Table{
		{Key: "config", Value: option.Into(&p.Config, option.Mapping((*testconfig.Config).Options)), Help: "options for its tests, which may also stand beside this key"},
		{Key: "browser", Value: option.Into(&p.Browser, option.OneOf(browsers...)), Help: "its browser: chromium, firefox or webkit"},
		{Key: "browserPath", Value: option.Into(&p.BrowserPath, option.Text), Help: "the browser program to start"},
		{Key: "browserURL", Value: option.Into(&p.BrowserURL, option.Text), Help: "the URL of a Playwright server or CDP endpoint to use"},
		{Key: "tags", Value: option.Into(&p.Tags, option.Text), Help: "run only the tests whose tags match this, such as: not desktop-only"},
	}, p.Config.Options()...)
}

// projectName also has to serve as part of a file's name.
var projectName = regexp.MustCompile(`^[\pL\pN](?:[\pL\pN _.-]*[\pL\pN])?$`)

// projects is the mapping under `projects`, in its order.
func projects() option.Kind[[]Project] {
	entry := option.Mapping((*Project).options)
	read := func(d *yamldoc.Doc, n *yaml.Node, what string) (list []Project) {
		if yamldoc.Is(n, yaml.SequenceNode) {
			d.Mismatch(n, what, "a mapping such as {desktop: {}, phone: {device: Pixel 7}}")
			return nil
		}
		for _, pair := range d.Pairs(n, what) {
			p := entry.Read(d, pair.Value, "the project "+pair.Name)
			p.Name, p.Pos = pair.Name, d.Pos(pair.Key)
			if !projectName.MatchString(p.Name) {
				d.Errorf(p.Pos, "a project cannot be named %q: use letters and digits, with spaces, dots, - or _ between them", p.Name)
			} else if i := projectIndex(list, p.Name); i >= 0 {
				d.Errorf(p.Pos, "the projects %q and %q differ only in case, so they could share their files: rename one", list[i].Name, p.Name)
			}
			if named := strings.ToLower(p.Name); p.Browser == "" && slices.Contains(browsers, named) {
				p.Browser = named
			}
			list = append(list, p)
		}
		return list
	}
	return option.Kind[[]Project]{Read: read, Schema: &jsonschema.Schema{Types: []string{"object", "null"}, AdditionalProperties: entry.Schema}}
}

func projectIndex(list []Project, name string) int {
	return slices.IndexFunc(list, func(p Project) bool { return strings.EqualFold(p.Name, name) })
}

// projectChoice is the names that --project gives.
func projectChoice() option.Kind[[]string] {
	kind := option.ListOf(option.Text, func(text string) []string { return strings.Split(text, ",") })
	kind.Form = option.Repeated
	return kind
}

// checkChoice reports each chosen project that openqa.yaml does not have.
func (l *loader) checkChoice() {
	var names []string
	for _, p := range l.Projects {
		names = append(names, p.Name)
	}
	for _, name := range l.Chosen {
		if projectIndex(l.Projects, name) < 0 {
			hint := cmp.Or(source.Suggest(name, names, "projects"), ": "+FileName+" has no `projects`")
			l.report(source.Diagnostic{Pos: l.places[projectVariable], Message: "--project (" + projectVariable + `): there is no project "` + name + `"` + hint})
		}
	}
}

// ProjectNames returns the projects that each test runs under, in the order of
// openqa.yaml. Without projects it returns one empty name.
func (s *Settings) ProjectNames() []string {
	var names []string
	for _, p := range s.Projects {
		if len(s.Chosen) == 0 || slices.ContainsFunc(s.Chosen, func(name string) bool { return strings.EqualFold(name, p.Name) }) {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return []string{""}
	}
	return names
}

// Project returns the project called name, or the zero Project.
func (s *Settings) Project(name string) Project {
	if i := projectIndex(s.Projects, name); i >= 0 {
		return s.Projects[i]
	}
	return Project{}
}

// In returns the settings with the Config and the browser of a project. Its own
// browser beats even --browser, since results bear its name.
func (s *Settings) In(project string) *Settings {
	if project == "" {
		return s
	}
	p, c := s.Project(project), *s
	if p.Config.Device != "" {
		c.Config.Viewport = testconfig.Viewport{} // the device has a size of its own
	}
	c.Config = c.Config.With(p.Config)
	if p.Browser != "" && p.Browser != s.Browser || p.BrowserPath != "" || p.BrowserURL != "" {
		c.Browser, c.BrowserPath, c.BrowserURL = cmp.Or(p.Browser, s.Browser), s.program(p.BrowserPath), p.BrowserURL
	}
	return &c
}
