package executor

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// When a sign-in page is a sign that the last action was not carried out.

var (
	namesSignIn = regexp.MustCompile(`(?i)(sign|log)[-_]?(in|on)\b`)
	signInPath  = regexp.MustCompile(`(?i)^[^?]*/(sign|log)[-_]?(in|on)(\.\w+)?/?(\?|#|$)`)
)

// refuseSignInPage fails an absence if the test has been sent to sign in, and did not get what it asked for.
func (c *checking) refuseSignInPage(ctx context.Context) error {
	asked := c.detour()
	if asked == "" || len(c.seen) > 0 {
		return nil
	}
	q := struct {
		IsAtSignIn bool `json:"isAtSignIn"`
	}{signInPath.MatchString(c.page.URL()) && !signInPath.MatchString(c.actedAt)}
	if signsIn, err := ask[bool](ctx, c.Executor, c.page.MainFrame(), "asksToSignIn", q); err != nil || !signsIn {
		return err
	}
	return fault.New(fault.BrokenPage, "%s led to a sign-in page, so an absence proves nothing", asked).
		WithHint("sign in first; if the test means to be sent there, first check something that the page shows")
}

// detour names what the last action was to do, if a sign-in page cannot be its right end.
func (c *checking) detour() string {
	arrived, _ := textmatch.CompareURL(c.page.URL(), plan.Equals, c.destination)
	if c.destination != "" && !arrived && !namesSignIn.MatchString(c.destination) {
		return c.destination
	}
	d, refusal := c.document(), c.events.refusedChange()
	if c.isNewPage() {
		refusal = d.after
	}
	from, _, _ := strings.Cut(c.actedAt, "?")
	to, _, _ := strings.Cut(c.page.URL(), "?")
	moved := c.isNewPage() || from != to && !signInPath.MatchString(from)
	if refusal != "" {
		refusal = "a change that the server refused (" + refusal + ")"
	}
	switch {
	case c.errand.KeepsLogin() && (moved || refusal != ""):
		return cmp.Or(refusal, "the change")
	case !moved || c.errand.SignsInOrOut():
	case refusal != "":
		return refusal
	case c.isNewPage() && !slices.Contains([]plan.Kind{plan.Navigate, plan.Reload, plan.Back, plan.Forward}, c.lastAction): // those may try a locked door
		return d.turnedAway()
	}
	return ""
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

// turnedAway returns the request that was redirected to d, if d's query offers to go back to it.
// The start page does not count, since signing out leads there.
func (d document) turnedAway() string {
	first := d.request
	for first.RedirectedFrom() != nil {
		first = first.RedirectedFrom()
	}
	here, err := url.Parse(d.request.URL())
	asked, _, _ := strings.Cut(first.URL(), "?")
	if err != nil || first == d.request {
		return ""
	}
	for _, values := range here.Query() {
		back, err := here.Parse(values[0])
		if err == nil && back.Path != "/" && back.Path != here.Path && back.Scheme+"://"+back.Host+back.EscapedPath() == asked {
			return first.Method() + " " + asked
		}
	}
	return ""
}
