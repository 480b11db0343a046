package executor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func (e *Executor) upload(ctx context.Context, o *operation) error {
	var paths []string
	for _, name := range o.Values {
		path, err := e.findFile(name, "to upload")
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	w := o.target
	if w == nil {
		w = wanted(plan.Target{CSS: "input[type=file]"})
		input, err := e.probe(ctx, query{Target: w.filled, Purpose: toUpload})
		zone := plan.Target{Role: plan.RoleDropZone}
		if s, _ := e.probe(ctx, query{Target: &zone, Purpose: toUpload}); err == nil && input.Count == 0 && s != nil && s.Count > 0 {
			w = wanted(zone)
		}
	}
	return e.act(ctx, o, w, gesture{before: func(m *match) error { return cmp.Or(e.giveFiles(ctx, o, m, paths), errDone) }})
}

var errNoChooser = errors.New("no file chooser opened")

// giveFiles sets a file input, or answers the chooser that a click opens, or else drops the files.
func (e *Executor) giveFiles(ctx context.Context, o *operation, m *match, paths []string) error {
	if m.Was.Tag == "input" && m.Was.Type == "file" {
		if m.Barred {
			return fault.New(fault.NotReady, "%s is disabled", m.Was)
		}
		if why, err := ask[string](ctx, e, m.frame, "whyNoChooser", byID{m.ID}); why != "" || err != nil {
			return cmp.Or(err, error(fault.New(fault.NotReady, "a person could not choose a file for %s: %s", m.Was, why)))
		}
		if err := e.leaveField(ctx); err != nil { // as a person's click on its button would
			return err
		}
		if err := e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error { return h.SetInputFiles(paths) }}); err != nil {
			return err
		}
		return e.doubtIfIgnored(ctx, m.frame, "the page dropped the file, and shows nothing of it")
	}
	page := e.Page()
	onlyDrops, err := ask[bool](ctx, e, m.frame, "onlyTakesDrops", byID{m.ID})
	if err == nil && !onlyDrops {
		err = e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
			chooser, err := page.ExpectFileChooser(func() error { return click(h, timeout) }, playwright.PageExpectFileChooserOptions{Timeout: milliseconds(timeout)})
			if err != nil {
				return errNoChooser
			}
			return chooser.SetFiles(paths)
		}})
	}
	if onlyDrops || errors.Is(err, errNoChooser) {
		return e.dropFiles(ctx, o, m, paths)
	}
	return err
}

func (e *Executor) findFile(name, purpose string) (string, error) {
	dirs := e.step.Dirs
	if filepath.IsAbs(name) || len(dirs) == 0 {
		dirs = []string{""}
	}
	var tried []string
	for _, dir := range dirs {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Stat(path); err == nil {
			return filepath.Abs(path)
		}
		tried = append(tried, path)
	}
	return "", fault.New(fault.Invalid, "there is no file %q %s", name, purpose).WithHint("put it at %s", strings.Join(slices.Compact(tried), " or "))
}
