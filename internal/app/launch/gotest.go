package launch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/procgroup"
)

// A batch is the packages of one `go test` command.
type batch struct {
	packages []*goPackage
	folder   int
	run      string // the -run pattern, if any
}

// batches puts the packages of an output folder into one command, except that a package
// that is wanted in part needs a -run of its own.
func batches(packages []*goPackage) []batch {
	var all []batch
	for _, pkg := range packages {
		own := batch{folder: pkg.folder}
		if pkg.partial {
			own.run = "^(" + strings.Join(pkg.funcs, "|") + ")$"
		}
		i := slices.IndexFunc(all, func(b batch) bool { return b.folder == own.folder && b.run == own.run })
		if i < 0 {
			i, all = len(all), append(all, own)
		}
		all[i].packages = append(all[i].packages, pkg)
	}
	return all
}

// requireGo returns an error if there is no go to build the chosen packages.
// Their tests then fail with it.
func (e *execution) requireGo() error {
	if _, err := exec.LookPath("go"); err == nil {
		return nil
	}
	const why = "`openqa execute`, hand-written tests and specs that use Go code need Go, which is not on PATH: install it, and check with `openqa doctor`"
	for _, pkg := range e.chosen.packages {
		e.verdicts.of(pkg.importPath).build = why
	}
	return errors.New(why)
}

// goTest runs the chosen packages, and leaves what go said in e.verdicts.
func (e *execution) goTest(ctx context.Context, env []string, scratch string) error {
	s := e.settings
	if err := tidyBinaries(s); err != nil {
		return err
	}
	for _, b := range batches(e.chosen.packages) {
		if ctx.Err() != nil {
			return nil
		}
		args := []string{"test", "-json", "-count=1", "-vet=off",
			"-timeout=0", // every test has a timeout of its own
			"-parallel=" + strconv.Itoa(s.Workers),
			// One more than the workers, so that a package is ready when another ends.
			"-p=" + strconv.Itoa(max(s.Workers+1, runtime.GOMAXPROCS(0))),
			"-o", binaryDir(s, b.folder) + string(filepath.Separator),
			"-run=" + b.run, // also overrules GOFLAGS
		}
		for _, pkg := range b.packages {
			args = append(args, pkg.dir)
		}
		var stderr bytes.Buffer
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = s.Root, slices.Concat(env, []string{"GOTMPDIR=" + scratch, "PWD=" + s.Root})
		cmd.Stdout, cmd.Stderr = e.verdicts, &stderr
		group, err := procgroup.Start(cmd, scratch)
		if err != nil {
			return err
		}
		select {
		case <-group.Done():
		case <-ctx.Done():
		}
		group.Stop()
		<-group.Done()
		if ctx.Err() == nil && group.Err() != nil && !e.verdicts.anyFailed(b.packages) {
			return fmt.Errorf("`go test` itself failed: %w\n%s", group.Err(), e.redact(strings.TrimSpace(stderr.String())))
		}
	}
	return nil
}
