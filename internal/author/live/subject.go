package live

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/author/specedit"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// filler stands where a test needs a step, and is never run.
const filler = `Wait for "the next step of the live session"`

// A subject is the test that a Session stands in. One that opened a URL has a
// test of no steps, in a file that is not on disk.
type subject struct {
	*parsed
	place  specedit.Place // where the Session's steps go
	above  int            // how many of the test's steps lie before that, once groups are expanded
	onDisk bool
}

// A parsed is a file that has been read, and one test of it.
type parsed struct {
	source *specedit.Source
	spec   *yamlspec.Spec
	index  int // in spec.Tests
}

func (p *parsed) test() *yamlspec.Test { return &p.spec.Tests[p.index] }

// parse reads source, for the test that it has at that index.
func (s *Session) parse(source *specedit.Source, test int) (*parsed, error) {
	spec, problems := s.project.Parse(source.Name, source.Bytes())
	if err := problems.Err(); err != nil {
		return nil, err
	}
	index := slices.IndexFunc(spec.Tests, func(t yamlspec.Test) bool { return t.Pos.Line >= source.TestLine(test) })
	if index < 0 {
		return nil, fmt.Errorf("%s:%d: this is no test that can run", source.Name, source.TestLine(test))
	}
	return &parsed{source, spec, index}, nil
}

// suite returns the spec with its other tests skipped, so that their recordings
// stay theirs. Whatever marks say not to run this one is left aside.
func (p *parsed) suite() *suite.Spec {
	alone := *p.spec
	alone.Tests = []yamlspec.Test{*p.test()}
	alone.Fixtures = slices.DeleteFunc(slices.Clone(alone.Fixtures), func(f yamlspec.Fixture) bool { return !slices.Contains(p.test().Use, f.Name) })
	spec := specfiles.Suite(p.spec)
	spec.Error = specfiles.Suite(&alone).Error
	for i := range spec.Tests {
		spec.Tests[i].Skip = "another test is open"
	}
	spec.Tests[p.index].Skip = ""
	return spec
}

var fileAndLine = regexp.MustCompile(`^(.+?):(\d+)(:\d+)?$`)

// IsFile reports whether an Options.Target names a spec, and no URL.
func IsFile(target string) bool {
	if m := fileAndLine.FindStringSubmatch(target); m != nil {
		target = m[1]
	}
	return specpaths.IsSpec(target) && !strings.Contains(target, "://")
}

func (s *Session) subjectOf(target string) (*subject, error) {
	if !IsFile(target) {
		return s.subjectOn(target)
	}
	line := 0
	if m := fileAndLine.FindStringSubmatch(target); m != nil {
		target = m[1]
		if line, _ = strconv.Atoi(m[2]); line == 0 {
			return nil, refuse("%s: lines count from 1", m[0])
		}
	}
	file, err := s.fromRoot(target)
	if err != nil {
		return nil, err
	}
	return s.subjectAt(file, line)
}

// fromRoot returns the name in the project of a file that a person has named.
func (s *Session) fromRoot(given string) (string, error) {
	absolute, err := filepath.Abs(specpaths.Locate(s.settings, given))
	if err != nil {
		return "", err
	}
	name, err := filepath.Rel(s.settings.Root, absolute)
	if err != nil || !filepath.IsLocal(name) {
		return "", refuse("%s lies outside the project in %s", given, s.settings.Root)
	}
	return filepath.ToSlash(name), nil
}

// read returns a spec of the project that has no errors.
func (s *Session) read(file string) (*specedit.Source, error) {
	src, problems := s.project.Read(file)
	if problems == nil {
		_, problems = s.project.Parse(file, src)
	}
	if err := problems.Err(); err != nil {
		return nil, refusal{err}
	}
	source, err := specedit.Read(file, src)
	if err != nil {
		return nil, refusal{err}
	}
	return source, nil
}

// subjectAt returns the test at a line. With line 0 it is the end of the file's only test.
func (s *Session) subjectAt(file string, line int) (*subject, error) {
	source, err := s.read(file)
	if err != nil {
		return nil, err
	}
	place, err := source.PlaceOf(line)
	switch {
	case line == 0 && source.Tests() == 1:
		place = source.End(0)
	case line == 0 && source.Tests() > 1:
		return nil, refuse("%s has several tests: name the line of a step, as in %[1]s:%d", file, source.Line(specedit.Place{}))
	case err != nil:
		return nil, refusal{err}
	}
	return s.newSubject(source, place, true)
}

