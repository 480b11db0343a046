// Command soak runs the example projects again and again, frozen and with no
// retries, while every processor is busy. Their apps have no bugs, so each
// failure is a false one. Run it from the repository:
//
//	go run ./bench/soak -todomvc http://127.0.0.1:8080 -gitea http://127.0.0.1:3000
//
// It serves the shop itself. The examples say how to start the other two, and
// an app with no address is left out.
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
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/examples/shop"
)

var (
	runs    = flag.Int("runs", 1000, "stop once this many tests have run")
	limit   = flag.Duration("for", 0, "or once this much time has passed")
	busy    = flag.Int("busy", runtime.NumCPU(), "processors to keep busy")
	todomvc = flag.String("todomvc", "", "the `URL` of TodoMVC")
	gitea   = flag.String("gitea", "", "the `URL` of a Gitea to write to, as APP_USERNAME with APP_PASSWORD")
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
	projects, err := copyProjects(ctx, dir, [][2]string{{"shop", server.URL}, {"todomvc", *todomvc}, {"gitea", *gitea}})
	if err != nil {
		return err
	}
	for range *busy {
		go func() {
			for ctx.Err() == nil {
				spin()
			}
		}()
	}

	turns := append([]*project{projects[0], projects[0], projects[0]}, projects...) // the shop is the quickest by far
	start, total := time.Now(), tally{}
	for i := 0; err == nil && ctx.Err() == nil && total.tests < *runs && (*limit == 0 || time.Since(start) < *limit); i++ {
		p := turns[i%len(turns)]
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
