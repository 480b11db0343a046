package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// enter adds the step that leads to the tab in which the person now acts.
func (r *recorder) enter(ctx context.Context, tab playwright.Page) {
	s := r.session
	isNew := !r.visited[tab]
	if tab == r.tab || !isNew && tab == s.test.Executor().Page() { // a popup that closes itself leads back
		r.tab = tab
		return
	}
	r.tab, r.visited[tab] = tab, true
	tabs := tab.Context().Pages()
	text := fmt.Sprintf("Switch to tab %d", slices.Index(tabs, tab)+1)
	if isNew && (tab.IsClosed() || tab == tabs[len(tabs)-1]) {
		text = "Switch to the new tab"
	}
	switched := inspect.Event{Op: plan.Op{Kind: plan.SwitchTab}}
	switch {
	case isNew: // the person has been there, though a popup may close before the Session can follow
		if !tab.IsClosed() {
			_ = r.try(ctx, text)
		}
		r.add(text, switched)
	case !tab.IsClosed():
		r.perform(ctx, text, switched)
	}
}

// closed records that the person closed the tab that they were in, unless it was the last.
func (r *recorder) closed(ctx context.Context, e inspect.Event) {
	if now := r.session.test.Executor().Page(); e.Tab == r.tab && !now.IsClosed() {
		r.keep(ctx, e)
		r.tab = now
	}
}

// arrivedInNewTab records a tab that the person opened with the browser's own
// controls. One that the page opened needs no step until they act in it.
func (r *recorder) arrivedInNewTab(ctx context.Context, e inspect.Event) {
	last, _ := r.last()
	if opener, _ := e.Tab.Opener(); opener != nil || last.Op.Kind == plan.Click && len(last.Op.Values) > 0 {
		return
	}
	s := r.session
	r.enter(ctx, e.Tab)
	if last, _ := r.last(); last.Op.Kind == plan.SwitchTab {
		r.recent, s.kept, r.unshown = r.recent[:len(r.recent)-1], s.kept[:len(s.kept)-1], r.unshown-1
	}
	e.Op.Kind = plan.OpenTab
	r.keep(ctx, e)
}

// relative returns an address as a path, if it lies on the test's own site.
func (s *Session) relative(address string) string {
	base, _, _ := s.settings.BaseURL(s.subject.spec.URL)
	if origin := literal.Origin(base); origin != "" && strings.HasPrefix(address, origin+"/") && !strings.HasPrefix(address, origin+"//") {
		return strings.TrimPrefix(address, origin)
	}
	return address
}
