package execute

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/atomicfile"
	"github.com/openqa-go/openqa/internal/procgroup"
)

// A batch is the packages of one `go test` command.
type batch struct {
	packages []*goPackage
	run      string // the -run pattern, if any
}

// batches puts packages into as few commands as it can. Binaries are kept
// under the last element of their import path, so within a batch those differ;
// and a package that is wanted in part needs a -run of its own.
func batches(packages []*goPackage) []batch {
	var all []batch
	for _, pkg := range packages {
		if pkg.partial {
			all = append(all, batch{[]*goPackage{pkg}, "^(" + strings.Join(pkg.funcs, "|") + ")$"})
			continue
		}
		i := slices.IndexFunc(all, func(b batch) bool {
			return b.run == "" && !slices.ContainsFunc(b.packages, func(other *goPackage) bool {
				return strings.EqualFold(binaryName(other.importPath), binaryName(pkg.importPath))
			})
		})
		if i < 0 {
			i, all = len(all), append(all, batch{})
		}
		all[i].packages = append(all[i].packages, pkg)
	}
	return all
}

// binaryName follows go, which passes over a last element such as "v2".
func binaryName(importPath string) string {
	dir, name := path.Split(importPath)
	if n, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && name[0] == 'v' && name[1] != '0' && n > 1 {
		return path.Base(dir)
	}
	return name
}

// goTest runs the chosen packages, and leaves what go said in e.verdicts.
func (e *execution) goTest(ctx context.Context, env []string, scratch string) error {
	s := e.settings
	binaries := filepath.Join(s.StateDir, "bin")
	if err := atomicfile.Write(filepath.Join(binaries, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return err
	}
	for i, b := range batches(e.chosen.packages) {
		if ctx.Err() != nil {
			return nil
		}
		args := []string{"test", "-json", "-count=1", "-vet=off",
			"-timeout=0", // every test has a timeout of its own
			"-parallel=" + strconv.Itoa(s.Workers),
			// One more than the workers, so that a package is ready when another ends.
			"-p=" + strconv.Itoa(max(s.Workers+1, runtime.GOMAXPROCS(0))),
			// go links a test anew on every run, unless it finds the binary here, up to date.
			"-o", filepath.Join(binaries, strconv.Itoa(i)) + string(filepath.Separator),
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
