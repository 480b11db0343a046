package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	triedFile    = "exported_test.go"
	playwrightGo = "github.com/mxschmitt/playwright-go"
)

// ErrNotTried says that this machine cannot build an export.
var ErrNotTried = errors.New("the exported tests were not tried, since that needs Go and a module that requires playwright-go")

// Try builds r in the module at root and runs it there. Each test that fails
// at anything but a gap becomes one.
func (r *Result) Try(ctx context.Context, root string, env []string) error {
	scratch, err := os.MkdirTemp("", "openqa-export-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary, err := r.Build(ctx, root, scratch, env)
	if err != nil {
		return err
	}
	out, err := command(ctx, root, env, binary)
	failures := r.failures(out)
	if ctx.Err() != nil || err != nil && !bytes.Contains(out, []byte("--- FAIL")) {
		return fmt.Errorf("the exported tests could not be run: %w\n%s", errors.Join(err, ctx.Err()), out)
	}
	for _, failure := range failures {
		addNote(&r.Gaps, failure)
	}
	return nil
}

// Build compiles r into a test binary in scratch, as a part of the module at root.
func (r *Result) Build(ctx context.Context, root, scratch string, env []string) (binary string, err error) {
	if _, err := command(ctx, root, env, "go", "list", playwrightGo); err != nil {
		return "", ErrNotTried
	}
	source, binary := filepath.Join(scratch, triedFile), filepath.Join(scratch, "exported.exe")
	if err := os.WriteFile(source, r.Source, 0o600); err != nil {
		return "", err
	}
	if out, err := command(ctx, root, env, "go", "test", "-c", "-vet=off", "-o", binary, source); err != nil {
		return "", fmt.Errorf("the exported code does not compile: %w\n%s", err, out)
	}
	return binary, nil
}

func command(ctx context.Context, dir string, env []string, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = dir, env
	return cmd.CombinedOutput()
}

// failed matches a test in the output of a test binary, with the line and the message of its first failure.
var failed = regexp.MustCompile(`--- FAIL: (\S+) .*\n(?:\s+\S+\.go:(\d+): (.*(?:\n\s+found .*)?))?`)

// failures returns a Note for each test that out shows to have failed, other than at a gap or in openqa too.
func (r *Result) failures(out []byte) (notes []Note) {
	lines := strings.Split(string(r.Source), "\n")
	for _, m := range failed.FindAllStringSubmatch(string(out), -1) {
		test, _, _ := strings.Cut(m[1], "#")
		place, isTest := r.origins[test]
		if place.failed || strings.Contains(m[3], "TODO: not exported") || m[3] == "" && !strings.Contains(test, "/") {
			continue
		}
		where := m[1]
		if isTest {
			where = "its export"
		}
		line, _ := strconv.Atoi(m[2])
		for i := min(line, len(lines)) - 1; i > 0 && strings.HasPrefix(lines[i], "\t"); i-- {
			if step, ok := strings.CutPrefix(strings.TrimSpace(lines[i]), "// "); ok {
				where += ", at `" + step + "`,"
				break
			}
		}
		notes = append(notes, Note{place.File, place.Line, fmt.Sprintf("the test passes, but %s fails: %s", where, strings.Join(strings.Fields(m[3]), " "))})
	}
	return notes
}
