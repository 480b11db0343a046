package live

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/specedit"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// An edit is a file as a save would leave it.
type edit struct {
	*subject        // the test in it, with its place after the Session's steps
	before   []byte // the file as it is; nil if there is none
	steps    []string
}

// save replays the test that the kept steps make, from a fresh start, and
// writes it if they pass. The Session then stands in that test.
func (s *Session) save(ctx context.Context, r Request) (_ Answer, err error) {
	if s.project, err = specfiles.Open(s.settings); err != nil {
		return Answer{}, err
	}
	e, err := s.compose(r)
	if err != nil {
		return Answer{}, err
	}
	removeUploads, err := s.recorder.placeUploads(e.source.Name)
	if err != nil {
		return Answer{}, err
	}
	answer, newStepsHeld, err := s.replay(ctx, e)
	if err == nil && (newStepsHeld || r.Force) {
		err = s.write(e)
	}
	switch {
	case err != nil:
		removeUploads()
		return Answer{}, err
	case !newStepsHeld && !r.Force:
		removeUploads()
		answer.Message = "Nothing was saved, since the test fails from a fresh start:"
		answer.Warnings = append(answer.Warnings, "if the first time through changed the app's data, put {{unique}} in the names that the test makes, "+
			"or save with force; a step that failed in the session is left out, even if it had acted")
		return answer, nil
	}

	s.subject, s.kept = e.subject, nil
	s.recorder.forget()
	answer.Saved, answer.File, answer.Line = true, e.source.Name, e.test().Pos.Line
	saved := fmt.Sprintf("Saved %s to %q at %s:%d", prose.Count(len(e.steps), "step"), e.test().Name, answer.File, answer.Line)
	switch {
	case answer.Status == Passed:
		answer.Message, answer.Steps = saved+". It passes from a fresh start.", e.steps
	case newStepsHeld:
		answer.Message = saved + ". They pass from a fresh start, but a later step fails:"
		if e.source.Line(e.place) > 0 {
			answer.Warnings = append(answer.Warnings, fmt.Sprintf("to drop the step at line %d, save again with replace", e.source.Line(e.place)))
		}
	default:
		answer.Message = saved + ", though it fails from a fresh start:"
	}
	if answer.NoChecks {
		answer.Warnings = append(answer.Warnings, "this test holds no check, so it checks nothing: add a step that says what should be seen, and save again")
	}
	answer.Warnings = append(answer.Warnings, s.recorder.unsetVariables(e.steps)...)
	return answer, nil
}

