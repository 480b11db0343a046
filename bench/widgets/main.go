// Widgets runs plain specs, with no model, on galleries made of real widget
// libraries, and then once on each of the galleries' bugs. See README.md.
//
//	go run ./bench/widgets [-run REGEXP] [-bugs=false] [-build=false] [-export [-code]]
//	go run ./bench/widgets -serve 127.0.0.1:8080 [-bug NAME]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
)

const (
	home      = "bench/widgets"
	galleries = home + "/galleries"
)

var (
	only      = flag.String("run", "", "run only the tests whose GALLERY/NAME matches this")
	withBugs  = flag.Bool("bugs", true, "see that each bug fails its test")
	rebuild   = flag.Bool("build", true, "bundle the galleries first")
	exports   = flag.Bool("export", false, "measure the tests as openqa export prints them")
	printCode = flag.Bool("code", false, "with -export, print them")
	address   = flag.String("serve", "", "only serve the galleries, at this address")
	bug       = flag.String("bug", "", "with -serve, a bug of bugs.yaml to switch on")
)

func main() {
	flag.Parse()
	if err := start(); err != nil {
		fmt.Fprintln(os.Stderr, "widgets:", err)
		os.Exit(1)
	}
}

func start() error {
	if *rebuild {
		if err := build(context.Background()); err != nil {
			return err
		}
	}
	if *address != "" {
		return http.ListenAndServe(*address, site(*bug))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	var bugs map[string]map[string]string // by gallery and bug, the test that has to fail
	data, err := os.ReadFile(filepath.Join(home, "bugs.yaml"))
	if err = errors.Join(err, yaml.Unmarshal(data, &bugs)); err != nil {
		return err
	}
	var total score
	for _, gallery := range slices.Sorted(maps.Keys(bugs)) {
		measure := measureGallery
		if *exports {
			measure = measureExport
		}
		s, err := measure(ctx, gallery, wanted, bugs[gallery])
		if err != nil {
			return err
		}
		if s.tests > 0 {
			fmt.Printf("== %s: %s\n", gallery, s)
		}
		total = score{total.tests + s.tests, total.passed + s.passed, total.bugs + s.bugs, total.caught + s.caught}
	}
	fmt.Println("== all:", total)
	if total.passed < total.tests || total.caught < total.bugs {
		return errors.New("a verdict is wrong")
	}
	return nil
}

type score struct{ tests, passed, bugs, caught int }

func (s score) String() string {
	return fmt.Sprintf("%d of %d tests pass, %d of %d bugs are caught", s.passed, s.tests, s.caught, s.bugs)
}

// measureGallery counts a bug as caught only if its test passes without it.
func measureGallery(ctx context.Context, gallery string, wanted *regexp.Regexp, bugs map[string]string) (s score, err error) {
	isWanted := func(test string) bool { return wanted.MatchString(gallery + "/" + test) }
	healthy, err := run(ctx, gallery, "", isWanted)
	if err != nil {
		return s, err
	}
	passes := map[string]bool{}
	for _, test := range healthy {
		if s.tests++; test.Status == results.Passed {
			s.passed, passes[test.Name] = s.passed+1, true
		} else {
			fmt.Printf("FAILED  %s/%s: %s\n", gallery, test.Name, test.Error)
		}
	}
	for _, bug := range slices.Sorted(maps.Keys(bugs)) {
		if !*withBugs || !isWanted(bugs[bug]) {
			continue
		}
		if s.bugs++; !passes[bugs[bug]] {
			continue
		}
		broken, err := run(ctx, gallery, bug, func(test string) bool { return test == bugs[bug] })
		if err != nil {
			return s, err
		}
		if broken[0].Status != results.Failed {
			fmt.Printf("MISSED  %s/%s\n", gallery, bug)
			continue
		}
		s.caught++
		why, _, _ := strings.Cut(broken[0].Error, "\n")
		fmt.Printf("caught  %s/%s: %s\n", gallery, bug, why)
	}
	return s, nil
}

// run runs some of a gallery's tests in a copy of the project, so that no recording is there beforehand.
func run(ctx context.Context, gallery, bug string, isWanted func(test string) bool) ([]results.Test, error) {
	dir, err := os.MkdirTemp("", "openqa-widgets-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	server := httptest.NewServer(site(bug))
	defer server.Close()
	file := "tests/" + gallery + ".spec.yaml"
	src, err := os.ReadFile(filepath.Join(home, file))
	if err = errors.Join(err, os.CopyFS(filepath.Join(dir, "tests"), os.DirFS(filepath.Join(home, "tests")))); err != nil {
		return nil, err
	}
	project, err := settings.Load(dir, map[string]string{"BASE_URL": server.URL, "OPENQA_FROZEN": "false", "OPENQA_SCREENSHOTS": "none", "OPENQA_WORKERS": "3"})
	if err != nil {
		return nil, err
	}
	if *exports {
		project.Vars[noted.Variable] = "true"
	}
	project.Model, project.Override.Retries = "", new(0)
	spec, err := specfiles.ParseSuite(project, file, src)
	if err != nil {
		return nil, err
	}
	if spec.Tests = slices.DeleteFunc(spec.Tests, func(t suite.Test) bool { return !isWanted(t.Name) }); len(spec.Tests) == 0 {
		return nil, nil
	}
	runner, err := suite.Open(project, suite.Options{})
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	return runner.Run(ctx, spec), ctx.Err()
}
