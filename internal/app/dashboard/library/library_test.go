package library

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func TestADataFileIsParsedButNotHandedOut(t *testing.T) {
	root := t.TempDir()
	if err := atomicfile.Write(filepath.Join(root, "tests", "people.csv"), []byte("who\nAnn\nBob\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	l, err := Open(&settings.Settings{Root: root, TestsDir: filepath.Join(root, "tests")})
	if err != nil {
		t.Fatal(err)
	}
	if o := l.Check("tests/a.spec.yaml", []byte("tests: [{name: One, data: people.csv, steps: Reload}]")); o.Tests != 2 || !o.Valid() {
		t.Errorf("got %+v", o)
	}
	if _, err := l.Read("tests/people.csv"); !errors.Is(err, ErrNotSpec) {
		t.Errorf("Read: %v", err)
	}
	if _, err := l.Save(File{Path: "tests/other.csv", Text: "who"}); !errors.Is(err, ErrBadName) {
		t.Errorf("Save: %v", err)
	}
}
