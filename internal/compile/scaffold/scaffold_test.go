package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
)

func TestGodogIsTheVersionThatWasTested(t *testing.T) {
	mod, err := os.ReadFile(filepath.Join("..", "..", "..", "go.mod"))
	if want := strings.Replace(godogModule, "@", " ", 1); err != nil || !strings.Contains(string(mod), want) {
		t.Errorf("go.mod lacks %s (%v)", want, err)
	}
}

func TestAnswersAreReadBackAsGiven(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"BASE_URL", "OPENQA_MODEL", "OPENQA_TESTS_DIR", "XDG_CONFIG_HOME"} {
		t.Setenv(name, "")
	}
	for _, dir := range []string{"007", "a #b", "{x}", "prüfung/e2e", "it's", "."} {
		root := t.TempDir()
		o := Options{URL: "http://localhost:3000/#/a", Model: "openai-compatible/qwen3:1.7b", TestsDir: dir}
		if _, err := Init(t.Context(), root, o); err != nil {
			t.Fatal(err)
		}
		s, err := settings.Load(root, nil)
		if err != nil {
			t.Fatalf("%s: %v", dir, err)
		}
		if s.URL != o.URL || s.Model != o.Model || s.TestsDir != filepath.Join(root, dir) || len(s.Warnings) > 0 {
			t.Errorf("%s: got %q, %q, %q, %v", dir, s.URL, s.Model, s.TestsDir, s.Warnings)
		}
	}
}
