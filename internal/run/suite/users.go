package suite

import (
	"context"
	"path"
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/session"
)

// A seat is what one user of an attempt has to themselves.
type seat struct {
	user    string // empty for the one that a test starts as
	folder  string
	context *browser.Context // nil if the page is somebody else's
	session *session.Session

	unopened  string   // the base URL, while it waits for the user's first step
	used      bool     // a step has run here
	blanked   bool     // a Trial has had its blank page
	teardowns [][]call // of the user's fixtures whose setup began

	saveVideo   func() error
	returnModel func() // nil unless the model is from the Runner's pool
}

// A preparation is the fixtures of a test or of a user.
type preparation struct {
	options           attemptOptions // starting from the state of the reused ones
	setups, teardowns [][]call       // of the others; teardowns[i] undoes setups[i]
}

// prepare runs the setups of those fixtures that are reused and have not run yet.
func (s *Schedule) prepare(ctx context.Context, rec *record, fixtures []*Fixture, o attemptOptions) (preparation, verdict) {
	p := preparation{options: o}
	var reused []*Fixture
	for _, f := range fixtures {
		if f.Reuse {
			reused = append(reused, f)
			continue
		}
		setup, teardown := s.spec.fixture(f)
		p.setups, p.teardowns = append(p.setups, setup), append(p.teardowns, teardown)
	}
	if len(reused) == 0 {
		return p, verdict{}
	}
	state, v := s.reuse(ctx, rec, reused, o)
	if v.status() == results.Passed {
		p.options.start(state)
	}
	return p, v
}

// prepareUser is prepare for the user of c that the step at names.
func (s *Schedule) prepareUser(ctx context.Context, c *testCase, rec *record, name string, at call) (preparation, verdict) {
	var user User
	if i := slices.IndexFunc(c.Users, func(u User) bool { return u.Name == name }); i >= 0 {
		user = c.Users[i]
	}
	as := *c.Test
	as.Config = as.Config.With(user.Config)
	o := s.attemptOptions(&as, c.row.Values)
	o.user, o.file, o.line = name, at.File, at.Line
	fixtures, _ := s.fixtures(c.Test, user.Use)
	return s.prepare(ctx, rec, fixtures, o)
}

// switchUser runs the step `as`. A user's first gives them a browser context,
// and runs their fixtures. following are the calls after it.
func (a *attempt) switchUser(ctx context.Context, c call, following []call) {
	name, err := a.values.With(c.Params).Fill(c.As)
	if err != nil {
		name = c.As // the parser has reported it
	}
	if a.speaker = name; name == results.Me {
		a.speaker = ""
	}
	step := results.Step{File: c.File, Line: c.Line, Text: results.SwitchPrefix + name, Phase: c.phase, Status: results.Passed}
	if a.stopped {
		step.Status = results.Skipped
	}
	if a.add(step); a.stopped {
		return
	}
	if i := slices.IndexFunc(a.seats, func(s *seat) bool { return s.user == a.speaker }); i < 0 {
		a.admit(ctx, c, following)
	} else if a.seat != a.seats[i] {
		if a.seat = a.seats[i]; a.used {
			a.session.Resume(c.phase)
		}
	}
}

// admit seats the user who is speaking.
func (a *attempt) admit(ctx context.Context, c call, following []call) {
	p, v := a.options.prepareUser(ctx, a.speaker, c)
	if v.status() == results.Passed {
		p.options.calls = slices.Concat(slices.Concat(p.setups...), following)
		for name, value := range p.options.remembered {
			if _, err := a.values.Get(name); err != nil { // what the test has remembered itself stands
				a.values.Set(name, value)
			}
		}
		v = a.sit(ctx, p.options)
	}
	if v.status() != results.Passed {
		a.include(v)
		a.stopped = true
		return
	}
	for i, setup := range p.setups {
		if a.going() {
			a.teardowns = append(a.teardowns, p.teardowns[i])
		}
		a.run(ctx, setup, slices.Concat(slices.Concat(p.setups[i+1:]...), following))
	}
}

// returnTo has the steps that follow run at s.
func (a *attempt) returnTo(s *seat) { a.seat, a.speaker = s, s.user }

// tearDownSeats undoes each user's fixtures, the latest first.
func (a *attempt) tearDownSeats(ctx context.Context) {
	for _, s := range slices.Backward(a.seats) {
		for _, calls := range slices.Backward(s.teardowns) {
			a.returnTo(s)
			a.cleanUp(ctx, calls)
		}
	}
}

const (
	traceName = "trace.zip"
	videoName = "video.webm"
)

// keepArtifacts saves the traces and the videos. A test keeps those of its last
// failure, if it has one, since they are the ones to look at. Its own are those
// of the user at whom it failed, or else of the first who did something.
func (a *attempt) keepArtifacts() {
	rec := a.rec
	if a.failure == "" && len(rec.Earlier) > 0 {
		return
	}
	var kept []results.Capture
	for _, s := range a.seats {
		idle := !s.used && len(a.seats) > 1
		if s.context == nil || idle {
			continue
		}
		switch c := a.capture(s); {
		case c.Trace == "" && c.Video == "":
		case s == a.failedAt:
			kept = slices.Insert(kept, 0, c)
		default:
			kept = append(kept, c)
		}
	}
	if len(kept) > 0 {
		rec.Trace, rec.Video, rec.Others = kept[0].Trace, kept[0].Video, kept[1:]
	}
	rec.Warnings = slices.Compact(rec.Warnings)
}

func (a *attempt) capture(s *seat) results.Capture {
	c := results.Capture{User: s.user}
	if a.runner.settings.Trace {
		if err := s.context.SaveTrace(a.runner.fromReports(path.Join(s.folder, traceName))); err != nil {
			a.rec.warn("no trace: %v", err)
		} else {
			c.Trace = path.Join(s.folder, traceName)
		}
	}
	if s.saveVideo != nil {
		if err := s.saveVideo(); err != nil {
			a.rec.warn("no video: %v", err)
		} else {
			c.Video = path.Join(s.folder, videoName)
		}
	}
	return c
}
