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
	workers      = "2"
	testsPerFile = 3
	folderCount  = 20
)

// A scenario is a test of the demo shop: six steps, in English and in
// @playwright/test. PLANT stands for a plant's name, and SLUG for that in an address.
type scenario [6][2]string

var scenarios = []scenario{{
	{`Go to /plants`, `await page.goto('/plants');`},
	{`Fill "Search plants" with "SLUG"`, `await page.getByLabel('Search plants').fill('SLUG');`},
	{`Click the "Search" button`, `await page.getByRole('button', { name: 'Search' }).click();`},
	{`Verify "1 plant found" is visible`, `await expect(page.getByText('1 plant found')).toBeVisible();`},
	{`Click the "Add" button in the "PLANT" row`, `await page.getByRole('row', { name: 'PLANT' }).getByRole('button', { name: 'Add' }).click();`},
	{`The basket count is 1`, `await expect(page.getByTestId('basket-count')).toHaveText('1');`},
}, {
	{`Go to /plants/SLUG`, `await page.goto('/plants/SLUG');`},
	{`Fill "Quantity" with "2"`, `await page.getByLabel('Quantity').fill('2');`},
	{`Click the "Add to basket" button`, `await page.getByRole('button', { name: 'Add to basket' }).click();`},
	{`The basket count is 2`, `await expect(page.getByTestId('basket-count')).toHaveText('2');`},
	{`Click the "Basket" link`, `await page.getByRole('link', { name: 'Basket' }).click();`},
	{`I see "PLANT" in the table`, `await expect(page.getByRole('table')).toContainText('PLANT');`},
}, {
	{`Go to /login`, `await page.goto('/login');`},
	{`Fill "Username" with "ada"`, `await page.getByLabel('Username').fill('ada');`},
	{`Fill "Password" with "monstera-42"`, `await page.getByLabel('Password').fill('monstera-42');`},
	{`Click the "Log in" button`, `await page.getByRole('button', { name: 'Log in' }).click();`},
	{`Verify the URL contains "/account"`, `await expect(page).toHaveURL(/\/account/);`},
	{`I see "Welcome back, Ada"`, `await expect(page.getByText('Welcome back, Ada')).toBeVisible();`},
}}

var plants = []string{"Fern", "Monstera", "Cactus", "Aloe"}

// A dialect is how tests are written down.
type dialect struct {
	side                        int // of a scenario's steps
	head, open, step, close, as string
}

var (
	english = dialect{0, "name: Shop\ntests:\n", "  - name: Test %d\n    steps:\n", "      - %s\n", "", ".spec.yaml"}
	byHand  = dialect{1, "import { test, expect } from '@playwright/test';\n", "test('Test %d', async ({ page }) => {\n", "  %s\n", "});\n", ".spec.ts"}
)

// write writes a suite to dir, with its files dealt out to folders.
func (d dialect) write(dir string, tests, folders int) error {
	err := os.RemoveAll(dir)
	for file := 0; file*testsPerFile < tests && err == nil; file++ {
		src := d.head
		for i := file * testsPerFile; i < min(tests, (file+1)*testsPerFile); i++ {
			plant := plants[i%len(plants)]
			src += fmt.Sprintf(d.open, i)
			for _, step := range scenarios[i%len(scenarios)] {
				src += fmt.Sprintf(d.step, strings.NewReplacer("PLANT", plant, "SLUG", strings.ToLower(plant)).Replace(step[d.side]))
			}
			src += d.close
		}
		err = measure.WriteFile(filepath.Join(dir, fmt.Sprint("part", file%folders), fmt.Sprint("shop", file, d.as)), src)
	}
	return err
}

// A suite is an openqa project's shape.
type suite struct {
	name           string
	tests, folders int
}

