package settings

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

func TestFindRoot(t *testing.T) {
	const guest = " e2e/go.mod e2e/openqa.yaml"
	for _, c := range []struct{ name, files, from, want string }{
		{"from the app's root", "go.mod" + guest, ".", "e2e"},
		{"from the app's code", "go.mod cmd/main.go" + guest, "cmd", "e2e"},
		{"from a workspace", "go.work" + guest, ".", "e2e"},
		{"from the top of a repository", ".git/HEAD api/go.mod api/e2e/go.mod api/e2e/openqa.yaml", ".", "api/e2e"},
		{"not another module's", ".git/HEAD web/go.mod" + guest, "web", "web"},
		{"not from a mere parent", guest, ".", "."},
		{"not a dependency's", "go.mod vendor/a/go.mod vendor/a/openqa.yaml", ".", "."},
		{"a module that has joined is its own project", "joined/go.mod joined/e2e/go.mod joined/e2e/openqa.yaml", "joined", "joined"},
		{"several", "go.mod ui/go.mod ui/openqa.yaml" + guest, ".", ""},
	} {
		top := t.TempDir()
		for file := range strings.FieldsSeq(c.files) {
			text := map[string]string{"joined/go.mod": "require " + ModulePath + " v0.0.0"}[file]
			if err := atomicfile.Write(filepath.Join(top, file), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := FindRoot(filepath.Join(top, c.from))
		if c.want == "" {
			if err == nil || !strings.Contains(err.Error(), "(e2e, ui)") {
				t.Errorf("%s: got %q, %v", c.name, got, err)
			}
		} else if got != filepath.Join(top, c.want) {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}
