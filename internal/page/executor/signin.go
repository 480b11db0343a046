package executor

import (
	"context"
	"net/url"
	"regexp"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// When a sign-in page is a sign that the last action was not carried out.

var signInPath = regexp.MustCompile(`(?i)(sign|log)[-_]?(in|on)\b`)

// detour names what the last action was to do, if a sign-in page cannot be its right end.
func (c *checking) detour() string {
	arrived, _ := textmatch.CompareURL(c.page.URL(), plan.Equals, c.destination)
	switch d := c.document(); {
	case c.destination != "" && !arrived && !signInPath.MatchString(c.destination):
		return c.destination
	case !c.isNewPage():
	case d.after != "":
		return "a change that the server refused (" + d.after + ")"
	case c.errand.KeepsLogin():
		return "the change"
	default:
		return d.turnedAway()
	}
	return ""
}

// refuseSignInPage fails an absence if the test has been sent to sign in, and did not get what it asked for.
func (c *checking) refuseSignInPage(ctx context.Context) error {
	asked := c.detour()
	if asked == "" || len(c.seen) > 0 {
		return nil
	}
	if signsIn, err := ask[bool](ctx, c.Executor, c.page.MainFrame(), "asksToSignIn", none{}); err != nil || !signsIn {
		return err
	}
	return fault.New(fault.BrokenPage, "%s led to a sign-in page, so an absence proves nothing", asked).
		WithHint("sign in first; if the test means to be sent there, first check something that the page shows")
}

// errandAfter returns what the test is about once o has followed e.
func errandAfter(e lexicon.Errand, o *operation) lexicon.Errand {
	switch {
	case o.Kind == plan.Reload:
		return e
	case o.Target == nil:
	case o.Kind == plan.Click:
		return e.Clicked(o.Target.Name)
	case o.Kind == plan.Fill || o.Kind == plan.Type || o.Kind == plan.Select || o.Kind == plan.Tick:
		return e.Filled(o.Target.Name)
	}
	return lexicon.Errand{}
}

// turnedAway returns the change that was redirected to d, if d's query offers to go back to it.
func (d document) turnedAway() string {
	if d.request == nil {
		return ""
	}
	here, err := url.Parse(d.request.URL())
	for r := d.request.RedirectedFrom(); r != nil && err == nil; r = r.RedirectedFrom() {
		for _, values := range here.Query() {
			if back, err := here.Parse(values[0]); err == nil && r.Method() != "GET" && back.String() == r.URL() && back.Path != here.Path {
				return r.Method() + " " + r.URL()
			}
		}
	}
	return ""
}