// subjectOn returns an empty test that starts at address.
func (s *Session) subjectOn(address string) (*subject, error) {
	url, err := s.specURL(address)
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.Rel(s.settings.Root, s.settings.TestsDir)
	source, err := specedit.New(path.Join(filepath.ToSlash(folder), "live-session.spec.yaml"), url, specedit.Test{Name: "live session", Steps: []string{filler}})
	if err != nil {
		return nil, err
	}
	return s.newSubject(source, specedit.Place{}, false)
}

// specURL returns the `url` of a spec that starts at address. It is a path if
// that lies in the project's app, so that the test follows BASE_URL.
func (s *Session) specURL(address string) (url string, err error) {
	if err := s.rules.allowText(address); err != nil {
		return "", err
	}
	if address != "" && address != "localhost" && !strings.ContainsAny(address, "/.:{?#") {
		return "", refuse("%q is no command, URL or FILE:LINE; for a page of the app, write /%[1]s", address)
	}
	if whole, err := executor.Resolve("", address); err == nil {
		address = whole
	}
	base, _, _ := s.settings.BaseURL("")
	url = address
	if rest, below := strings.CutPrefix(address, literal.Origin(base)); base != "" && below && (rest == "" || rest[0] == '/') {
		if joined, _, _ := s.settings.BaseURL(rest); joined == address || joined == address+"/" || joined+"/" == address {
			url = strings.TrimSuffix(rest, "/")
			if url != "" {
				url = rest
			}
		}
	}
	if _, absolute, _ := literal.URL(url); absolute {
		s.settings.URLOverride = "" // what is asked for now beats it
	}
	start, _, err := s.settings.BaseURL(url)
	switch {
	case err != nil:
		return "", refuse("%q is neither FILE:LINE of a spec nor a URL that can be opened: %w", address, err)
	case start == "":
		return "", refuse("name a URL or FILE:LINE, or set `url` in openqa.yaml")
	}
	return url, s.rules.allowStart(start)
}

func (s *Session) newSubject(source *specedit.Source, place specedit.Place, onDisk bool) (*subject, error) {
	p, err := s.parse(source, place.Test)
	if err != nil {
		return nil, refusal{err}
	}
	above, err := s.stepsAbove(source, place)
	if err != nil {
		return nil, refusal{err}
	}
	return &subject{p, place, above, onDisk}, nil
}

// stepsAbove counts a test's steps before place, with groups and aliases expanded.
func (s *Session) stepsAbove(source *specedit.Source, place specedit.Place) (int, error) {
	marked, err := source.Insert(place, []string{filler}, false)
	if err != nil {
		return 0, err
	}
	p, err := s.parse(marked, place.Test)
	if err != nil {
		return 0, err
	}
	return slices.IndexFunc(p.test().Steps, func(step yamlspec.Step) bool { return step.Text == filler }), nil
}

// moveTo moves the subject's place to the step, as written, that holds its nth.
func (s *Session) moveTo(nth int) {
	for place := (specedit.Place{Test: s.subject.place.Test}); place.Step <= s.subject.source.End(place.Test).Step; place.Step++ {
		above, err := s.stepsAbove(s.subject.source, place)
		if err != nil || above > nth {
			return
		}
		s.subject.place, s.subject.above = place, above
	}
}

// expand returns what a typed step comes to, as the next after the kept ones.
func (s *Session) expand(text string) ([]suite.Step, error) {
	// Few steps need what the others remember, or a shared file as it is now.
	if steps, err := s.expandAfter(nil, 0, text); err == nil && len(steps) == 1 && steps[0].File == "" {
		return steps, nil
	}
	project, err := specfiles.Open(s.settings)
	if err != nil {
		return nil, err
	}
	s.project = project
	return s.expandAfter(s.texts(), len(s.learned()), text)
}

// expandAfter is expand after some typed steps, which come to count steps.
func (s *Session) expandAfter(earlier []string, count int, text string) ([]suite.Step, error) {
	subject := s.subject
	source, err := subject.source.Insert(subject.place, append(earlier, text), false)
	var p *parsed
	if err == nil {
		p, err = s.parse(source, subject.place.Test)
	}
	if problems, ok := errors.AsType[yamlspec.Diagnostics](err); ok {
		return nil, refuse("%s", problems[0].Message) // its place is in no file yet
	} else if err != nil {
		return nil, refusal{err}
	}
	test := *p.test()
	below := len(subject.test().Steps) - subject.above
	test.Steps = test.Steps[subject.above+count : len(test.Steps)-below]
	spec := specfiles.Suite(&yamlspec.Spec{File: source.Name, Tests: []yamlspec.Test{test}})
	if spec.Error != "" {
		return nil, refuse("inline Go runs only from generated code: write this step in the spec")
	}
	return spec.Tests[0].Steps, nil
}
