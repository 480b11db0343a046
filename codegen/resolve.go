package codegen

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/yamlspec"
)

// A test is a spec's test with `only` turned into reasons to skip.
type test struct {
	yamlspec.Test
	broken string
}

const hiddenRow = "another row is marked only"

// HasOnly reports whether spec marks a test or a row `only`.
func HasOnly(spec *yamlspec.Spec) bool {
	return slices.ContainsFunc(spec.Tests, func(t yamlspec.Test) bool { return t.Only || hasOnlyRow(t) })
}

func hasOnlyRow(t yamlspec.Test) bool {
	return slices.ContainsFunc(t.Data, func(row yamlspec.Row) bool { return row.Only })
}

func (r *renderer) resolve() []test {
	if r.Error != "" {
		return nil
	}
	spec := r.Spec
	tests := make([]test, len(spec.Tests))
	for i, t := range spec.Tests {
		if hasOnlyRow(t) {
			t.Only, t.Data = true, slices.Clone(t.Data)
			for j, row := range t.Data {
				if !row.Only {
					t.Data[j].Skip = cmp.Or(row.Skip, hiddenRow)
				}
			}
		}
		if r.Only != "" && !t.Only && t.Skip == "" {
			t.Skip, t.SkipUnasked = "a test in "+r.Only+" is marked only", true
		}
		broken := cmp.Or(r.Broken, r.firstError(t.Steps, spec.BeforeAll, spec.BeforeEach, spec.AfterEach, spec.AfterAll))
		for _, f := range spec.Fixtures {
			if t.Uses(f.Name) {
				broken = cmp.Or(broken, r.firstError(f.Setup, f.Teardown))
			}
		}
		tests[i] = test{t, broken}
	}
	return tests
}

// firstError returns why the first broken `go:` step in lists is so.
func (r *renderer) firstError(lists ...[]yamlspec.Step) string {
	for _, steps := range lists {
		for _, step := range steps {
			if step.Kind == yamlspec.Go && r.Go[step.Pos].Error != "" {
				return r.Go[step.Pos].Error
			}
		}
	}
	return ""
}

func (r *renderer) manifest(output string, tests []test) ManifestSpec {
	m := ManifestSpec{
		File: r.Spec.File, Output: output, Package: path.Dir(output), Func: r.Place.Func,
		Name: r.Spec.Name, URL: r.Spec.URL, Error: r.Error, Tests: make([]ManifestTest, len(tests)),
	}
	if m.Package != "." && !strings.HasPrefix(m.Package, "../") {
		m.Package = "./" + m.Package
	}
	for i, t := range tests {
		m.Tests[i] = ManifestTest{
			Name: t.Name, Line: t.Pos.Line, EndLine: t.EndLine, Tags: t.Tags, Skip: t.Skip, Only: t.Only,
			Serial: cmp.Or(t.Config.Serial, r.Spec.Config.Serial), Broken: t.broken, Rows: manifestRows(t.Test),
		}
	}
	return m
}

func manifestRows(t yamlspec.Test) []ManifestRow {
	if len(t.Data) == 0 {
		return nil
	}
	cells := make([]map[string]string, len(t.Data))
	for i, row := range t.Data {
		cells[i] = row.Values
	}
	rows := make([]ManifestRow, len(t.Data))
	for i, name := range results.RowNames(t.Name, cells) {
		rows[i] = ManifestRow{Name: name, Skip: t.Data[i].Skip}
	}
	return rows
}
