package recording

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALockFileWithPageDataLoadsAndIsCleaned(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "a.lock.yaml")
	const old = `version: 1
sources:
  a.spec.yaml:
    Keys:
      - step: Click "Copy"
        plan:
          - op: click
            target:
              name: Copy
              was: {role: link, name: Copy, href: '/k?reset_token=hush', row: ada@example.test, nearby: 'Card 4242 4242 4242 4242 sk_live_4eC39HqLyjWD'}
`
	if err := os.WriteFile(file, []byte(old), 0o644); err != nil {
		t.Fatal(err)
	}
	st := New(Options{Root: root, TestsDir: root, StateDir: t.TempDir()})
	key := Key{File: "a.spec.yaml", Scope: "Keys", Step: `Click "Copy"`}
	entry, found, err := st.Find(key)
	if err != nil || !found {
		t.Fatal(found, err)
	}
	if err := st.Save(map[Key]Entry{key: entry}); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(file)
	for text, kept := range map[string]bool{"hush": false, "ada@": false, "4242": false, "sk_live": false, "reset_token": true, "Card": true} {
		if strings.Contains(string(written), text) != kept {
			t.Errorf("%q is to be kept: %t\n%s", text, kept, written)
		}
	}
}
