package survey

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/lexicon"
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
	current := t.executor.Page()
	return within(ctx, func() (*Page, error) {
		value, err := current.Evaluate("(commands) => {"+inventoryScript+"\nreturn JSON.stringify(inventory(commands)); }", lexicon.CommandMarkup)
		if err != nil {
			return nil, err
		}
		var page Page
		return &page, json.Unmarshal(fmt.Append(nil, value), &page)
	})
}

// within returns what call does, unless ctx ends first, as it may when a page hangs.
func within[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
