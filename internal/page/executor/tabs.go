package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

func init() {
	defineAction(toPoint, (*Executor).openTab, plan.OpenTab)
	defineAction(toPoint, (*Executor).switchTab, plan.SwitchTab)
	defineAction(toPoint, (*Executor).closeTab, plan.CloseTab)
}

func (e *Executor) enter(page playwright.Page) {
	if page != e.page {
		e.left, e.page, e.lastAction = append(e.left, e.page), page, plan.SwitchTab
		e.events.forgetOpenedTab()
	}
}

func (e *Executor) openTab(ctx context.Context, o *operation) error {
	page, err := await(ctx, e, e.page.Context().NewPage)
	if err != nil {
		return err
	}
	if e.enter(page); o.Value == "" {
		return nil
	}
	return e.navigate(ctx, o)
}

func (e *Executor) closeTab(ctx context.Context, o *operation) error {
	others := slices.DeleteFunc(slices.Clone(e.page.Context().Pages()), func(p playwright.Page) bool { return p == e.Page() })
	if len(others) == 0 {
		return fault.New(fault.Invalid, "the only tab cannot be closed")
	}
	e.left = append(others, e.left...)
	return e.onPage(ctx, o, func(page playwright.Page) error { return page.Close() })
}

func (e *Executor) switchTab(ctx context.Context, o *operation) error {
	return e.poll().until(ctx, func(last bool) (bool, error) {
		tabs, err := e.Tabs(ctx)
		if err != nil {
			return false, err
		}
		if page := e.pickTab(o, tabs, last); page != nil {
			e.enter(page)
			return true, e.call(ctx, func() error {
				return errors.Join(page.BringToFront(), page.WaitForLoadState(playwright.PageWaitForLoadStateOptions{State: playwright.LoadStateDomcontentloaded, Timeout: new(0.0)}))
			})
		}
		if !last {
			return false, nil
		}
		f := fault.New(fault.TargetLost, "there is no one tab to %s", o.Op)
		if o.Name == "new" && len(tabs) > 1 {
			f.Message, f.Hint = "the last click opened no new tab", "to go back to one that is open, write `Switch to the last tab`"
		}
		for _, tab := range tabs {
			f.Candidates = append(f.Candidates, tab.String())
		}
		return true, f
	})
}

func (e *Executor) pickTab(o *operation, tabs []Tab, last bool) playwright.Page {
	number, _ := strconv.Atoi(o.Name)
	newest := tabs[len(tabs)-1].page
	switch {
	case o.Name == "first":
		number = 1
	case o.Name == "new" || o.Name == "last":
		// The tab that the last action opens may not be there yet.
		isNew := newest != e.Page() && !slices.Contains(e.left, newest)
		if len(tabs) > 1 && (isNew || o.Name == "last" || last && (e.lastAction != plan.Click || e.events.hasLoadedAnew(newest))) {
			return newest
		}
	case o.Name == "previous":
		for _, page := range slices.Backward(e.left) {
			if !page.IsClosed() && page != e.Page() {
				return page
			}
		}
		if len(tabs) == 1 { // the popup closed itself
			return newest
		}
	case o.Value != "":
		tabs = slices.DeleteFunc(slices.Clone(tabs), func(tab Tab) bool {
			atURL, _ := textmatch.CompareURL(tab.URL, plan.Contains, o.Value)
			return !atURL && !textmatch.Mentions(tab.Title, o.Value)
		})
		if len(tabs) == 1 {
			return tabs[0].page
		}
	}
	if number >= 1 && number <= len(tabs) {
		return tabs[number-1].page
	}
	return nil
}

// A Tab is an open page.
type Tab struct {
	Title, URL string
	Current    bool
	page       playwright.Page
}

func (t Tab) String() string { return fmt.Sprintf("%q at %s", t.Title, t.URL) }

// Tabs lists the open tabs, oldest first. There is always one, or an error.
func (e *Executor) Tabs(ctx context.Context) ([]Tab, error) {
	var tabs []Tab
	for _, page := range e.page.Context().Pages() {
		title, err := await(ctx, e, page.Title)
		if err != nil && !page.IsClosed() {
			return nil, err
		}
		if err == nil {
			tabs = append(tabs, Tab{Title: title, URL: page.URL(), Current: page == e.Page(), page: page})
		}
	}
	if len(tabs) == 0 {
		return nil, playwright.ErrTargetClosed
	}
	return tabs, nil
}

// openedTab returns the tab of the app's that the last action opened, unless that is the current one.
func (v *events) openedTab(current playwright.Page) playwright.Page {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.tab == nil || v.tab == current || !v.isApp(v.tab.URL(), current) {
		return nil
	}
	return v.tab
}

// hasArrived reports whether a tab has opened since the last action, or a download has begun in its place.
func (v *events) hasArrived() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.arrived
}

func (v *events) forgetOpenedTab() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.tab = nil
}

// hasLoadedAnew reports whether page has got another document since the last action.
func (v *events) hasLoadedAnew(page playwright.Page) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	d := v.documents[page.MainFrame()]
	return d != nil && d.at.After(v.acted)
}
