package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	fileComment = regexp.MustCompile(`^(?:#|//) (\S+)\n`)
)

func TestTutorial(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "tutorial.txtar")
	if err := os.WriteFile(script, []byte("[!unix] skip 'uses a shell'\nfollow\nexists .github/workflows/openqa.yml\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Files: []string{script}, Setup: isolate,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"follow": followTutorial},
	})
}

// followTutorial saves each file that the tutorial shows and runs each command,
// whose output must hold the lines that are printed under it.
func followTutorial(ts *testscript.TestScript, _ bool, _ []string) {
	_, port, _ := strings.Cut(ts.Getenv("ADDRESS"), ":")
	text := strings.ReplaceAll(ts.ReadFile(filepath.Join(checkout, "docs", "tutorial.md")), "3000", port)
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		switch language, body := block[1], block[2]; language {
		case "sh":
			ts.Check(ts.Exec("sh", "-ec", body))
		case "console":
			command, shown, _ := strings.Cut(strings.TrimPrefix(body, "$ "), "\n")
			err := ts.Exec("sh", "-c", command)
			if failed := err != nil; failed != strings.HasPrefix(shown, "FAIL") {
				ts.Fatalf("%s ended with %v", command, err)
			}
			for line := range strings.Lines(shown) {
				if !strings.Contains(ts.ReadFile("stdout"), strings.TrimSuffix(line, "\n")) {
					ts.Fatalf("%s did not print %q", command, line)
				}
			}
		default:
			name := fileComment.FindStringSubmatch(body)
			if name == nil {
				ts.Fatalf("this block names no file:\n%s", body)
			}
			ts.Check(os.WriteFile(ts.MkAbs(name[1]), []byte(body), 0o644))
		}
	}
}
