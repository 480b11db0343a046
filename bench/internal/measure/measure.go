// Package measure times the benchmarks' work, and prints it as ratios of medians.
package measure

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// A Trial is one thing to measure.
type Trial struct {
	Name string
	Run  func() error

	Prepare, Finish func() error // come before and after Run, are not measured, and may be nil

	Units  int           // if set, times are for one of this many things that Run does
	Idle   time.Duration // a deliberate pause in Run, which is left out of its time
	Memory bool          // also follow the memory, which costs some time

	samples []sample
}

// A sample is what one run took. Processor time and memory are those of this
// process and all below it, and are known only on Linux.
type sample struct {
	wall, cpu time.Duration
	memory    int64 // bytes, at the peak
}

// Interleave runs the trials in turn, for some rounds after one that warms the caches.
func Interleave(rounds int, trials ...*Trial) error {
	if err := Rounds(1, trials...); err != nil {
		return err
	}
	for _, t := range trials {
		t.samples = nil
	}
	return Rounds(rounds, trials...)
}

// Rounds is Interleave for trials that are warm already.
func Rounds(rounds int, trials ...*Trial) error {
	if rounds < 1 {
		return fmt.Errorf("%d rounds measure nothing: ask for one or more", rounds)
	}
	adoptOrphans()
	for range rounds {
		for _, t := range trials {
			if err := t.once(); err != nil {
				return fmt.Errorf("%s: %w", t.Name, err)
			}
		}
	}
	return nil
}

func (t *Trial) once() error {
	if t.Prepare != nil {
		if err := t.Prepare(); err != nil {
			return err
		}
	}
	peak := func() int64 { return 0 }
	if t.Memory {
		peak = followMemory()
	}
	before, start := treeCPU(), time.Now()
	err := t.Run()
	wall, units := time.Since(start)-t.Idle, time.Duration(max(t.Units, 1))
	t.samples = append(t.samples, sample{wall / units, (treeCPU() - before) / units, peak()})
	if err == nil && t.Finish != nil {
		return t.Finish()
	}
	return err
}

// followMemory looks at the memory in use until its peak is asked for.
func followMemory() (peak func() int64) {
	result := make(chan int64)
	go func() {
		for most := int64(0); ; {
			select {
			case result <- most:
				return
			case <-time.After(500 * time.Millisecond):
				most = max(most, childMemory())
			}
		}
	}()
	return func() int64 { return <-result }
}

func median[T ~int64](samples []sample, of func(sample) T) T {
	values := make([]T, len(samples))
	for i, s := range samples {
		values[i] = of(s)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// Wall returns the median time by the clock.
func (t *Trial) Wall() time.Duration {
	return median(t.samples, func(s sample) time.Duration { return s.wall })
}

// CPU returns the median processor time.
func (t *Trial) CPU() time.Duration {
	return median(t.samples, func(s sample) time.Duration { return s.cpu })
}

// Peak returns the median of the peaks of memory, in bytes.
func (t *Trial) Peak() int64 { return median(t.samples, func(s sample) int64 { return s.memory }) }

// A Row sets one trial beside another.
type Row struct {
	Work, Beside *Trial
	Goal         float64 // for the ratio of wall times; 0 if there is none
}

// Print writes a table of rows, below title and the state of the machine.
func Print(out io.Writer, title string, rows ...Row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s; %d processors, load average %s\n\n", title, runtime.NumCPU(), Load())
	fmt.Fprintln(table, "Work\tBeside\tWall ms\tRatio\tGoal\tCPU ms\tRatio")
	for _, r := range rows {
		goal := "-"
		if r.Goal > 0 {
			goal = fmt.Sprintf("%.2f", r.Goal)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.Work.Name, r.Beside.Name,
			compare(r.Work.Wall(), r.Beside.Wall()), goal, compare(r.Work.CPU(), r.Beside.CPU()))
	}
	return table.Flush()
}

// compare returns two cells: both times, and their ratio.
func compare(work, beside time.Duration) string {
	if beside <= 0 {
		return "-\t-"
	}
	return fmt.Sprintf("%.1f / %.1f\t%.2f", work.Seconds()*1000, beside.Seconds()*1000, float64(work)/float64(beside))
}
