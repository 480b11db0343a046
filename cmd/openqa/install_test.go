package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestInstall installs openqa as a user does, and runs the main job outside the
// checkout. OPENQA_TEST_ARCHIVE may give the absolute path of a release's archive.
func TestInstall(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files:               []string{filepath.Join("testdata", "install.txtar")},
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ARCHIVE", os.Getenv("OPENQA_TEST_ARCHIVE"))
			return isolate(env)
		},
	})
}
