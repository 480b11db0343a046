package executor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// What it takes for a check to pass that would hold on a blank page.

// flicker is how long a thing must stay for a look to take it for shown: a
// page may hide a part of its first HTML as it starts.
const flicker = 100 * time.Millisecond

// judgeAbsence ends a check that would hold on a blank page. It must hold on a
// settled page that worked, and what it denies must not have come and gone.
func (c *checking) judgeAbsence(ctx context.Context, v verdict, settled, last bool) (done bool, err error) {
	if !v.held {
		if c.held = (calm{}); last {
			c.pointAt(ctx, v.near)
			return true, c.falseCheck(c.o, v)
		}
		switch {
		case c.sought == nil || c.examined || v.miss != nil:
		case c.firstSeen.IsZero():
			c.firstSeen = time.Now()
		case time.Since(c.firstSeen) > flicker:
			err = c.examine(ctx, v)
		}
		return false, err
	}
	waiting := c.unanswered()
	settled = c.held.settled(v.unrest) && settled // on a page that keeps moving, a moment's absence is none
	if !last && (!settled || v.blank || len(waiting) > 0) {
		return false, nil
	}
	if c.sought != nil {
		if found, err := c.scrollToDenied(ctx); found || err != nil {
			return true, cmp.Or(err, c.falseCheck(c.o, verdict{actual: "it shows further on, when that is scrolled to"}))
		}
	}
	if c.sought != nil || c.deniesAll() {
		r, err := c.recent(ctx, v.subject)
		if err != nil || r.Loading && len(c.seen) == 0 && !last {
			return false, err
		}
		if c.sought != nil {
			c.glimpses = append(c.sought.glimpsed(r), c.glimpses...)
		}
		if err := c.refuseFalseRemoval(r); err != nil {
			return true, err
		}
	}
	if len(c.glimpses) > 0 && !c.o.Waits && !c.wasChecked() {
		return true, c.falseCheck(c.o, verdict{
			actual: "it showed after the last action, and has gone since: " + quoteShort(cmp.Or(c.glimpses[0].Text, c.o.Target.String())),
			hint:   `if it is meant to show and then go, write "Wait until ... disappears" or "I no longer see ..."`,
		})
	}
	if c.doubt != nil && c.doubt.isMeantBy(c.o.Op, false) {
		c.doubt = nil
	}
	return true, c.vouchForAbsence(ctx, v, waiting)
}

// refuseFalseRemoval fails an absence that may be so only because something went wrong.
func (c *checking) refuseFalseRemoval(r recent) error {
	const hint = "check first for something that the page shows in answer"
	const orIgnore = "; if the request is beside the point, match it in `ignoreRequests`"
	switch refusal := c.events.refusedChange(); {
	case len(c.seen) > 0:
	case r.Loading:
		return fault.New(fault.BrokenPage, "the page shows only that it is loading, so an absence proves nothing").WithHint("if it is meant to, check that first")
	case r.Bare && c.events.refusedRead() != "":
		return fault.New(fault.BrokenPage, "the page has no content, and %s, so an absence proves nothing", c.events.refusedRead()).WithHint(hint + orIgnore)
	case r.Crashed && c.document().status < 400:
		return fault.New(fault.BrokenPage, "the page shows only an error, so an absence proves nothing").WithHint(hint)
	case !c.deniesAll() && !c.sought.wasIn(r.Before):
	case refusal != "" && !r.answersFailure():
		return fault.New(fault.BrokenPage, "it has gone from the page, but the server refused the change: %s", refusal).WithHint(hint + ", or reload" + orIgnore)
	case c.events.refusedSearch() != "" && !r.explainsFailure() && !c.errand.SignsInOrOut():
		return fault.New(fault.BrokenPage, "it has gone from the page, but the server refused the search: %s", c.events.refusedSearch()).WithHint(hint + orIgnore)
	case r.OnlyError:
		return fault.New(fault.BrokenPage, "it has gone with the rest of the page, which shows only an error").WithHint(hint)
	}
	return nil
}

// deniesAll reports whether the check says that a table or a list has nothing in it.
func (c *checking) deniesAll() bool {
	isEmpty := c.o.Kind == plan.CheckState && c.o.Name == "empty" && !c.o.Not && (c.o.Target.Role == "table" || c.o.Target.Role == "list")
	return isEmpty || c.o.Kind == plan.CheckCount && c.o.Match == plan.Equals && c.o.Value == "0" && isOfData(c.o.Target)
}

// wasChecked reports whether the test has checked, since the last action, that what is sought was there.
func (c *checking) wasChecked() bool {
	return slices.ContainsFunc(c.seen, func(earlier *operation) bool {
		sameElement := c.o.Kind != plan.CheckText && earlier.Target != nil && earlier.Target.String() == c.o.Target.String()
		if c.o.Kind == plan.CheckError && earlier.Kind == plan.CheckError {
			return true
		}
		words := earlier.Value
		if s := soughtBy(earlier); s != nil {
			words = s.text.Value
		}
		wholeElement := c.sought.text.Value == "" && words != "" && textmatch.Mentions(c.glimpses[0].Text, words)
		return sameElement || wholeElement || c.sought.wasIn(words)
	})
}

// vouchForAbsence refuses an absence on a page that shows nothing for a
// reason of its own.
func (c *checking) vouchForAbsence(ctx context.Context, v verdict, waiting []request) error {
	if err := cmp.Or(c.broken(), c.refuseErrorPage(ctx), c.refuseSignInPage(ctx)); err != nil {
		return err
	}
	if len(waiting) > 0 {
		return c.noAnswer(&waiting[0])
	}
	watchedItGo := c.o.Waits && len(c.glimpses) > 0
	if !watchedItGo && !c.isOfElementFound() {
		if err := c.refuseBreakage(ctx); err != nil {
			return err
		}
	}
	switch {
	case v.unrest.Parsing:
		return fault.New(fault.CheckFailed, "the page is still loading, so an absence proves nothing")
	case v.blank:
		return fault.New(fault.CheckFailed, "the page is blank, or its table has not loaded, so an absence proves nothing")
	}
	return c.vouchInOpenedTab(ctx)
}

// isOfElementFound reports whether the check only denies a property of a control that is there.
func (c *checking) isOfElementFound() bool {
	switch c.o.Kind {
	case plan.CheckValue, plan.CheckAttribute, plan.CheckStyle:
		return true
	case plan.CheckState:
		return c.o.Name != "empty" || c.o.Not || c.o.target.found.Typeable
	default:
		return false
	}
}

// vouchInOpenedTab holds an absence on the whole page against a tab of the app's that the last action opened.
func (c *checking) vouchInOpenedTab(ctx context.Context) error {
	tab := c.events.openedTab(c.page)
	if tab == nil || c.o.Target != nil || c.o.Kind.Is(plan.OffPage) && c.o.Kind != plan.CheckURL {
		return nil
	}
	defer func(page playwright.Page, last element) { c.page, c.last = page, last }(c.page, c.last)
	c.page = tab
	v, err := c.evaluate(ctx, c.o, false)
	switch d := c.doubted(); {
	case tab.IsClosed():
		return nil
	case d != nil:
		return d.fault
	case err == nil && !v.held:
		return c.falseCheck(c.o, verdict{actual: "in the tab that the last action opened: " + v.actual, hint: "if that tab is not meant, say where to look"})
	}
	return cmp.Or(err, c.refuseErrorPage(ctx))
}
