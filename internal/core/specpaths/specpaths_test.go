package specpaths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func TestFindAndSelect(t *testing.T) {
	root := t.TempDir()
	found := []string{"e2e/a.feature", "tests/.b/c.spec.yml", "tests/[id].spec.yaml", "tests/vendor/deep/d.spec.yaml"}
	for _, name := range append([]string{
		"tests/login.shared.yaml", "tests/a.lock.yaml", "tests/.#a.spec.yaml", "tests/._a.spec.yaml", "tests/a.spec.yaml~",
		"node_modules/x.spec.yaml", "vendor/x.spec.yaml", ".cache/x.spec.yaml", "generated/x.spec.yaml", "features/x.feature",
		"nested/openqa.yaml", "nested/x.spec.yaml",
	}, found...) {
		if err := atomicfile.Write(filepath.Join(root, name), []byte("\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	link := filepath.Join(t.TempDir(), "link")
	for name, target := range map[string]string{
		link: root, filepath.Join(root, "tests/circle"): "..", filepath.Join(root, "tests/gone.spec.yaml"): "nowhere", filepath.Join(root, "tests/linked"): "../e2e",
	} {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
	}
	found = slices.Insert(found, 3, "tests/linked/a.feature")
	s := &settings.Settings{Root: root, TestsDir: filepath.Join(root, "tests"), OutputDir: filepath.Join(root, "generated"), Exclude: []string{"features"}}
	t.Chdir(s.TestsDir)

	for _, c := range []struct {
		path    string
		want    []string
		problem string
	}{
		{path: "..", want: found},
		{path: "./...", want: found[1:]},
		{path: "[id].spec.yaml", want: found[2:3]},
		{path: "**/*.spec.yaml", want: []string{found[2], found[4]}},
		{path: "{linked,vendor}/**/?.*", want: found[3:]},
		{path: "v*", want: found[4:]},
		{path: filepath.Join(link, "e2e"), want: found[:1]},
		{path: "../.cache", want: []string{".cache/x.spec.yaml"}},
		{path: "../features/x.feature", want: []string{"features/x.feature"}},
		{path: "nope", problem: "no such file"},
		{path: "nope*", problem: "no spec file"},
		{path: "[", problem: "not a valid glob"},
		{path: "a.lock.yaml", problem: "not a spec"},
		{path: "../..", problem: "outside the project"},
	} {
		files, err := Find(s)
		if err != nil || !slices.Equal(files.Specs, found) || !slices.Equal(files.Shared, []string{"tests/login.shared.yaml"}) {
			t.Fatalf("Find = %+v, %v", files, err)
		}
		got, err := files.Select(s, []string{c.path})
		if !slices.Equal(got, c.want) || (err != nil) != (c.problem != "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%s: got %q, %v", c.path, got, err)
		}
		for _, spec := range got {
			if !slices.Contains(files.Specs, spec) {
				t.Errorf("%s was not added to the project's specs", spec)
			}
		}
	}
}
