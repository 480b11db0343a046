package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/bench/internal/measure"
)

// loop measures what someone who writes a test waits for.
func (b *bench) loop(ctx context.Context) error {
	one := suite{name: "edited", scenarios: shopScenarios, tests: 1}
	theirs, theirDir, err := b.playwright(ctx, one)
	if err != nil {
		return err
	}
	theirs.Prepare = editor(byHand, theirDir, one)

	dir, err := b.project(one)
	if err != nil {
		return err
	}
	edited := &measure.Trial{Name: "edit, then openqa run", Prepare: editor(english, dir, one), Run: func() error {
		return measure.Expect(ctx, one.passed(), dir, b.openqa, "run")
	}}
	first := b.firstRun(ctx, one)
	watched, stop, err := b.watched(ctx, suite{name: "watched", scenarios: shopScenarios, tests: 1})
	if err != nil {
		return err
	}
	defer stop()
	if err := measure.Interleave(b.rounds, edited, theirs, watched, first); err != nil {
		return err
	}
	return measure.Print(os.Stdout, fmt.Sprintf("One six-step test of the shop, %d rounds", b.rounds),
		measure.Row{Work: edited, Beside: theirs, Goal: 0.5}, measure.Row{Work: watched, Beside: theirs, Goal: 0.25}, measure.Row{Work: first, Beside: theirs, Goal: 0.6})
}

// editor returns a function that saves the one file of s with other steps.
func editor(d dialect, project string, s suite) func() error {
	edition := 0
	return func() error {
		edition++
		return d.writeFile(project, s, 0, edition)
	}
}

// firstRun returns a trial of a project that `openqa init` has just made, with an empty build cache.
func (b *bench) firstRun(ctx context.Context, s suite) *measure.Trial {
	dir := filepath.Join(b.dir, "new")
	return &measure.Trial{Name: "a new project's first run", Prepare: func() error {
		return errors.Join(os.RemoveAll(dir), measure.Expect(ctx, "created", b.dir, b.openqa, "init", dir, "--yes", "--url", b.url), english.write(dir, s))
	}, Run: func() error {
		cmd := measure.Command(ctx, dir, b.openqa, "run")
		cmd.Env = append(cmd.Env, "GOCACHE="+filepath.Join(dir, ".cache"))
		return measure.Finish(cmd, s.passed())
	}}
}

// watched starts `openqa run --watch`, and returns a trial from a save to the summary of its run.
func (b *bench) watched(ctx context.Context, s suite) (trial *measure.Trial, stop func(), err error) {
	dir, err := b.project(s)
	if err != nil {
		return nil, nil, err
	}
	cmd := measure.Command(ctx, dir, b.openqa, "run", "--watch")
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	stop = func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	}
	lines := bufio.NewScanner(out)
	await := func(want string) error {
		var said []string
		for lines.Scan() {
			if said = append(said, lines.Text()); strings.HasPrefix(lines.Text(), want) {
				return nil
			} else if strings.HasPrefix(lines.Text(), "Watching") {
				break
			}
		}
		return fmt.Errorf("it did not print %q:\n%s", want, strings.Join(said, "\n"))
	}
	idle, edit := func() error { return await("Watching") }, editor(english, dir, s)
	if err := idle(); err != nil {
		stop()
		return nil, nil, err
	}
	return &measure.Trial{Name: "save, under --watch", Finish: idle, Run: func() error {
		if err := edit(); err != nil {
			return err
		}
		return await(s.passed())
	}}, stop, nil
}
