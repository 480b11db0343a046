package suite

import (
	"slices"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func login(user string) []Step {
	return []Step{{Line: 1, Text: `Fill "User" with "` + user + `"`}, {Line: 2, Text: `Click "Sign in"`}}
}

func TestReuseLogsInOnceAcrossRunners(t *testing.T) {
	w := newWorld(t)
	w.options.RunID = "run"
	shared := Fixture{Name: "ada", File: "shared.yaml", Reuse: true, Setup: login("ada"), Teardown: append(sees("Hello ada"), w.notes("logout")...)}
	host := &collectingHost{}
	var schedules []*Schedule
	for _, file := range []string{"a", "b"} {
		schedules = append(schedules, w.open().Schedule(&Spec{File: file, Fixtures: []Fixture{shared}, Tests: []Test{
			{Name: "1", Use: []string{"ada"}, Steps: sees("Hello ada")},
			{Name: "2", Use: []string{"ada"}, Steps: sees("Hello ada")},
			{Name: "stranger", Steps: sees("Hello nobody")},
		}}, host))
	}
	var wg sync.WaitGroup
	for _, s := range schedules {
		wg.Go(func() { s.Run(t.Context()) })
	}
	wg.Wait()
	if len(host.tests) != 6 {
		t.Errorf("got %d tests", len(host.tests))
	}
	for _, test := range host.tests {
		w.want(test, results.Passed, "")
	}
	w.wantDiary("login ada", "logout")
}

func TestAFailedSetupIsNotReused(t *testing.T) {
	w := newWorld(t)
	uses := Test{Name: "x", Use: []string{"ada"}, Steps: w.notes("ran"), Data: []Row{{}, {}}}
	got := w.run(Spec{Fixtures: []Fixture{{Name: "ada", Reuse: true, Setup: slices.Concat(w.notes("setup"), fails(4)), Teardown: w.notes("teardown")}}, Tests: []Test{uses}})
	w.want(got["x (row 1)"], results.Failed, ":4: no good")
	w.want(got["x (row 2)"], results.Failed, ":4: no good")
	w.wantDiary("setup", "teardown", "setup", "teardown")
}

func TestRowsReuseOnlyTheirOwnLogin(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers = 1
	row := func(who, n string) Row { return Row{Values: map[string]string{"who": who, "n": n}} }
	got := w.run(Spec{
		Fixtures: []Fixture{{Name: "user", Reuse: true, Setup: login("{{who}}")}, {Name: "more", Reuse: true, Setup: sees("Hello {{who}}")}},
		Tests:    []Test{{Name: "{{n}}", Use: []string{"user", "more"}, Steps: sees("Hello {{who}}"), Data: []Row{row("ada", "1"), row("bo", "2"), row("ada", "3")}}},
	})
	for _, name := range []string{"1", "2", "3"} {
		w.want(got[name], results.Passed, "")
	}
	w.wantDiary("login ada", "login bo")
}

func TestReuseKeepsALoginInSessionStorage(t *testing.T) {
	w := newWorld(t)
	w.settings.URL = browsertest.Serve(t, map[string]string{"/": `<h1></h1>
		<button onclick="sessionStorage.user = 'ada'; location.reload()">Sign in</button>
		<button onclick="sessionStorage.clear(); location.reload()">Sign out</button>
		<script>document.querySelector("h1").textContent = "Hello " + (sessionStorage.user ?? "nobody")</script>`})
	click := func(name string) []Step { return []Step{{Line: 1, Text: `Click "` + name + `"`}} }
	steps := slices.Concat(sees("Hello ada"), click("Sign out"), sees("Hello nobody"))
	got := w.run(Spec{
		Fixtures: []Fixture{{Name: "ada", Reuse: true, Setup: slices.Concat(w.notes("login"), click("Sign in"), sees("Hello ada"))}},
		Tests:    []Test{{Name: "x", Use: []string{"ada"}, Steps: steps, Data: []Row{{}, {}}}},
	})
	w.want(got["x (row 1)"], results.Passed, "")
	w.want(got["x (row 2)"], results.Passed, "")
	w.wantDiary("login")
}