// destination returns the name in the project of the file to save into.
func (s *Session) destination(given string) (string, error) {
	switch {
	case given == "" && s.subject.onDisk:
		return s.subject.source.Name, nil
	case given == "":
		return "", refuse("name the file to save into, such as tests/checkout.spec.yaml")
	case !strings.ContainsAny(given, `./\`):
		given = filepath.Join(s.settings.TestsDir, given+".spec.yaml")
	case !specpaths.IsSpec(given):
		stem, _, _ := strings.Cut(filepath.Base(given), ".")
		return "", refuse("%s would not be found as a spec: name it like %s.spec.yaml", given, cmp.Or(stem, "checkout"))
	}
	return s.fromRoot(given)
}

func (s *Session) compose(r Request) (*edit, error) {
	file, err := s.destination(r.Text)
	if err != nil {
		return nil, err
	}
	e := &edit{steps: s.texts()}
	var source *specedit.Source
	if e.before, err = os.ReadFile(s.onDisk(file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, refusal{err}
	} else if len(bytes.TrimSpace(e.before)) > 0 {
		if source, err = s.read(file); err != nil {
			return nil, err
		}
	}

	var place specedit.Place
	opened := s.subject.onDisk && file == s.subject.source.Name && (r.Name == "" || r.Name == s.subject.test().Name)
	switch {
	case r.Replace && (!opened || s.subject.source.Line(s.subject.place) == 0):
		return nil, refuse("there is no step to replace: that needs a test opened at FILE:LINE of a step, and saved into itself")
	case len(e.steps) == 0 && !r.Replace && (opened || s.subject.above == 0):
		return nil, refuse("there is nothing to save: no step has passed since the session was opened or saved")
	case opened:
		if place, err = s.placeIn(source); err == nil {
			source, err = source.Insert(place, e.steps, r.Replace)
			place.Step += len(e.steps)
		}
	default:
		if source, err = s.withNewTest(source, file, r.Name, e); err == nil {
			place = source.End(source.Tests() - 1)
		}
	}
	if err != nil {
		return nil, refusal{err}
	}
	e.subject, err = s.newSubject(source, place, true)
	return e, err
}

// placeIn finds the subject's place in its file as that is now.
func (s *Session) placeIn(source *specedit.Source) (specedit.Place, error) {
	was := s.subject.test()
	same := func(a, b yamlspec.Step) bool { return a.Text == b.Text }
	for i := 0; source != nil && i < source.Tests(); i++ {
		place := specedit.Place{Test: i, Step: s.subject.place.Step}
		p, err := s.parse(source, i)
		if err == nil && p.test().Name == was.Name && slices.EqualFunc(p.test().Steps, was.Steps, same) && place.Step <= source.End(i).Step {
			return place, nil
		}
	}
	return specedit.Place{}, fmt.Errorf("%q has changed in %s since it was opened: save under another name, or copy the steps in by hand", was.Name, s.subject.source.Name)
}

// withNewTest adds the Session's test to source, or to a new file if that is nil.
func (s *Session) withNewTest(source *specedit.Source, file, name string, e *edit) (*specedit.Source, error) {
	there := &yamlspec.Spec{}
	if source != nil {
		there, _ = s.project.Parse(file, source.Bytes())
	} else if !specpaths.IsFeature(file) {
		there.URL = s.subject.spec.URL
	}
	taken := func(name string) bool {
		return slices.ContainsFunc(there.Tests, func(t yamlspec.Test) bool { return t.Name == name })
	}
	if name = strings.Join(strings.Fields(name), " "); taken(name) {
		return nil, fmt.Errorf("%s already has a test called %q: give another name, or open that test with FILE:LINE", file, name)
	}
	for n := 1; name == "" || taken(name); n++ {
		name = strings.TrimSuffix(fmt.Sprint(titleOf(file), " ", n), " 1")
	}

	t := specedit.Test{Name: name, At: s.subject.place}
	if s.subject.onDisk {
		t.From = s.subject.source
	} else {
		e.steps = append(s.wayFrom(there.URL), e.steps...)
	}
	if t.Steps = e.steps; source == nil {
		return specedit.New(file, there.URL, t)
	}
	return source.Add(t)
}

// titleOf makes a test's name of its file's: "Add a fern" of add-a-fern.spec.yaml.
func titleOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	title := []rune(cmp.Or(strings.NewReplacer("-", " ", "_", " ", "{", "", "}", "").Replace(stem), "test"))
	return strings.ToUpper(string(title[0])) + string(title[1:])
}

// wayFrom returns the step, if one is needed, from a spec's url to where the Session started.
func (s *Session) wayFrom(specURL string) []string {
	from, _, _ := s.settings.BaseURL(specURL)
	start, _, _ := s.settings.BaseURL(s.subject.spec.URL)
	if strings.TrimSuffix(from, "/") == strings.TrimSuffix(start, "/") {
		return nil
	}
	if origin := literal.Origin(start); origin != "" && origin == literal.Origin(from) {
		if len(s.kept) > 0 && s.kept[0].opensPage {
			return nil
		}
		start = cmp.Or(strings.TrimPrefix(start, origin), "/")
	}
	return []string{`Go to "` + s.secrets().Replayable("").Text(placeholder.Escape(start)) + `"`}
}

// replay runs the edit's test in a new context, which records it if it passes.
// newStepsHeld says that all went well as far as the edit's place.
func (s *Session) replay(ctx context.Context, e *edit) (answer Answer, newStepsHeld bool, err error) {
	spec := e.suite()
	if spec.Error != "" {
		return Answer{}, false, refuse("%s, so this test cannot be replayed: save it into another file", spec.Error)
	}
	if err := s.store.SaveDraft(s.drafts(e)); err != nil {
		return Answer{}, false, err
	}
	strict := *s.settings
	strict.NoHeal = true
	runner, err := suite.Open(&strict, suite.Options{Pool: s.pool})
	if err != nil {
		return Answer{}, false, err
	}
	defer runner.Close()

	ran := 0
	answer, newStepsHeld = Answer{Status: Passed}, true
	for _, t := range runner.Run(ctx, spec) {
		stopped := slices.IndexFunc(t.Steps, func(step results.Step) bool { return step.Status != results.Passed })
		switch {
		case t.Status == results.Skipped && len(t.Steps) == 0: // another test, or a row that is left out
			continue
		case t.Status == results.Passed:
			answer.NoChecks = t.NoChecks
		case stopped >= 0:
			answer = s.answerOf(t.Steps[stopped])
			answer.Error = fmt.Sprintf("%s:%d: %s", t.Steps[stopped].File, t.Steps[stopped].Line, answer.Error)
			newStepsHeld = newStepsHeld && t.Steps[stopped].Phase == "" && ownSteps(t.Steps[:stopped]) >= e.above
		default:
			answer, newStepsHeld = Answer{Status: Failed, Error: t.Error}, false
		}
		ran++
	}
	if ran == 0 {
		return Answer{Status: Failed, Error: "every row of its data is skipped"}, false, nil
	}
	return answer, newStepsHeld, context.Cause(ctx)
}

// drafts returns what a model has worked out for the steps up to the edit's
// place, under their keys there, so that the replay need not ask again.
func (s *Session) drafts(e *edit) map[recording.Key]recording.Entry {
	var entries []recording.Entry
	for _, key := range keysOf(s.subject.parsed)[:s.subject.above] {
		entry, _, _ := s.store.Find(key) // the replay reports a damaged lock file
		entries = append(entries, entry)
	}
	entries = append(entries, s.learned()...)
	drafts := map[recording.Key]recording.Entry{}
	for i, key := range keysOf(e.parsed)[max(e.above-len(entries), 0):e.above] {
		if entries[i].By == recording.ByAgent {
			drafts[key] = entries[i]
		}
	}
	return drafts
}

func keysOf(p *parsed) (keys []recording.Key) {
	seen := map[string]int{}
	for _, step := range p.test().Steps {
		keys = append(keys, recording.Key{File: p.source.Name, Scope: p.test().Name, Step: step.Text, Occurrence: seen[step.Text]})
		seen[step.Text]++
	}
	return keys
}

func (s *Session) onDisk(file string) string {
	return filepath.Join(s.settings.Root, filepath.FromSlash(file))
}

func (s *Session) write(e *edit) error {
	file, mode := s.onDisk(e.source.Name), fs.FileMode(0o644)
	if now, _ := os.ReadFile(file); !bytes.Equal(now, e.before) {
		return refuse("%s changed during the replay, and is left as it is: save again", e.source.Name)
	}
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return err
		}
	}
	return atomicfile.Write(file, e.source.Bytes(), mode)
}
