package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestReleasedProject runs today's code on what the release d21f9e3 wrote in
// two runs of a project, the second with a heal. Never refresh those files.
func TestReleasedProject(t *testing.T) {
	t.Parallel()
	dir := filepath.Join("testdata", "released")
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			return errors.Join(os.CopyFS(env.WorkDir, os.DirFS(filepath.Join(dir, "project"))), isolate(env))
		},
	})
}
