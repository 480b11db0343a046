package scaffold

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
	_ "github.com/openqa-go/openqa/internal/run/builtin" // registers the built-in tools
	"github.com/openqa-go/openqa/runtime/tool"
)

// ToolsDir is where new tools go, from the project's root.
const ToolsDir = "tools"

//go:embed templates
var toolFiles embed.FS

var toolTemplates = template.Must(template.ParseFS(toolFiles, "templates/*"))

// ListTools returns the built-in tools, and those that the packages of the
// project's fixture files and its tools folder register. To learn those it
// builds and runs a program that imports the packages.
func ListTools(ctx context.Context, s *settings.Settings) ([]*tool.Tool, error) {
	imports, err := toolPackages(s)
	if err != nil || len(imports) == 0 {
		return tool.All(), err
	}
	if err := gomodule.Ensure(ctx, s.Root); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(s.Root, ".openqa-tools-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := renderTool(filepath.Join(dir, "main.go"), "list.go.tmpl", imports); err != nil {
		return nil, err
	}
	run := exec.CommandContext(ctx, "go", "run", "main.go", "tools.json")
	run.Dir, run.Env = dir, s.Environ()
	if out, err := run.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("the project's tools cannot be loaded:\n%s", bytes.TrimSpace(out))
	}
	listing, err := os.ReadFile(filepath.Join(dir, "tools.json"))
	if err != nil {
		return nil, err
	}
	var tools []*tool.Tool
	return tools, json.Unmarshal(listing, &tools)
}

// toolPackages returns the import paths of the packages that may register tools.
func toolPackages(s *settings.Settings) ([]string, error) {
	project, err := specfiles.Open(s)
	if err != nil {
		return nil, err
	}
	dirs := map[string]bool{}
	if packageName(filepath.Join(s.Root, ToolsDir)) != "" {
		dirs[ToolsDir] = true
	}
	for _, file := range project.Specs {
		spec, _ := project.Load(file) // generate reports what is wrong with it
		for _, fixture := range spec.FixtureFiles {
			dirs[path.Dir(fixture.Path)] = true
		}
	}
	var imports []string
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		if name := packageName(filepath.Join(s.Root, dir)); name == "" || name == "main" {
			continue
		}
		importPath, err := gomodule.ImportPath(filepath.Join(s.Root, dir))
		if err != nil {
			return nil, err
		}
		imports = append(imports, importPath)
	}
	return imports, nil
}

// packageName returns the name of the Go package in dir, or "".
func packageName(dir string) string {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), ".go") && !strings.HasSuffix(e.Name(), "_test.go") {
			if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, e.Name()), nil, parser.PackageClauseOnly); err == nil {
				return file.Name.Name
			}
		}
	}
	return ""
}

// NewTool writes a tool and its test into the tools folder, and returns their
// paths from the project's root. It overwrites nothing.
func NewTool(ctx context.Context, s *settings.Settings, name string) ([]string, error) {
	if err := tool.CheckName(name); err != nil {
		return nil, fmt.Errorf("%q cannot name a tool: %w", name, err)
	}
	if tool.Lookup(name) != nil {
		return nil, fmt.Errorf("%s is a built-in tool; choose another name", name)
	}
	data := struct{ Package, Name, Func, Test string }{Package: packageName(filepath.Join(s.Root, ToolsDir)), Name: name}
	if data.Package == "" {
		data.Package = ToolsDir
	}
	data.Test = regexp.MustCompile(`(^|_+)[a-z0-9]?`).ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(strings.Trim(s, "_")) })
	data.Func = "run" + data.Test
	// The suffix keeps a name such as check_ios from reading as a build constraint.
	written := []string{path.Join(ToolsDir, name+"_tool.go"), path.Join(ToolsDir, name+"_tool_test.go")}
	for _, file := range written {
		if _, err := os.Stat(filepath.Join(s.Root, file)); err == nil {
			return nil, fmt.Errorf("%s exists already", file)
		}
	}
	return written, errors.Join(
		gomodule.Ensure(ctx, s.Root),
		renderTool(filepath.Join(s.Root, written[0]), "tool.go.tmpl", data),
		renderTool(filepath.Join(s.Root, written[1]), "tool_test.go.tmpl", data),
	)
}

func renderTool[T any](file, name string, data T) error {
	var out bytes.Buffer
	if err := toolTemplates.ExecuteTemplate(&out, name, data); err != nil {
		return err
	}
	src, err := format.Source(out.Bytes())
	if err != nil {
		return err
	}
	return atomicfile.Write(file, src, 0o644)
}
