package generate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// dataIn returns the specs of r that run with no compiler, by their short names.
func dataIn(r Result) (names []string) {
	for _, file := range r.Specs {
		if r.Data(file) != nil {
			names = append(names, strings.TrimSuffix(strings.TrimPrefix(file, "tests/"), ".spec.yaml"))
		}
	}
	return names
}

func TestOnlySpecsThatCannotReachGoAreData(t *testing.T) {
	t.Setenv("PATH", "")
	const freeForm = "Stock up for the spring sale"
	p := newProject(t, map[string]string{
		"own/own.go":                  "package own\n\nfunc init() { tool.Register(info, restock) }\n",
		"server/server.go":            "package server\n\nfunc init() { go serve() }\n",
		"generated/main/main_test.go": "package main_test\n",

		"tests/inline/code.spec.yaml":    spec("go: t.Log()"),
		"tests/inline/free.spec.yaml":    spec(freeForm),
		"tests/main/plain.spec.yaml":     spec("Reload"),
		"tests/served/imports.spec.yaml": "fixtureFile: ../../server/server.go\n" + spec("Reload"),
		"tests/served/plain.spec.yaml":   spec("Reload"),
		"tests/tools/builtin.spec.yaml":  spec("tool: check_links"),
		"tests/tools/free.spec.yaml":     spec(freeForm),
		"tests/tools/imports.spec.yaml":  "fixtureFile: ../../own/own.go\n" + spec("Reload"),
		"tests/tools/names.spec.yaml":    spec("tool: restock"),
		"tests/tools/recorded.spec.yaml": spec(freeForm + " again"),
	})
	key := recording.Key{File: "tests/tools/recorded.spec.yaml", Scope: "Test", Step: freeForm + " again"}
	p.must(recording.Open(p.settings()).Save(map[recording.Key]recording.Entry{
		key: {By: recording.ByAgent, Plan: plan.Plan{{Kind: plan.Tool, Name: "restock", Value: "{}"}}},
	}))
	for range 2 { // the second pass has the cache
		p.equal("data", dataIn(p.generate(Options{ForRun: true})), "inline/free", "tools/builtin", "tools/free")
	}
	p.vars["OPENQA_MODEL"] = "anthropic/x"
	p.equal("data with a model", dataIn(p.generate(Options{ForRun: true})), "inline/free", "tools/builtin")
}

func TestDataKnowsOfAnotherSpecsOnly(t *testing.T) {
	p := newProject(t, map[string]string{
		"tests/a.spec.yaml": spec("Reload"),
		"tests/b.spec.yaml": spec("Reload") + "    only: true\n",
	})
	for range 2 {
		if a := p.generate(Options{ForRun: true}).Data("tests/a.spec.yaml"); a.HiddenBy != "tests/b.spec.yaml" || a.Tests[0].Skip == "" {
			t.Errorf("got %+v", a)
		}
	}
}

func TestARunOfDataAsksGoOnlyToMendAnOutput(t *testing.T) {
	p := newProject(t, map[string]string{"tests/code.spec.yaml": spec("go: t.Log()"), "tests/plain.spec.yaml": spec("Reload")})
	p.generate(Options{})
	before := p.files()

	bin := t.TempDir()
	p.must(os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\nexit 1\n"), 0o755))
	t.Setenv("PATH", bin)
	plain := Options{ForRun: true, Paths: []string{p.path("tests/plain.spec.yaml")}}
	p.equal("data", dataIn(p.generate(plain)), "plain")
	for name, text := range before {
		if p.files()[name] != text {
			t.Errorf("%s has changed", name)
		}
	}

	p.write("tests/plain.spec.yaml", spec("Reload")+"    only: true\n")
	if _, err := Run(t.Context(), p.settings(), plain); err == nil {
		t.Error("the other spec's tests are now skipped, and it was not generated again")
	}
}
