package executor

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// The tests that share a browser share its clipboard, so each goes by what its
// own pages have copied. See js/clipboard.js.

func init() {
	defineCheck(plan.CheckClipboard, execution{page: func(e *Executor, _ context.Context, o *operation, _ *sighting) (verdict, error) {
		if e.copied == nil {
			return verdict{held: o.IsAbsence(), actual: "nothing has been copied in this test"}, nil
		}
		return compare(o, []string{*e.copied})
	}})
}

var (
	pasteKeys = regexp.MustCompile(`^(Control|Meta|ControlOrMeta)\+(Shift\+)?[vV]$`)

	// editingKeys are the shortcuts that people write with Ctrl or Cmd, whatever machine the test runs on.
	editingKeys = regexp.MustCompile(`^(?:Control|Meta)\+([acvx])$`)

	clipboardInUse sync.Mutex
)

// paste runs press with this test's own text on the clipboard.
func (e *Executor) paste(ctx context.Context, press func() error) error {
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	if _, err := e.probe(ctx, query{Purpose: toPoint}); err != nil { // hears of what the frames have copied
		return err
	}
	if e.copied == nil {
		return fault.New(fault.NoEffect, "there is nothing to paste: nothing has been copied in this test")
	}
	clipboardInUse.Lock()
	defer clipboardInUse.Unlock()
	if *e.copied != "" && e.page.Context().Browser().BrowserType().Name() == "chromium" { // the others ask the user before a page may read it
		if _, err := ask[bool](ctx, e, e.Page().MainFrame(), "restoreClipboard", map[string]string{"text": *e.copied}); err != nil {
			return err
		}
	}
	if err := press(); err != nil {
		return err
	}
	if m, _ := e.focused(ctx); m == nil || !m.Typeable {
		return nil
	} else if now, _ := ask[*entry](ctx, e, m.frame, "entry", byID{m.ID}); now != nil && !strings.Contains(essence(now.Value), essence(*e.copied)) {
		return e.doubtIfIgnored(ctx, m.frame, m.Was.String()+" did not take what was pasted")
	}
	return nil
}
