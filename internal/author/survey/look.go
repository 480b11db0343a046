package survey

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
)

//go:embed js/inventory.js
var inventoryScript string

// glance is how long most pages take to settle.
const glance = time.Second

// Look returns the page's inventory once it has settled. A page that never
// does is taken as it is after the wait. Once such a wait has changed nothing,
// as with a connection that stays open, the Tab's later pages get only a glance.
func (t *Tab) Look(ctx context.Context) (page *Page, err error) {
	ctx, cancel := t.bounded(ctx)
	defer cancel()
	for tries := 3; tries > 0; tries-- { // a script may be taking the page elsewhere, or still building it
		if page, err = t.look(ctx); err == nil && (tries == 1 || len(page.Forms)+len(page.Buttons)+len(page.Links) > 0) {
			t.seen = page.URL
			secret.Scrub(t.secrets, page)
			return page, nil
		}
	}
	return nil, err
}

func (t *Tab) look(ctx context.Context) (*Page, error) {
	brief, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	if _, err := t.executor.Do(brief, plan.Op{Kind: plan.Settle}); err == nil {
		return t.inventory(ctx)
	} else if brief.Err() == nil {
		return nil, err
	}
	early, err := t.inventory(ctx)
	if err == nil && t.restless && early.URL != t.seen && len(early.Lines) > 0 {
		return early, nil
	}
	start := time.Now()
	if _, err := t.executor.Do(ctx, plan.Op{Kind: plan.Settle}); err != nil {
		return nil, err
	}
	page, lateErr := t.inventory(ctx)
	if lateErr == nil {
		t.restless = err == nil && time.Since(start) > 2*glance && page.URL == early.URL && slices.Equal(early.Lines, page.Lines)
	}
	return page, lateErr
}

func (t *Tab) inventory(ctx context.Context) (*Page, error) {
	var page Page
	done, current := make(chan error, 1), t.executor.Page()
	go func() {
		value, err := current.Evaluate("() => {" + inventoryScript + "\nreturn JSON.stringify(inventory()); }")
		if err == nil {
			err = json.Unmarshal(fmt.Append(nil, value), &page)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return &page, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
