package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/internal/page/browser"
)

const (
	workers     = "2"
	folderCount = 20
	longTable   = 2000
)

func (s suite) passed() string { return fmt.Sprintf("%d passed", s.tests) }

func (s suite) folder() string { return strings.ReplaceAll(s.name, " ", "-") }

// project writes s as an openqa project, and returns its folder.
func (b *bench) project(s suite) (string, error) {
	dir := filepath.Join(b.dir, "openqa", s.folder())
	settings := fmt.Sprintf("url: %s\nworkers: %s\n", b.url, workers)
	// In one module, the projects that are built compile the runtime only once.
	return dir, errors.Join(measure.WriteFile(filepath.Join(dir, "..", "go.mod"), "module openqa.test/bench\n"),
		measure.WriteFile(filepath.Join(dir, "openqa.yaml"), settings), english.write(dir, s))
}

// frozen returns a trial of `openqa COMMAND --frozen` for each suite. Each has
// been run once, so it has its recordings.
func (b *bench) frozen(ctx context.Context, command string, suites ...suite) (trials []*measure.Trial, err error) {
	for _, s := range suites {
		dir, err := b.project(s)
		if err == nil {
			err = measure.Expect(ctx, s.passed(), dir, b.openqa, "run")
		}
		if err != nil {
			return nil, err
		}
		trials = append(trials, &measure.Trial{Name: s.name, Run: func() error {
			return measure.Expect(ctx, s.passed(), dir, b.openqa, command, "--frozen")
		}})
	}
	return trials, nil
}

// playwright returns a trial of `playwright test` in the browser that openqa
// uses, and its project's folder. Its tests are compiled already.
func (b *bench) playwright(ctx context.Context, s suite) (*measure.Trial, string, error) {
	const config = `export default { fullyParallel: true, reporter: 'list', use: { baseURL: %q, launchOptions: { executablePath: %q } } };`
	path, err := browser.Executable(browser.Options{Path: os.Getenv("OPENQA_BROWSER_PATH")})
	if err != nil {
		return nil, "", err
	}
	cli, err := measure.InstallPlaywright(ctx, filepath.Join(b.dir, "playwright"))
	dir := filepath.Join(b.dir, "playwright", s.folder())
	err = errors.Join(err, byHand.write(dir, s), measure.WriteFile(filepath.Join(dir, "playwright.config.mjs"), fmt.Sprintf(config, b.url, path)))
	if err == nil {
		err = measure.Expect(ctx, "Total:", dir, "node", cli, "test", "--list")
	}
	return &measure.Trial{Name: "playwright test", Run: func() error {
		return measure.Expect(ctx, s.passed(), dir, "node", cli, "test", "--workers", workers)
	}}, dir, err
}

// compare prints each suite beside the same tests in @playwright/test.
func (b *bench) compare(ctx context.Context, title string, goal float64, suites ...suite) error {
	ours, err := b.frozen(ctx, "run", suites...)
	if err != nil {
		return err
	}
	var trials []*measure.Trial
	var rows []measure.Row
	for i, s := range suites {
		theirs, _, err := b.playwright(ctx, s)
		if err != nil {
			return err
		}
		trials, rows = append(trials, ours[i], theirs), append(rows, measure.Row{Work: ours[i], Beside: theirs, Goal: goal})
	}
	if err := measure.Rounds(b.rounds, trials...); err != nil {
		return err
	}
	return measure.Print(os.Stdout, b.title(title), rows...)
}

func (b *bench) title(what string) string {
	return fmt.Sprintf("%s, %s workers, %d rounds", what, workers, b.rounds)
}

func shopTests(n int) suite {
	return suite{name: fmt.Sprint(n, " tests"), scenarios: shopScenarios, tests: n}
}

func (b *bench) run(ctx context.Context) error {
	return b.compare(ctx, "Six-step tests of the shop", 0.75, shopTests(b.size))
}

func (b *bench) rows(ctx context.Context) error {
	return b.compare(ctx, fmt.Sprintf("A click in one row of %d, then two checks", longTable), 0.6,
		suite{name: "once", scenarios: inOneRow(longTable), tests: 1},
		suite{name: fmt.Sprint(b.size, " times"), scenarios: inOneRow(longTable), tests: b.size})
}

func (b *bench) folders(ctx context.Context) error {
	n := min(folderCount, b.size/testsPerFile)
	if n < 2 {
		return fmt.Errorf("two folders need -size %d or more", 2*testsPerFile)
	}
	trials, err := b.frozen(ctx, "execute", suite{fmt.Sprint(n, " folders"), shopScenarios, b.size, n}, suite{"one folder", shopScenarios, b.size, 1})
	if err != nil {
		return err
	}
	if err := measure.Interleave(b.rounds, trials...); err != nil {
		return err
	}
	many, one := trials[0], trials[1]
	err = measure.Print(os.Stdout, b.title(fmt.Sprintf("`openqa execute` of %d six-step tests", b.size)), measure.Row{Work: many, Beside: one})
	fmt.Printf("\nEach further folder costs %d ms, and %d ms of CPU\n",
		(many.Wall()-one.Wall()).Milliseconds()/int64(n-1), (many.CPU()-one.CPU()).Milliseconds()/int64(n-1))
	return err
}

func (b *bench) tenfold(ctx context.Context) error {
	table := func(rows int) suite {
		return suite{name: fmt.Sprint(rows, " rows"), scenarios: inOneRow(rows), tests: 1}
	}
	long := func(steps int) suite {
		return suite{name: fmt.Sprint(steps, " steps"), scenarios: longTest(steps), tests: 1}
	}
	const steps = 40
	trials, err := b.frozen(ctx, "run", shopTests(10*b.size), shopTests(b.size), table(10*longTable), table(longTable), long(10*steps), long(steps))
	if err != nil {
		return err
	}
	large, small := trials[0], trials[1]
	large.Memory, small.Memory = true, true
	if err := measure.Rounds(b.rounds, trials...); err != nil {
		return err
	}
	var rows []measure.Row
	for i := 0; i < len(trials); i += 2 {
		rows = append(rows, measure.Row{Work: trials[i], Beside: trials[i+1], Goal: 11})
	}
	err = measure.Print(os.Stdout, b.title("Ten times the work"), rows...)
	if small.Peak() > 0 {
		fmt.Printf("\nPeak memory of the tests %d / %d MB, ratio %.2f\n", large.Peak()>>20, small.Peak()>>20, float64(large.Peak())/float64(small.Peak()))
	}
	return err
}