// frozenRuns returns a trial of `openqa run --frozen` for each suite. Each has
// been run once, so it has its recordings and its test binaries.
func (b *bench) frozenRuns(ctx context.Context, suites ...suite) ([]*measure.Trial, error) {
	openqa, err := measure.BuildOpenqa(ctx, b.dir)
	// In one module, the suites compile the runtime only once.
	err = errors.Join(err, measure.WriteFile(filepath.Join(b.dir, "go.mod"), "module openqa.test/bench\n"))
	var trials []*measure.Trial
	for _, s := range suites {
		dir := filepath.Join(b.dir, fmt.Sprintf("%d-in-%d", s.tests, s.folders))
		run := func(flags ...string) error {
			args := append([]string{"run", "--workers", workers, "--url", b.url}, flags...)
			return measure.Expect(ctx, fmt.Sprintf("%d passed", s.tests), dir, openqa, args...)
		}
		err := errors.Join(err, measure.WriteFile(filepath.Join(dir, "openqa.yaml"), ""), english.write(filepath.Join(dir, "tests"), s.tests, s.folders))
		if err == nil {
			err = run()
		}
		if err != nil {
			return nil, err
		}
		trials = append(trials, &measure.Trial{Name: s.name, Run: func() error { return run("--frozen") }})
	}
	return trials, nil
}

// playwrightRun returns a trial of `playwright test` in the browser that openqa uses.
func (b *bench) playwrightRun(ctx context.Context) (*measure.Trial, error) {
	const config = `export default { fullyParallel: true, reporter: 'list', use: { baseURL: %q, launchOptions: { executablePath: %q } } };`
	dir := filepath.Join(b.dir, "playwright")
	path, err := browser.Executable(browser.Options{Path: os.Getenv("OPENQA_BROWSER_PATH")})
	if err != nil {
		return nil, err
	}
	cli, err := measure.InstallPlaywright(ctx, dir)
	err = errors.Join(err, byHand.write(filepath.Join(dir, "tests"), b.size, 1),
		measure.WriteFile(filepath.Join(dir, "playwright.config.mjs"), fmt.Sprintf(config, b.url, path)))
	if err == nil {
		err = measure.Expect(ctx, "Total:", dir, "node", cli, "test", "--list") // compiles the tests
	}
	return &measure.Trial{Name: "playwright test", Run: func() error {
		return measure.Expect(ctx, fmt.Sprintf("%d passed", b.size), dir, "node", cli, "test", "--workers", workers)
	}}, err
}

func (b *bench) title() string {
	return fmt.Sprintf("%d six-step tests, %s workers, %d rounds", b.size, workers, b.rounds)
}

func (b *bench) run(ctx context.Context) error {
	ours, err := b.frozenRuns(ctx, suite{"openqa run --frozen", b.size, 1})
	if err != nil {
		return err
	}
	theirs, err := b.playwrightRun(ctx)
	if err != nil {
		return err
	}
	if err := measure.Rounds(b.rounds, ours[0], theirs); err != nil {
		return err
	}
	return measure.Print(os.Stdout, b.title(), measure.Row{Work: ours[0], Beside: theirs, Goal: 0.9})
}

func (b *bench) folders(ctx context.Context) error {
	n := min(folderCount, b.size/testsPerFile)
	if n < 2 {
		return fmt.Errorf("two folders need -size %d or more", 2*testsPerFile)
	}
	trials, err := b.frozenRuns(ctx, suite{fmt.Sprint(n, " folders"), b.size, n}, suite{"one folder", b.size, 1})
	if err != nil {
		return err
	}
	if err := measure.Rounds(b.rounds, trials...); err != nil {
		return err
	}
	many, one := trials[0], trials[1]
	err = measure.Print(os.Stdout, b.title(), measure.Row{Work: many, Beside: one})
	fmt.Printf("\nEach further folder costs %d ms, and %d ms of CPU\n",
		(many.Wall()-one.Wall()).Milliseconds()/int64(n-1), (many.CPU()-one.CPU()).Milliseconds()/int64(n-1))
	return err
}

func (b *bench) tenfold(ctx context.Context) error {
	trials, err := b.frozenRuns(ctx, suite{fmt.Sprint(10*b.size, " tests"), 10 * b.size, 1}, suite{fmt.Sprint(b.size, " tests"), b.size, 1})
	if err != nil {
		return err
	}
	large, small := trials[0], trials[1]
	large.Memory, small.Memory = true, true
	if err := measure.Rounds(b.rounds, trials...); err != nil {
		return err
	}
	err = measure.Print(os.Stdout, b.title(), measure.Row{Work: large, Beside: small, Goal: 11})
	if small.Peak() > 0 {
		fmt.Printf("\nPeak memory %d / %d MB, ratio %.2f\n", large.Peak()>>20, small.Peak()>>20, float64(large.Peak())/float64(small.Peak()))
	}
	return err
}
