// Command soak runs the example projects and the widget galleries again and
// again, frozen and with no retries, while every processor is busy. Their apps
// have no bugs, so each failure is a false one. Run it from the repository:
//
//	go run ./bench/soak -todomvc URL -gitea URL -widgets URL
//
// It serves the shop itself. The examples say how to start theirs, and
// `go run ./bench/widgets -serve ADDRESS` serves the galleries. An app with no
// address is left out.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/examples/shop"
)

var (
	runs    = flag.Int("runs", 200, "stop once this many tests have run on each app")
	limit   = flag.Duration("for", 0, "or once this much time has passed")
	busy    = flag.Int("busy", runtime.NumCPU(), "processors to keep busy")
	todomvc = flag.String("todomvc", "", "the `URL` of TodoMVC")
	gitea   = flag.String("gitea", "", "the `URL` of a Gitea to write to, as APP_USERNAME with APP_PASSWORD")
	widgets = flag.String("widgets", "", "the `URL` of the widget galleries")
	noShop  = flag.Bool("no-shop", false, "leave out the shop")
	program = flag.String("openqa", "", "run `PROGRAM`, and not a new build of this repository")
	keep    = flag.String("dir", "", "work in `DIR`, which gets the reports of failed runs; by default a temporary one")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := soak(); err != nil {
		log.Fatal(err)
	}
}

func soak() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := filepath.Abs(*keep)
	if *keep == "" {
		dir, err = os.MkdirTemp("", "openqa-soak-")
	}
	if err != nil {
		return err
	}
	server := httptest.NewServer(shop.New(shop.Options{}))
	defer server.Close()
	apps := []app{{"examples/shop", server.URL}, {"examples/todomvc", *todomvc}, {"examples/gitea", *gitea}, {"bench/widgets", *widgets}}
	if *noShop {
		apps = apps[1:]
	}
	openqa, err := filepath.Abs(*program)
	if *program == "" {
		openqa, err = measure.BuildOpenqa(ctx, dir)
	}
	if err != nil {
		return err
	}
	projects, err := copyProjects(dir, openqa, apps)
	if err != nil {
		return err
	} else if len(projects) == 0 {
		return errors.New("there is no app to run: give the address of one")
	}
	for range *busy {
		go func() {
			for ctx.Err() == nil {
				spin()
			}
		}()
	}

	start, total := time.Now(), tally{}
	for err == nil && ctx.Err() == nil && (*limit == 0 || time.Since(start) < *limit) {
		p := slices.MinFunc(projects, func(a, b *project) int { return a.tests - b.tests })
		if p.tests >= *runs {
			break
		}
		var t tally
		t, err = p.run(ctx)
		p.add(t)
		total.add(t)
		log.Printf("%s: %d tests so far, %d failed; load average %s", p.name, total.tests, total.failures, measure.Load())
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%v on %d processors\n\nProject\tTest runs\tFalse failures\n", time.Since(start).Round(time.Second), runtime.NumCPU())
	for _, p := range projects {
		fmt.Fprintf(table, "%s\t%d\t%d\n", p.name, p.tests, p.failures)
	}
	fmt.Fprintf(table, "all\t%d\t%d\n", total.tests, total.failures)
	err = errors.Join(err, table.Flush())
	switch {
	case total.failures > 0:
		return errors.Join(err, fmt.Errorf("the reports of the failed runs are in %s", dir))
	case *keep == "":
		return errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

// spin keeps a processor busy for a moment.
func spin() {
	for start := time.Now(); time.Since(start) < 50*time.Millisecond; {
		continue
	}
}
