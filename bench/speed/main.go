// Command speed measures running tests. Run it from the repository:
//
//	go run ./bench/speed loop     # one test after an edit, under --watch, and in a new project
//	go run ./bench/speed run      # many tests of a small page
//	go run ./bench/speed rows     # tests of a long table
//	go run ./bench/speed tenfold  # ten times the tests, rows and steps
//	go run ./bench/speed step     # one step beside the same call in playwright-go
//	go run ./bench/speed live     # one step at the live prompt beside the same in a test
//	go run ./bench/speed folders  # `openqa execute` of 20 folders beside one
//
// The first three stand beside @playwright/test. Each prints ratios of medians
// from one interleaved run.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/examples/shop"
)

// A bench is what a measurement is given.
type bench struct {
	dir, url     string // a folder to work in, and the demo shop
	openqa       string // the program
	size, rounds int
}

// measurements have defaults that take under three minutes on two idle cores.
var measurements = map[string]struct {
	measure      func(*bench, context.Context) error
	size, rounds int
}{
	"loop":    {(*bench).loop, 1, 7},
	"run":     {(*bench).run, 60, 3},
	"rows":    {(*bench).rows, 10, 3},
	"tenfold": {(*bench).tenfold, 30, 1},
	"step":    {(*bench).step, 20, 7},
	"live":    {(*bench).live, 20, 7},
	"folders": {(*bench).folders, 60, 3},
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) == 0 || measurements[args[0]].measure == nil {
		return errors.New("usage: speed loop|run|rows|tenfold|step|live|folders [-size N] [-rounds N] [-dir DIR] [-openqa PROGRAM]")
	}
	m, b := measurements[args[0]], &bench{}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.IntVar(&b.size, "size", m.size, "tests in a run, or steps in a row")
	flags.IntVar(&b.rounds, "rounds", m.rounds, "runs of each side")
	flags.StringVar(&b.dir, "dir", "", "work in `DIR` and keep it, which saves the next command its preparation")
	flags.StringVar(&b.openqa, "openqa", "", "measure `PROGRAM`, and not a new build of this repository")
	_ = flags.Parse(args[1:]) // it exits on an error
	if b.size < 1 || b.rounds < 1 {
		return errors.New("-size and -rounds must be 1 or more")
	}
	var err error
	if b.dir != "" {
		b.dir, err = filepath.Abs(b.dir)
	} else if b.dir, err = os.MkdirTemp("", "openqa-bench-"); err == nil {
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.openqa != "" {
		b.openqa, err = filepath.Abs(b.openqa)
	} else if args[0] != "step" && args[0] != "live" {
		b.openqa, err = measure.BuildOpenqa(ctx, b.dir)
	}
	if err != nil {
		return err
	}
	app := http.NewServeMux()
	app.Handle("/", shop.New(shop.Options{}))
	app.HandleFunc("GET /orders-of/{rows}", serveOrders)
	server := httptest.NewServer(app)
	defer server.Close()
	b.url = server.URL
	return m.measure(b, ctx)
}
