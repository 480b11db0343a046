package gomodule

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

func goIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out)
}

func write(t *testing.T, dir string, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if err := atomicfile.Write(filepath.Join(dir, pairs[0]), []byte(pairs[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// ensure calls Ensure and only then writes a test, as generate does. It checks
// that go finds all that the test imports, and returns where the runtime is.
func ensure(t *testing.T, root string) string {
	t.Helper()
	if err := Ensure(t.Context(), root); err != nil {
		t.Fatal(err)
	}
	write(t, root, "generated/a_test.go", "package a\nimport _ \""+RuntimePackage+"\"\n")
	goIn(t, root, "list", "-deps", "-test", "./generated")
	return filepath.ToSlash(strings.TrimSpace(goIn(t, root, "list", "-f", "{{.Dir}}", RuntimePackage)))
}

func TestEmbeddedRuntimeIsCurrent(t *testing.T) {
	const fix = "run `go generate ./internal/compile/gomodule`"
	src, err := embeddedSource()
	if err != nil {
		t.Fatal(err)
	}
	needless := maps.Clone(src.files)
	maps.DeleteFunc(needless, func(file string, _ []byte) bool { return !strings.Contains(file, "/") })
	heavy := regexp.MustCompile(`anthropics|openai|genai|sqlite|jennifer|urfave|charm|x/tools`)
	for _, system := range []string{"linux", "darwin", "windows"} {
		t.Setenv("GOOS", system)
		for line := range strings.Lines(goIn(t, ".", "list", "-deps", "-f", `{{with .Module}}{{.Path}} {{.Version}}{{end}}`, RuntimePackage)) {
			path, version, _ := strings.Cut(strings.TrimSpace(line), " ")
			if heavy.MatchString(path) {
				t.Fatalf("the runtime imports %s, which every test binary would have to link", path)
			}
			if path != modulePath && required(src.mod, path) != version {
				t.Fatalf("runtime.mod lacks %s %s: %s", path, version, fix)
			}
		}
		const files = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
		for file := range strings.FieldsSeq(goIn(t, ".", "list", "-deps", "-f", files, RuntimePackage+"/...")) {
			if _, ok := src.files[strings.TrimPrefix(file, modulePath+"/")]; !ok {
				t.Fatalf("no pattern in embed.go takes %s", file)
			}
			delete(needless, strings.TrimPrefix(file, modulePath+"/"))
		}
	}
	for file := range needless {
		t.Errorf("embed.go takes %s, which no test binary needs", file)
	}
}

func TestNewModuleSurvivesTidyAndUpgrade(t *testing.T) {
	root := filepath.Join(t.TempDir(), "Mein Läden")
	if err := Ensure(t.Context(), root); err != nil {
		t.Fatal(err)
	}
	goIn(t, root, "mod", "tidy") // nothing imports the runtime yet, so this drops it
	ensure(t, root)

	src, _ := embeddedSource()
	current := read(t, root, "go.mod")
	write(t, root, "go.mod", strings.ReplaceAll(current, src.version, "v0.0.0-00010101000000-0123456789ab"),
		sourceDir+"/runtime/spec.go", "package old", sourceDir+"/runtime/gone.go", "package old")
	ensure(t, root)
	if got := read(t, root, "go.mod"); got != current {
		t.Errorf("after an upgrade go.mod is\n%s\nwant\n%s", got, current)
	}
}

func TestExistingModuleKeepsWhatItHad(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "lib/go.mod", "module example.test/lib\n", "lib/lib.go", "package lib\n", "main.go", "package main\nimport _ \"example.test/lib\"\n",
		"go.mod", "// Mine.\nmodule example.test/app\n\ngo 1.21\n\ntoolchain go1.22.0\n\nrequire example.test/lib v1.0.0 // why\n\nreplace example.test/lib => ./lib\n")
	root := filepath.Join(dir, "e2e")
	if err := Ensure(t.Context(), dir); !errors.Is(err, ErrNoProject) || exists(filepath.Join(dir, ".openqa")) {
		t.Fatalf("with no project, got %v", err)
	}
	write(t, root, "openqa.yaml", "")
	ensure(t, root)
	goIn(t, dir, "list", "-deps", ".")
	if mod := read(t, dir, "go.mod"); !strings.Contains(mod, "// Mine.") || !strings.Contains(mod, "example.test/lib v1.0.0 // why") {
		t.Errorf("go.mod is\n%s", mod)
	}
	if got, err := ImportPath(root); got != "example.test/app/e2e" {
		t.Errorf("ImportPath gave %q, %v", got, err)
	}
}

func TestACheckoutIsLeftAlone(t *testing.T) {
	root := t.TempDir()
	const mod = "module m\nreplace " + modulePath + " => ../openqa\n"
	write(t, root, "go.mod", mod)
	if err := Ensure(t.Context(), root); err != nil || read(t, root, "go.mod") != mod || exists(filepath.Join(root, sourceDir)) {
		t.Errorf("got %v, and go.mod\n%s", err, read(t, root, "go.mod"))
	}
}

func TestVendoredModule(t *testing.T) {
	root := t.TempDir()
	write(t, root, "go.mod", "module m\ngo 1.26\n", "vendor/modules.txt", "")
	if dir := ensure(t, root); !strings.HasSuffix(dir, "/vendor/"+RuntimePackage) {
		t.Errorf("the runtime is in %s", dir)
	}
	if left, _ := filepath.Glob(filepath.Join(root, "openqa-*")); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestAnotherLanguagesVendorFolderIsKept(t *testing.T) {
	root := t.TempDir()
	write(t, root, "vendor/autoload.php", "<?php")
	ensure(t, root)
	read(t, root, "vendor/autoload.php")
}

func TestWorkspaceOfTwoProjects(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "go.work", "go 1.22\nuse (\n./first\n./second\n)\n", "first/go.mod", "module first\n", "second/go.mod", "module second\n")
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
	ensure(t, first)
	ensure(t, second)
	work := read(t, dir, "go.work")
	if ensure(t, first); read(t, dir, "go.work") != work {
		t.Errorf("go.work changed from\n%s\nto\n%s", work, read(t, dir, "go.work"))
	}

	write(t, dir, "vendor/modules.txt", "## workspace\n")
	if found := ensure(t, first); !strings.HasSuffix(found, "/vendor/"+RuntimePackage) {
		t.Errorf("the runtime is in %s", found)
	}
}
