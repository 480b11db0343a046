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
		return e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error { return h.SetInputFiles(paths) }})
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

func (v *events) downloaded() []playwright.Download {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.downloads)
}

func (e *Executor) download(ctx context.Context, o *operation) error {
	earlier := e.events.downloaded()
	if err := e.click(ctx, o); err != nil {
		return err
	}
	return e.poll().until(ctx, func(last bool) (bool, error) {
		if all := e.events.downloaded(); len(all) > 0 && !slices.Contains(earlier, all[len(all)-1]) {
			return true, e.awaitDownload(ctx, all[len(all)-1])
		}
		if last {
			return true, fault.New(fault.NotReady, "clicking %s started no download within %v", o.Target, e.opts.Wait)
		}
		return false, nil
	})
}

func (e *Executor) awaitDownload(ctx context.Context, d playwright.Download) error {
	return e.call(ctx, func() error {
		if err := d.Failure(); err != nil {
			return fault.New(fault.Unreachable, "the download of %s failed: %v", d.SuggestedFilename(), err)
		}
		return nil
	})
}

// readDownload judges the latest download that no check accounted for before
// the last action, so that an old file never vouches for a new click.
func (e *Executor) readDownload(ctx context.Context, o *operation) (verdict, error) {
	all := e.events.downloaded()
	if len(all) == 0 {
		return verdict{held: o.Not && o.Name == "", actual: "no download"}, nil
	}
	d := all[len(all)-1]
	if err := e.awaitDownload(ctx, d); err != nil {
		return verdict{}, err
	}
	text := d.SuggestedFilename()
	if o.Name == "content" {
		var err error
		if text, err = await(ctx, e, func() (string, error) { return contentOf(d) }); err != nil {
			return verdict{}, err
		}
	}
	v, err := compare(o, []string{text})
	if v.fresh = true; v.held {
		e.events.mu.Lock()
		e.events.checked = len(all)
		e.events.mu.Unlock()
	}
	return v, err
}

// contentOf copies the file first, as it may lie with a remote browser.
func contentOf(d playwright.Download) (string, error) {
	dir, err := os.MkdirTemp("", "openqa-download-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "file")
	if err := d.SaveAs(path); err != nil {
		return "", err
	}
	content, err := os.ReadFile(path)
	return string(content), err
}
