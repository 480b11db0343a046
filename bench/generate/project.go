package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/internal/compile/generate"
)

const (
	testsPerFile = 10
	stepsPerTest = 8
)

// steps are one test, in English and in @playwright/test. %s is a word that no
// other test has, so that no two tests are alike.
var steps = [stepsPerTest][2]string{
	{`Go to /plants/%s`, `await page.goto('/plants/%s');`},
	{`Fill "Search" with "fern %s"`, `await page.getByLabel('Search').fill('fern %s');`},
	{`Click the "Find %s" button`, `await page.getByRole('button', { name: 'Find %s' }).click();`},
	{`Verify "Results for %s" is visible`, `await measure.Expect(page.getByText('Results for %s')).toBeVisible();`},
	{`Select "%s" from "Size"`, `await page.getByLabel('Size').selectOption('%s');`},
	{`Click the "Add" button in the "%s" row`, `await page.getByRole('row', { name: '%s' }).getByRole('button', { name: 'Add' }).click();`},
	{`Verify the URL contains "%s"`, `await measure.Expect(page).toHaveURL(/%s/);`},
	{`Verify the title is "Basket %s"`, `await measure.Expect(page).toHaveTitle('Basket %s');`},
}

// A project is an openqa project that is made when first needed.
type project struct {
	dir, openqa string
	files       int
	edition     int64 // is in every spec, so that a new one defeats all caches
}

func (p *project) spec(i int) (path string, src []byte) {
	src = fmt.Appendf(nil, "name: Plants %d edition %d\nurl: http://localhost:3000\ntests:\n", i, p.edition)
	for t := range testsPerFile {
		src = fmt.Appendf(src, "  - name: Orders plant %d\n    tags: [smoke]\n    steps:\n", t)
		for _, step := range steps {
			src = fmt.Appendf(src, "      - "+step[0]+"\n", fmt.Sprintf("p%dx%d", i, t))
		}
	}
	return filepath.Join(p.dir, "tests", fmt.Sprintf("plants%d.spec.yaml", i)), src
}

// rewrite writes a new edition of the project, and generates it.
func (p *project) rewrite(ctx context.Context) error {
	p.edition = time.Now().UnixNano()
	err := errors.Join(os.MkdirAll(filepath.Join(p.dir, "tests"), 0o755), os.WriteFile(filepath.Join(p.dir, "openqa.yaml"), nil, 0o600))
	for i := 0; i < p.files && err == nil; i++ {
		path, src := p.spec(i)
		err = os.WriteFile(path, src, 0o600)
	}
	if err != nil {
		return err
	}
	return p.generate(ctx)
}

func (p *project) generate(ctx context.Context) error {
	return measure.Expect(ctx, fmt.Sprintf(" %d tests", p.files*testsPerFile), p.dir, p.openqa, "generate")
}

// without returns a preparation that leaves the project without the named folders.
func (p *project) without(ctx context.Context, names ...string) func() error {
	return func() (err error) {
		if p.edition == 0 {
			err = p.rewrite(ctx)
		}
		for _, name := range names {
			err = errors.Join(err, os.RemoveAll(filepath.Join(p.dir, name)))
		}
		return err
	}
}

func (p *project) bare(ctx context.Context) *measure.Trial {
	return &measure.Trial{Name: "bare loop", Prepare: p.without(ctx, bareOutput), Run: func() error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		return measure.Expect(ctx, "", p.dir, self, "-bare", p.dir)
	}}
}

func (p *project) cold(ctx context.Context) *measure.Trial {
	return &measure.Trial{Name: "cold generate", Prepare: p.without(ctx, "generated", ".openqa/state", bareOutput), Run: func() error { return p.generate(ctx) }}
}

func (p *project) unchanged(ctx context.Context) *measure.Trial {
	return &measure.Trial{Name: "generate, nothing changed", Prepare: p.without(ctx), Run: func() error {
		return measure.Expect(ctx, "up to date", p.dir, p.openqa, "generate")
	}}
}

// compileAndList times go test on generated files that it has never seen. The
// runtime is compiled already, as Playwright's own code is.
func (p *project) compileAndList(ctx context.Context) *measure.Trial {
	return &measure.Trial{Name: "go test -list, all files changed", Prepare: func() error { return p.rewrite(ctx) }, Run: func() error {
		return measure.Expect(ctx, fmt.Sprintf("TestPlants%d\n", p.files-1), p.dir, "go", "test", "-count=1", "-list", ".", "./generated/...")
	}}
}

// watch starts `generate --watch`. Its trial lasts from saving one spec until
// the Go file holds the change.
func (p *project) watch(ctx context.Context) (saved *measure.Trial, stop func(), err error) {
	if err := p.rewrite(ctx); err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := measure.Command(ctx, p.dir, p.openqa, "generate", "--watch")
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, nil, err
	}
	stop = func() { cancel(); _ = cmd.Wait() }
	return &measure.Trial{Name: "watch: save to file, less debounce", Idle: generate.Debounce, Prepare: p.without(ctx), Run: func() error {
		p.edition++
		path, src := p.spec(p.files / 2)
		if err := os.WriteFile(path, src, 0o600); err != nil {
			return err
		}
		output := filepath.Join(p.dir, "generated", fmt.Sprintf("plants%d_gen_test.go", p.files/2))
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
			if got, err := os.ReadFile(output); err == nil && bytes.Contains(got, fmt.Appendf(nil, "edition %d", p.edition)) {
				return nil
			}
		}
		return errors.New("the watch never wrote the change")
	}}, stop, nil
}
