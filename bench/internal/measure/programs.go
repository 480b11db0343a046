package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// playwrightVersion is the release that playwright-go drives.
const playwrightVersion = "1.64"

// Command returns a command for dir that uses no model, and is frozen only if its flags say so.
func Command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "OPENQA_MODEL=", "OPENQA_FROZEN=false")
	return cmd
}

// Expect runs a program, which must succeed and print want.
func Expect(ctx context.Context, want, dir, program string, args ...string) error {
	return Finish(Command(ctx, dir, program, args...), want)
}

// Finish is Expect for a command that has been made.
func Finish(cmd *exec.Cmd, want string) error {
	out, err := cmd.CombinedOutput()
	if err == nil && !bytes.Contains(out, []byte(want)) {
		err = fmt.Errorf("it did not print %q", want)
	}
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, out[max(0, len(out)-4000):])
	}
	return nil
}

// BuildOpenqa builds the CLI of the repository that the working folder is in,
// and returns its path in dir.
func BuildOpenqa(ctx context.Context, dir string) (string, error) {
	path := filepath.Join(dir, "openqa.exe")
	return path, Expect(ctx, "", ".", "go", "build", "-o", path, "github.com/openqa-go/openqa/cmd/openqa")
}

// InstallPlaywright makes dir a project of @playwright/test, if it is not one
// yet, and returns the path of its program for Node.js.
func InstallPlaywright(ctx context.Context, dir string) (string, error) {
	cli := filepath.Join(dir, "node_modules", "@playwright", "test", "cli.js")
	// Its cache of compiled files then goes with the project.
	err := os.Setenv("PWTEST_CACHE_DIR", filepath.Join(dir, ".cache"))
	if _, missing := os.Stat(cli); missing == nil {
		return cli, err
	}
	if err := errors.Join(err, WriteFile(filepath.Join(dir, "package.json"), "{}")); err != nil {
		return "", err
	}
	return cli, Expect(ctx, "", dir, "npm", "install", "--no-audit", "@playwright/test@"+playwrightVersion)
}

// WriteFile writes a file, and makes its folder.
func WriteFile(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600))
}
