package dashboard

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
)

// answers returns all that the API says of the runs, by request.
func (r *rig) answers() map[string]string {
	all := map[string]string{}
	get := func(path string) string {
		a := r.send("GET /api/"+path, nil)
		all[path] = fmt.Sprint(a.status, " ", a.body)
		return a.body
	}
	get("insights")
	for _, run := range parse[struct{ Runs []runView }](r.t, get("runs")).Runs {
		for _, part := range []string{"", "/events", "/report"} {
			get("runs/" + run.ID + part)
		}
	}
	return all
}

// restartUnchanged restarts the server, which must change no answer.
func (r *rig) restartUnchanged() {
	r.t.Helper()
	before := r.answers()
	r.restart()
	for path, after := range r.answers() {
		if after != before[path] {
			r.t.Errorf("%s was\n%s\nand after a restart is\n%s", path, before[path], after)
		}
	}
}

// ends requires a run's state and headline, and that its record says what its watchers were told.
func (r *rig) ends(id string, state results.State, headline string) runView {
	r.t.Helper()
	events := r.events(id, "Last-Event-ID", "1")
	told := string(events[len(events)-1].Data)
	run := parse[runView](r.t, r.expect("GET /api/runs/"+id, "", 200, told).body)
	if run.Status != state || run.Headline != headline {
		r.t.Fatalf("want %s, %q; got %+v\n%s", state, headline, run, r.events(id))
	}
	return run
}

func (r *rig) tells(id string, texts ...string) string {
	r.t.Helper()
	return r.expect("GET /api/runs/"+id+"/events", "", 200, texts...).body
}

