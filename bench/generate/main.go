// Command generate measures `openqa generate` on a large project, beside a bare
// loop of the same libraries, and measures compiling and listing its tests
// beside `playwright test --list`. Run it from the repository:
//
//	go run ./bench/generate
//
// Each figure is the median of whole processes, run in turn.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/bench/internal/measure"
)

var (
	files   = flag.Int("files", 1000, "spec files, each of 10 tests of 8 steps")
	rounds  = flag.Int("rounds", 7, "runs of each generate measurement")
	compile = flag.Int("compile", 3, "runs of the compile-and-list measurement, which installs @playwright/test by npm; 0 leaves it out")
	tenfold = flag.Bool("tenfold", true, "also generate ten times as many files")
	bareDir = flag.String("bare", "", "only run the bare loop over the project in `DIR`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	work := bench
	if *bareDir != "" {
		work = func(context.Context) error { return bareLoop(*bareDir) }
	}
	if err := work(context.Background()); err != nil {
		log.Fatal(err)
	}
}

// again returns a trial that repeats t's work on what t has just left.
func again(t *measure.Trial, name string) *measure.Trial {
	return &measure.Trial{Name: name, Run: t.Run}
}

func bench(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "openqa-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	openqa, err := measure.BuildOpenqa(ctx, dir)
	if err != nil {
		return err
	}

	p := &project{dir: filepath.Join(dir, "project"), files: *files, openqa: openqa}
	watched := &project{dir: filepath.Join(dir, "watched"), files: *files, openqa: openqa}
	large := &project{dir: filepath.Join(dir, "large"), files: 10 * *files, openqa: openqa}
	bare, cold, unchanged, coldLarge := p.bare(ctx), p.cold(ctx), p.unchanged(ctx), large.cold(ctx)
	saved, stop, err := watched.watch(ctx)
	if err != nil {
		return err
	}
	trials := []*measure.Trial{bare, cold, unchanged, saved}
	rows := []measure.Row{{Work: cold, Beside: bare, Goal: 1.4}, {Work: unchanged, Beside: bare, Goal: 0.3}, {Work: saved, Beside: cold, Goal: 0.1}}
	if *tenfold {
		coldLarge.Name += ", ten times the files"
		trials, rows = append(trials, coldLarge), append(rows, measure.Row{Work: coldLarge, Beside: cold, Goal: 11})
	}
	err = measure.Interleave(*rounds, trials...)
	if stop(); err != nil {
		return err
	}

	if *compile > 0 {
		ours, theirs := p.compileAndList(ctx), playwrightList(ctx, filepath.Join(dir, "playwright"), *files)
		oursAgain, theirsAgain := again(ours, "go test -list, nothing changed"), again(theirs, theirs.Name)
		if err := measure.Interleave(*compile, ours, oursAgain, theirs, theirsAgain); err != nil {
			return err
		}
		rows = append(rows, measure.Row{Work: ours, Beside: theirs, Goal: 0.5}, measure.Row{Work: oursAgain, Beside: theirsAgain, Goal: 0.5})
	}
	return measure.Print(os.Stdout, fmt.Sprintf("%d files x %d tests x %d steps", *files, testsPerFile, stepsPerTest), rows...)
}
