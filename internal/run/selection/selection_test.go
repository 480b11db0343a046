package selection_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/selection"
)

func picked(t rapid.TB, s settings.Settings, tests []selection.Test) (names []string) {
	t.Helper()
	sel, err := selection.Load(&s)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		if sel.Has(test) {
			names = append(names, test.Name)
		}
	}
	return names
}

func TestFilters(t *testing.T) {
	tests := []selection.Test{
		{Spec: "Shop", Name: "a", Tags: []string{"smoke"}},
		{Spec: "Shop", Name: "b", Tags: []string{"smoke", "slow"}},
		{Spec: "Blog", Name: "c", Tags: []string{"@Cart"}},
		{Spec: "Blog", Name: "d"},
	}
	for _, c := range []struct{ tags, grep, want string }{
		{"", "", "abcd"},
		{"@smoke", "", "ab"},
		{"smo", "", ""},
		{"smoke,cart", "", "abc"},
		{"smoke cart", "", "abc"},
		{"smoke, cart, !slow", "", "ac"},
		{"smoke and not slow", "", "a"},
		{"smoke&&~slow", "", "a"},
		{"not (smoke or cart)", "", "d"},
		{"not smoke or slow", "", "bcd"},
		{"cart or smoke and slow", "", "bc"},
		{"!smoke,!cart", "", "d"},
		{"", "^[ad]$", "ad"},
		{"", "Blog", "cd"},
		{"smoke", "b$", "b"},
	} {
		if got := strings.Join(picked(t, settings.Settings{Tags: c.tags, Grep: c.grep}, tests), ""); got != c.want {
			t.Errorf("tags %q, grep %q: got %q, want %q", c.tags, c.grep, got, c.want)
		}
	}
}

func TestBadSelectionIsExplained(t *testing.T) {
	for want, s := range map[string]settings.Settings{
		"missing at the end":  {Tags: "smoke and"},
		`")" is missing`:      {Tags: "(a or b"},
		`missing before ")"`:  {Tags: "a)"},
		"--grep":              {Grep: "("},
		`"0/2": write I/N`:    {Shard: "0/2"},
		`"3/2": write I/N`:    {Shard: "3/2"},
		`"2": write I/N`:      {Shard: "2"},
		"JSON report of an e": {Shard: "1/2", Durations: "gone.json"},
	} {
		if _, err := selection.Load(&s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOnlyAListHidesAnInvalidSpec(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list.json")
	if err := (selection.List{"part": {"kept"}, "hidden": nil}).Write(path); err != nil {
		t.Fatal(err)
	}
	tags := []string{"x"}
	got := picked(t, settings.Settings{Tags: "x", Vars: map[string]string{selection.ListVariable: path}}, []selection.Test{
		{File: "part", Name: "kept", Tags: tags}, {File: "part", Name: "dropped", Tags: tags},
		{File: "other", Name: "unlisted", Tags: tags},
		{File: "bad", Name: "invalid", Invalid: true}, {File: "part", Name: "stale", Invalid: true}, {File: "hidden", Name: "hidden", Invalid: true},
	})
	if want := []string{"kept", "unlisted", "invalid", "stale"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// shards returns the names in each of count shards. It writes the real
// manifest and report types, which this package reads without importing.
func shards(t rapid.TB, dir string, tests []selection.Test, ms map[string]int64, count int) (all [][]string) {
	var manifest codegen.Manifest
	var run results.Run
	for _, test := range tests {
		if !strings.HasSuffix(test.File, ".go") {
			manifest.Specs = append(manifest.Specs, codegen.ManifestSpec{File: test.File, Tests: []codegen.ManifestTest{
				{Name: "{{name}}", Serial: &test.Serial, Rows: []codegen.ManifestRow{{Name: test.Name}}},
			}})
		}
		run.Tests = append(run.Tests, results.Test{File: test.File, Name: test.Name, DurationMS: ms[test.Name]})
	}
	for name, value := range map[string]any{codegen.ManifestName: manifest, selection.DurationsFile: run} {
		data, _ := json.Marshal(value)
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for i := range count {
		all = append(all, picked(t, settings.Settings{Root: dir, OutputDir: dir, Shard: fmt.Sprintf("%d/%d", i+1, count)}, tests))
	}
	return all
}

func TestShardsAreBalanced(t *testing.T) {
	tests := []selection.Test{{File: "f", Name: "a"}, {File: "f", Name: "b"}, {File: "f", Name: "c"}, {File: "g", Name: "d"}}
	check := func(ms map[string]int64, want string) {
		t.Helper()
		if got := fmt.Sprint(shards(t, t.TempDir(), tests, ms, 2)); got != want {
			t.Errorf("durations %v: got %s, want %s", ms, got, want)
		}
	}
	check(nil, "[[a c] [b d]]")
	check(map[string]int64{"a": 100, "b": 100, "c": 900, "d": 100}, "[[c] [a b d]]")
	tests[0].Serial, tests[1].Serial = true, true
	check(nil, "[[a b] [c d]]")
}

func TestEveryTestIsInOneShard(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		var tests []selection.Test
		var want []string
		ms := map[string]int64{}
		for i := range rapid.IntRange(0, 20).Draw(t, "tests") {
			name := fmt.Sprintf("%02d", i)
			file := rapid.SampledFrom([]string{"a.spec.yaml", "b.feature", "own_test.go"}).Draw(t, "file")
			tests, want = append(tests, selection.Test{File: file, Name: name, Serial: rapid.Bool().Draw(t, "serial")}), append(want, name)
			ms[name] = rapid.Int64Range(0, 5000).Draw(t, "ms")
		}
		got := slices.Concat(shards(t, dir, tests, ms, rapid.IntRange(1, 6).Draw(t, "shards"))...)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("the shards hold %q, want %q", got, want)
		}
	})
}