// awaitEvent returns when a run's events so far hold text.
func (r *rig) awaitEvent(id, text string) {
	r.t.Helper()
	for {
		told := r.send("GET /api/runs/"+id+"/events?wait=false", nil).body
		if strings.Contains(told, text) {
			return
		} else if strings.Contains(told, "event: end") {
			r.t.Fatalf("the run ended with no %s:\n%s", text, told)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// serveNursery serves an app whose fern is called name.
func serveNursery(t *testing.T, name string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch req.URL.Path {
		case "/":
			fmt.Fprint(w, `<title>Home</title><h1>Nursery</h1><a href="/plants/fern">Plant</a> <a href="/gone">Gone</a>`)
		case "/plants/fern":
			fmt.Fprintf(w, `<title>Plant</title><h1>%s</h1><button onclick="this.nextSibling.textContent = 'Watered'">Water</button><p></p>`, name)
		default:
			http.NotFound(w, req)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

const (
	fernSpec = `url: /plants/fern
tests:
  - name: Names the fern
    config: {wait: 1s}
    steps: [I see "Fern"]
`
	longSpec = `config: {serial: true, timeout: 10m}
tests:
  - name: Fails
    config: {wait: 1s}
    steps: [I see "Cactus"]
  - name: Hangs
    config: {wait: 9m}
    steps: [I see "Nursery", I see "Orchid"]
  - name: Never begins
    steps: [I see "Nursery"]
`
	runFern, runLong = `{"paths": ["tests/fern.spec.yaml"]}`, `{"paths": ["tests/long.spec.yaml"]}`
	longHangs        = `"text":"I see \"Nursery\""`
)

// The ways share one project, since its first build is most of their cost.
func TestEveryWayToEndOutlastsARestart(t *testing.T) {
	if root := os.Getenv(servedProject); root != "" {
		r := &rig{t: t}
		r.serve(Options{Dir: root, Queue: DefaultQueue, Flags: map[string]string{TokenVariable: testToken}})
		fmt.Println(r.hostPort)
		_, _ = os.Stdin.Read(make([]byte, 1)) // until it is killed
		return
	}
	own, other := serveNursery(t, "Fern"), serveNursery(t, "Weed")
	config := "model: none\nurl: " + own
	r := newRig(t, map[string]string{"openqa.yaml": config, "tests/fern.spec.yaml": fernSpec, "tests/long.spec.yaml": longSpec})
	way := func(name string, check func()) {
		t.Log(name)
		check()
		r.restartUnchanged()
	}

	var first, failed string
	way("it passes", func() {
		first = r.start(runFern)
		if run := r.ends(first, results.RunPassed, "1 test passed"); run.Title != "tests/fern.spec.yaml" || run.BaseURL != own {
			t.Errorf("%+v", run)
		}
	})
	way("it fails on another server", func() {
		failed = r.start(`{"paths": ["tests/fern.spec.yaml"], "url": "` + other + `"}`)
		r.ends(failed, results.RunFailed, "1 of 1 test failed")
		r.tells(failed, "openqa run tests/fern.spec.yaml:3 --url "+other)
	})
	way("its rerun fails there too, at the same page", func() {
		id := r.start(`{"rerunOf": "` + failed + `"}`)
		r.ends(id, results.RunFailed, "1 of 1 test failed")
		r.tells(id, `"url":"`+other+`/plants/fern"`)
	})
	way("a shared file is invalid", func() {
		r.write("tests/team.shared.yaml", "fixturez: {}")
		id := r.start(`{"grep": "Names the fern"}`)
		if run := r.ends(id, results.RunFailed, "The run failed"); run.Counts.Passed != 1 || !strings.Contains(run.Error, "fixturez") {
			t.Errorf("%+v", run)
		}
		r.expect("GET /reports/runs/"+id+"/report.html", "", 200, "The run failed", "fixturez")
		must(t, os.Remove(r.root+"/tests/team.shared.yaml"))
	})
	way("a key is misspelt, and there is no base URL", func() {
		r.write("openqa.yaml", "model: none")
		r.write("tests/slip.spec.yaml", strings.Replace(fernSpec, "steps", "stepz", 1))
		id := r.start(`{"paths": ["tests/fern.spec.yaml", "tests/slip.spec.yaml"]}`)
		r.ends(id, results.RunFailed, "2 of 2 tests failed")
		r.tells(id, `"blame":"test"`, `"blame":"environment"`)
		r.write("openqa.yaml", config)
		must(t, os.Remove(r.root+"/tests/slip.spec.yaml"))
	})
	way("it selects no test", func() {
		r.ends(r.start(`{"tags": "absent"}`), results.RunErrored, "No test could be run")
	})
	way("it is cancelled after a real failure", func() {
		id := r.start(runLong)
		r.awaitEvent(id, longHangs)
		r.expect("POST /api/runs/"+id+"/cancel", "", 202)
		r.ends(id, results.RunCancelled, "1 test failed; cancelled, with 2 tests not run")
		if told := r.tells(id, "Cactus"); strings.Count(told, `"cause"`) != 1 {
			t.Errorf("only the real failure has a cause:\n%s", told)
		}
	})
	way("it explores a dead URL", func() {
		r.ends(r.start(`{"explore": true, "url": "http://127.0.0.1:1"}`), results.RunErrored, "No test could be run")
	})
	way("it is cancelled while it explores", func() {
		id := r.start(`{"explore": true, "url": "` + own + `"}`)
		r.awaitEvent(id, "Looking at")
		r.expect("POST /api/runs/"+id+"/cancel", "", 202)
		r.ends(id, results.RunCancelled, "Cancelled")
		if told := r.tells(id); strings.Contains(told, "context canceled") {
			t.Error(told)
		}
	})
	way("it explores, and meets a possible bug", func() {
		id := r.start(`{"explore": true, "url": "` + own + `"}`)
		if run := r.await(id); run.Status != results.RunPassed || !strings.HasSuffix(run.Headline, "passed; 1 possible bug") {
			t.Errorf("%+v", run)
		}
		r.tells(id, `"fate":"kept"`, "event: finding", "/gone")
	})
	var scenario string
	way("it writes a scenario", func() {
		scenario = r.start(`{"url": "` + own + `/plants/fern", "scenario": "Click \"Water\", then verify that \"Watered\" is visible"}`)
		r.ends(scenario, results.RunPassed, "The test is written, and it passes")
		if told := r.tells(scenario, "event: draft", "event: trial"); strings.Contains(told, "name: Scenario") {
			t.Errorf("the draft has no name of its own:\n%s", told)
		}
	})
	r.expect("PUT /api/specs/tests/water.spec.yaml", `{"text": "name: Water", "draftOf": "`+scenario+`"}`, 200)
	if lock := r.read("tests/water.lock.yaml"); !strings.Contains(lock, "water.spec.yaml") || !strings.Contains(lock, "name: Water") {
		t.Errorf("the saved draft's lock file is:\n%s", lock)
	}
	way("its report is pruned", func() {
		r.write("openqa.yaml", config+"\nkeepRuns: 1")
		r.ends(r.start(runFern), results.RunPassed, "1 test passed")
		r.expect("GET /api/runs/"+first, "", 200, `"hasReport":false`)
		r.tells(first, "Names the fern")
	})

	way("the server stops while it waits", func() {
		r.occupy()
		id := r.start(runFern)
		r.restart()
		r.ends(id, results.RunCancelled, "Cancelled")
	})
	way("the server is killed", func() {
		kill := r.serveInAnotherProcess()
		running, waiting := r.start(runLong), r.start(runFern)
		r.awaitEvent(running, longHangs)
		r.restart() // beside it
		r.expect("GET /api/runs/"+running, "", 200, `"status":"running"`)
		r.expect("POST /api/runs/"+running+"/cancel", "", 409, "elsewhere")
		kill()
		r.ends(running, results.RunErrored, "1 test failed; killed, with 2 tests not run")
		r.ends(waiting, results.RunCancelled, "Cancelled")
	})
}

const servedProject = "DASHBOARD_TEST_PROJECT"

// serveInAnotherProcess has r's requests go, until its next restart, to a server that can be killed.
func (r *rig) serveInAnotherProcess() (kill func()) {
	victim := exec.CommandContext(r.t.Context(), os.Args[0], "-test.run=^"+r.t.Name()+"$")
	victim.Env = append(os.Environ(), servedProject+"="+r.root)
	_, err := victim.StdinPipe()
	must(r.t, err)
	out, err := victim.StdoutPipe()
	must(r.t, err)
	must(r.t, victim.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	must(r.t, err)
	r.hostPort = strings.TrimSpace(line)
	return func() {
		must(r.t, victim.Process.Kill())
		_ = victim.Wait() // it says that it was killed
	}
}
