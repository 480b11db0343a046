// Bugs generates a suite on the healthy demo shop, and counts how many of the
// shop's switchable bugs it catches. OPENQA_MODEL, if set, helps to write the
// suite; it never runs it.
//
//	go run ./bench/bugs [-allow-destructive] [-objective TEXT] [-dir DIR]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/suite"
)

func main() {
	var o explore.Options
	flag.BoolVar(&o.AllowDestructive, "allow-destructive", false, "let the suite log out, remove and place orders")
	flag.StringVar(&o.Objective, "objective", "", "steer the model")
	dir := flag.String("dir", "", "write the project to this new folder, and keep it")
	flag.Parse()
	if err := measure(o, *dir); err != nil {
		fmt.Fprintln(os.Stderr, "bugs:", err)
		os.Exit(1)
	}
}

// A bench is the shop, at one address whatever its bugs, and a project for it.
type bench struct {
	shop     atomic.Pointer[http.Handler]
	settings *settings.Settings
	specs    []*suite.Spec
}

func (b *bench) serve(bugs ...shop.Bug) { b.shop.Store(new(shop.New(shop.Options{Bugs: bugs}))) }

func (b *bench) ServeHTTP(w http.ResponseWriter, r *http.Request) { (*b.shop.Load()).ServeHTTP(w, r) }

func measure(o explore.Options, dir string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if dir == "" {
		if dir, err = os.MkdirTemp("", "openqa-bugs-"); err == nil {
			defer func() { _ = os.RemoveAll(dir) }()
		}
	} else {
		err = os.Mkdir(dir, 0o755)
	}
	if err != nil {
		return err
	}
	b := &bench{}
	b.serve()
	server := httptest.NewServer(b)
	defer server.Close()
	o.URL = server.URL
	if err := b.generate(ctx, dir, o); err != nil {
		return err
	}

	if failed, err := b.firstFailure(ctx); err != nil || failed != "" {
		return errors.Join(err, fmt.Errorf("the suite does not pass on the healthy shop: %s", failed))
	}
	caught := 0
	for _, info := range shop.Bugs() {
		b.serve(info.Bug)
		failed, err := b.firstFailure(ctx)
		switch {
		case err != nil:
			return err
		case failed == "":
			fmt.Printf("missed  %-15s %s\n", info.Bug, info.Symptom)
		default:
			caught++
			fmt.Printf("caught  %-15s by %q\n", info.Bug, failed)
		}
	}
	fmt.Printf("\n%d of %d bugs caught\n", caught, len(shop.Bugs()))
	return nil
}

func (b *bench) generate(ctx context.Context, dir string, o explore.Options) (err error) {
	if err := os.WriteFile(filepath.Join(dir, "openqa.yaml"), []byte("workers: 4\n"), 0o644); err != nil {
		return err
	}
	b.settings, err = settings.Load(dir, map[string]string{
		"BASE_URL": o.URL, "APP_USERNAME": shop.Username, "APP_PASSWORD": shop.Password, "OPENQA_FROZEN": "false",
	})
	if err != nil {
		return err
	}
	o.OnEvent = func(e explore.Event) {
		switch {
		case e.Note != "":
			fmt.Println("note:", e.Note)
		case e.Finding != nil:
			fmt.Printf("false alarm: %s: %s\n", e.Finding.Title, e.Finding.Detail)
		}
	}
	start := time.Now()
	result, err := author.Generate(ctx, b.settings, author.Options{Options: o})
	if err != nil {
		return err
	}
	tests, journeys := 0, 0
	for _, test := range result.Tests {
		if !test.Kept {
			fmt.Printf("dropped: %s: %s\n", test.Flow.Name, test.Why)
			continue
		}
		if tests++; test.Flow.Kind == explore.Journey {
			journeys++
		}
	}
	fmt.Printf("%d tests in %v, %d of them the model's (%q, %d requests); %d false alarms\n\n",
		tests, time.Since(start).Round(time.Second), journeys, b.settings.Model, result.Usage.Requests, len(result.Findings))
	for _, file := range result.Files {
		spec, err := specfiles.ParseSuite(b.settings, file.Path, []byte(file.Source))
		if err != nil {
			return err
		}
		b.specs = append(b.specs, spec)
	}
	return nil
}

// firstFailure runs the suite frozen, and names a test that fails twice running, if any does.
func (b *bench) firstFailure(ctx context.Context) (string, error) {
	s := prove.Settings(b.settings)
	s.Override.Retries, s.FailOnFlaky = new(1), false
	runner, err := suite.Open(s, suite.Options{})
	if err != nil {
		return "", err
	}
	defer runner.Close()
	for _, spec := range b.specs {
		for _, test := range runner.Run(ctx, spec) {
			if test.Status == results.Failed {
				return test.Name, ctx.Err()
			}
		}
	}
	return "", ctx.Err()
}
