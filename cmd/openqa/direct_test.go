package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/report/report"
)

func runScript(t *testing.T, name string, app http.Handler, setup func(*testscript.Env) error) {
	t.Parallel()
	server := httptest.NewServer(app)
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Files:               []string{filepath.Join("testdata", name)},
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "checkout": useCheckout, "withoutgo": withoutGo, "sameresults": sameResults},
		Setup: func(env *testscript.Env) error {
			env.Setenv("BASE_URL", server.URL)
			env.Setenv("OPENQA_SERVER_URL", server.URL)
			return errors.Join(setup(env), isolate(env))
		},
	})
}

// TestTheExampleGoesTheSameBothWays has a bug in the shop, so that failures are compared too.
func TestTheExampleGoesTheSameBothWays(t *testing.T) {
	runScript(t, "bothways.txtar", shop.New(shop.Options{Bugs: []shop.Bug{shop.BugCheckoutError}}), func(env *testscript.Env) error {
		for _, name := range []string{"tests", "tools"} {
			if err := os.CopyFS(filepath.Join(env.WorkDir, name), os.DirFS(filepath.Join(checkout, "examples", "shop", name))); err != nil {
				return err
			}
		}
		settings, err := os.ReadFile(filepath.Join(checkout, "examples", "shop", "openqa.yaml"))
		return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "openqa.yaml"), settings, 0o644))
	})
}

// sameresults A B compares two JSON reports, but for their times and what differs from visit to visit.
func sameResults(ts *testscript.TestScript, _ bool, args []string) {
	var lines [2][]string
	for i := range lines {
		run, err := report.Read(ts.MkAbs(args[i]))
		ts.Check(err)
		lines[i] = append(lines[i], fmt.Sprint(run.State, run.Errors))
		for _, t := range run.Tests {
			why, _, _ := strings.Cut(t.Error, "\n") // a hint may name this run's heal
			lines[i] = append(lines[i], fmt.Sprintln(t.File, t.Line, t.Spec, t.Name, t.Tags, t.Package, t.GoTest, t.Status, why, t.SkipReason, t.NoChecks))
			for _, s := range t.Steps {
				if !strings.HasPrefix(s.Phase, "setup") { // a reused fixture shows in whichever test came first
					lines[i] = append(lines[i], fmt.Sprintln(s.File, s.Line, s.Phase, s.User, s.Status, s.Via, s.Checks, s.Plan))
				}
			}
		}
	}
	if difference := cmp.Diff(lines[0], lines[1]); difference != "" {
		ts.Fatalf("the results differ:\n%s", difference)
	}
}

func TestAMixedProjectIsOneRun(t *testing.T) {
	var mu sync.Mutex
	var visits []string
	app := http.NewServeMux()
	app.HandleFunc("/at/{place}", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if visits = append(visits, r.PathValue("place")); r.PathValue("place") == "login" {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: "ada"})
		}
		fmt.Fprintf(w, "<!doctype html><p>%s<p>Visits: %s.", r.Header.Get("Cookie"), strings.Join(visits, " "))
	})
	runScript(t, "mixed.txtar", app, func(*testscript.Env) error { return nil })
}
