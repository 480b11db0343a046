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
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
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

// A trial is one thing to time. Its preparation is not timed.
type trial struct {
	prepare func() error
	run     func() error
	times   []time.Duration
}

func (t *trial) median() time.Duration { return slices.Sorted(slices.Values(t.times))[len(t.times)/2] }

// again returns a trial that repeats t's work on what t has just left.
func (t *trial) again() *trial { return &trial{prepare: func() error { return nil }, run: t.run} }

// interleave runs the trials in turn, n times after one run that warms caches.
func interleave(n int, trials ...*trial) error {
	for round := range n + 1 {
		for _, t := range trials {
			if err := t.prepare(); err != nil {
				return err
			}
			start := time.Now()
			if err := t.run(); err != nil {
				return err
			}
			if round > 0 {
				t.times = append(t.times, time.Since(start))
			}
		}
	}
	return nil
}

func bench(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "openqa-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	openqa := filepath.Join(dir, "openqa.exe")
	if err := run(ctx, ".", "go", "build", "-o", openqa, "github.com/openqa-go/openqa/cmd/openqa"); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer func() { _ = table.Flush() }()
	fmt.Fprintf(table, "%d files x %d tests x %d steps; %d processors\n\nWork\tTime\tBeside\tTime\tRatio\tGoal\n",
		*files, testsPerFile, stepsPerTest, runtime.NumCPU())
	row := func(work string, took time.Duration, beside string, base time.Duration, goal float64) {
		fmt.Fprintf(table, "%s\t%d ms\t%s\t%d ms\t%.2f\t%.2f\n",
			work, took.Milliseconds(), beside, base.Milliseconds(), float64(took)/float64(base), goal)
	}

	p := &project{dir: filepath.Join(dir, "project"), files: *files, openqa: openqa}
	watched := &project{dir: filepath.Join(dir, "watched"), files: *files, openqa: openqa}
	large := &project{dir: filepath.Join(dir, "large"), files: 10 * *files, openqa: openqa}
	bare, cold, unchanged, coldLarge := p.bare(ctx), p.cold(ctx), p.unchanged(ctx), large.cold(ctx)
	saved, stop, err := watched.watch(ctx)
	if err != nil {
		return err
	}
	trials := []*trial{bare, cold, unchanged, saved}
	if *tenfold {
		trials = append(trials, coldLarge)
	}
	err = interleave(*rounds, trials...)
	if stop(); err != nil {
		return err
	}
	row("cold generate", cold.median(), "bare loop", bare.median(), 1.4)
	row("generate, nothing changed", unchanged.median(), "bare loop", bare.median(), 0.3)
	row("watch: save to file, less debounce", saved.median()-debounce, "cold generate", cold.median(), 0.1)
	if *tenfold {
		row("cold generate, ten times the files", coldLarge.median(), "cold generate", cold.median(), 11)
	}
	if *compile == 0 {
		return nil
	}

	ours, theirs := p.compileAndList(ctx), playwrightList(ctx, filepath.Join(dir, "playwright"), *files)
	oursAgain, theirsAgain := ours.again(), theirs.again()
	if err := interleave(*compile, ours, oursAgain, theirs, theirsAgain); err != nil {
		return err
	}
	row("go test -list, all files changed", ours.median(), "playwright test --list", theirs.median(), 0.5)
	row("go test -list, nothing changed", oursAgain.median(), "playwright test --list", theirsAgain.median(), 0.5)
	return nil
}

func command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "OPENQA_MODEL=", "OPENQA_FROZEN=false")
	return cmd
}

func run(ctx context.Context, dir, program string, args ...string) error {
	return expect(ctx, "", dir, program, args...)
}
