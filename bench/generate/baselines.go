package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"time"

	"github.com/dave/jennifer/jen"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/bench/internal/measure"
)

// bareOutput is the folder that bareLoop writes to.
const bareOutput = ".bare"

// bareLoop does the least that a generator could: for one file after another it
// decodes, renders a call for each step, parses and writes, and checks nothing.
func bareLoop(dir string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "tests", "*.spec.yaml"))
	err = errors.Join(err, os.MkdirAll(filepath.Join(dir, bareOutput), 0o755))
	for i := 0; i < len(paths) && err == nil; i++ {
		err = bareFile(paths[i], filepath.Join(dir, bareOutput, fmt.Sprintf("plants%d_test.go", i)), i)
	}
	return err
}

func bareFile(path, output string, n int) error {
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var spec struct {
		Tests []struct {
			Name  string
			Steps []string
		}
	}
	if err := yaml.Unmarshal(src, &spec); err != nil {
		return err
	}
	t := jen.Id("t").Op("*").Qual("testing", "T")
	f := jen.NewFile("bare")
	f.Func().Id(fmt.Sprintf("TestPlants%d", n)).Params(t).BlockFunc(func(g *jen.Group) {
		for _, test := range spec.Tests {
			g.Id("t").Dot("Run").Call(jen.Lit(test.Name), jen.Func().Params(t).BlockFunc(func(g *jen.Group) {
				for _, step := range test.Steps {
					g.Id("step").Call(jen.Id("t"), jen.Lit(step))
				}
			}))
		}
	})
	var out bytes.Buffer
	if err := f.Render(&out); err != nil {
		return err
	}
	if _, err := parser.ParseFile(token.NewFileSet(), output, out.Bytes(), parser.SkipObjectResolution); err != nil {
		return err
	}
	return os.WriteFile(output, out.Bytes(), 0o600)
}

// playwrightList times `playwright test --list` on the same tests, in
// TypeScript files that it has never seen.
func playwrightList(ctx context.Context, dir string, files int) *measure.Trial {
	var cli string
	return &measure.Trial{Name: "playwright test --list", Prepare: func() (err error) {
		cli, err = measure.InstallPlaywright(ctx, dir)
		edition := time.Now().UnixNano()
		for i := 0; i < files && err == nil; i++ {
			src := fmt.Appendf(nil, "// edition %d\nimport { test, expect } from '@playwright/test';\n", edition)
			for t := range testsPerFile {
				src = fmt.Appendf(src, "test('Orders plant %d', { tag: '@smoke' }, async ({ page }) => {\n", t)
				for _, step := range steps {
					src = fmt.Appendf(src, "  "+step[1]+"\n", fmt.Sprintf("p%dx%d", i, t))
				}
				src = append(src, "});\n"...)
			}
			err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("plants%d.spec.ts", i)), src, 0o600)
		}
		return err
	}, Run: func() error {
		return measure.Expect(ctx, fmt.Sprintf("Total: %d tests", files*testsPerFile), dir, "node", cli, "test", "--list")
	}}
}
