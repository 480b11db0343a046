// Command speed measures running tests. Run it from the repository:
//
//	go run ./bench/speed run      # openqa run beside @playwright/test
//	go run ./bench/speed step     # one step beside the same call in playwright-go
//	go run ./bench/speed folders  # 20 folders beside one
//	go run ./bench/speed tenfold  # ten times the tests: time and memory
//
// Each prints ratios of medians from one interleaved run.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/openqa-go/openqa/examples/shop"
)

// A bench is what a measurement is given.
type bench struct {
	dir, url     string // a folder to work in, and the demo shop
	size, rounds int
}

// measurements have defaults that take under two minutes on two idle cores.
var measurements = map[string]struct {
	measure      func(*bench, context.Context) error
	size, rounds int
}{
	"run":     {(*bench).run, 60, 3},
	"step":    {(*bench).step, 20, 7},
	"folders": {(*bench).folders, 60, 3},
	"tenfold": {(*bench).tenfold, 30, 1},
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) == 0 || measurements[args[0]].measure == nil {
		return errors.New("usage: speed run|step|folders|tenfold [-size N] [-rounds N] [-dir DIR]")
	}
	m, b := measurements[args[0]], &bench{}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.IntVar(&b.size, "size", m.size, "tests in a run, or steps in a row")
	flags.IntVar(&b.rounds, "rounds", m.rounds, "runs of each side")
	flags.StringVar(&b.dir, "dir", "", "work in `DIR` and keep it, which saves the next command its preparation")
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
	server := httptest.NewServer(shop.New(shop.Options{}))
	defer server.Close()
	b.url = server.URL
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return m.measure(b, ctx)
}
