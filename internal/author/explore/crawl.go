package explore

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// A Page stands for all the pages of its template.
type Page struct {
	*survey.Page
	LoggedIn bool `json:"loggedIn,omitempty"`

	depth    int
	from     *Page       // nil if the crawl started here
	link     survey.Link // that led here
	problems []results.Problem
}

// maxRedirects bounds how far a link's redirects are looked into.
const maxRedirects = 10

// A crawl is one breadth-first walk, as a visitor or logged in.
type crawl struct {
	*explorer
	tab      *survey.Tab
	loggedIn bool
	queue    []*Page         // with no inventory yet
	queued   map[string]bool // by placeKey, and by family and name
	families map[string]family
}

// startCrawl returns a crawl that has starts in its queue.
func (x *explorer) startCrawl(loggedIn bool, starts ...string) *crawl {
	c := &crawl{explorer: x, loggedIn: loggedIn, queued: map[string]bool{}, families: map[string]family{}}
	for _, start := range starts {
		if !c.queued[placeKey(start)] {
			c.queued[placeKey(start)] = true
			c.queue = append(c.queue, &Page{link: survey.Link{URL: start}})
		}
	}
	return c
}

// advance captures pages until the Result has limit of them. It may be called again with a higher one.
func (c *crawl) advance(ctx context.Context, limit int) (err error) {
	if len(c.queue) == 0 || len(c.result.Pages) >= limit {
		return nil
	}
	if c.tab, err = c.open(ctx, c.loggedIn); err != nil {
		return err
	}
	defer func() { c.tab.Close() }()
	// Links that give no new page count too, so that the crawl ends.
	for tries := 3 * limit; len(c.queue) > 0 && len(c.result.Pages) < limit && tries > 0; {
		next := c.queue[0]
		c.queue = c.queue[1:]
		if why := c.passOver(next); why != "" {
			c.leave(next.link, why)
			continue
		}
		tries--
		if err := c.visit(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

// passOver returns why a page of the queue is not to be opened after all, or "".
func (c *crawl) passOver(p *Page) Reason {
	if p.from == nil {
		return ""
	}
	isAlike := c.folders[folderOf(p.link.URL)] || c.families[familyOf(p.link)].isSpent()
	if isAlike && !loginWords.MatchString(p.link.Name) {
		return LeftAlike
	}
	address := p.link.URL
	for range maxRedirects {
		if address = c.tab.Redirect(address); address == "" {
			break
		}
		if why := c.barred(survey.Link{URL: address}); why != "" {
			return why
		}
	}
	return ""
}

// visit captures p. Its error ends the crawl.
func (c *crawl) visit(ctx context.Context, p *Page) error {
	steps := c.goTo(p.link.URL)
	if len(steps) == 0 {
		return nil
	}
	before := c.tab.URL()
	c.opened[c.addressOf(p.link)] = true
	err := c.tab.Do(ctx, steps[0].Text)
	if err == nil {
		p.Page, err = c.tab.Look(ctx)
	}
	p.LoggedIn, p.problems = c.loggedIn, c.tab.Problems()
	first := len(c.result.Pages) == 0
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case first && fault.Is(err, fault.Forbidden):
		return usagef("%s cannot be explored: %v", p.link.URL, err)
	case err != nil && first:
		return err
	case first && p.Status >= http.StatusBadRequest && p.LoginForm() == nil:
		return fmt.Errorf("%s answers with status %d", p.URL, p.Status)
	case first && !c.isOwn(p.URL):
		return usagef("%s leads to %s, which is another site: explore that address, or log in with --use or --state", p.link.URL, p.URL)
	case err != nil:
		if !fault.Is(err, fault.Forbidden) {
			c.broken(ctx, p, err.Error()+".")
		}
		// The page may hang, and its tab with it.
		tab, err := c.open(ctx, c.loggedIn)
		if err == nil {
			c.tab.Close()
			c.tab = tab
		}
		return err
	case p.Status == http.StatusUnauthorized || p.Status == http.StatusForbidden:
		c.unreachable = append(c.unreachable, p.link.URL)
		if p.LoginForm() == nil {
			return nil
		}
	case p.Status >= http.StatusBadRequest:
		c.broken(ctx, p, fmt.Sprintf("It answers with status %d.", p.Status))
		return nil
	case !p.HTML || !c.isOwn(p.URL) || p.URL == before && p.from != nil: // a file, or another site
		return nil
	}
	if c.isKnown(p) {
		if p.from == nil {
			c.follow(p)
		}
		return nil
	}
	p.Tree = c.tab.Tree(ctx)
	c.result.Pages = append(c.result.Pages, p)
	c.emit(Event{Page: p.URL})
	if i := slices.IndexFunc(p.problems, isSerious); i >= 0 && !c.reported[p.problems[i].Message] {
		c.reported[p.problems[i].Message] = true
		c.report(Finding{
			Title: pathOf(p.URL) + " loads with an error", Detail: p.problems[i].Message, URL: p.URL,
			Steps: []string{steps[0].Text}, Problems: p.problems, Screenshot: c.tab.Screenshot(ctx),
		})
	}
	c.follow(p)
	return nil
}

// isSerious reports whether p is an uncaught error or a server's failure.
func isSerious(p results.Problem) bool {
	return p.Kind == testconfig.PageErrors || p.Status >= http.StatusInternalServerError
}

func (c *crawl) broken(ctx context.Context, p *Page, detail string) {
	if slices.Contains(c.unreachable, p.link.URL) {
		return
	}
	c.unreachable = append(c.unreachable, p.link.URL)
	f := Finding{Title: route(p.link.URL) + " does not open", Detail: detail, URL: p.link.URL, Problems: p.problems, Screenshot: c.tab.Screenshot(ctx)}
	if p.from != nil {
		f.Detail += fmt.Sprintf(" The link %q on %s leads there.", p.link.Name, pathOf(p.from.URL))
	}
	c.report(f)
}

// isKnown reports whether a page of p's template has been captured, and learns from the answer.
func (c *crawl) isKnown(p *Page) bool {
	i := slices.IndexFunc(c.result.Pages, p.repeats)
	f := c.families[familyOf(p.link)]
	f.known, f.new = f.known+rank(i >= 0), f.new+rank(i < 0)
	c.families[familyOf(p.link)] = f
	if i < 0 {
		return false
	}
	if like := c.result.Pages[i].URL; shape(like) != shape(p.URL) && folderOf(like) != "" && folderOf(like) == folderOf(p.URL) {
		c.folders[folderOf(like)] = true
	}
	return true
}

// follow queues the links of p that may lead to new templates, those that show first.
func (c *crawl) follow(p *Page) {
	links := slices.Clone(p.Links)
	slices.SortStableFunc(links, func(a, b survey.Link) int { return rank(b.Visible) - rank(a.Visible) })
	for _, link := range links {
		if why := c.admit(p, link); why != "" {
			c.leave(link, why)
			continue
		}
		at := len(c.queue)
		if loginWords.MatchString(link.Name) { // the rest of the app lies behind it
			at = 0
		}
		c.queue = slices.Insert(c.queue, at, &Page{depth: p.depth + 1, from: p, link: link})
	}
}

// admit marks a link of p as queued, or returns why it is left.
func (c *crawl) admit(p *Page, link survey.Link) Reason {
	key := placeKey(link.URL)
	// Each page may have a link of this name about itself, as in "History".
	namesake := familyOf(link) + " " + link.Name
	isCaptured := slices.ContainsFunc(c.result.Pages, func(known *Page) bool { return placeKey(known.URL) == key })
	// An icon may lead where a link with a name does.
	isCommandsTwin := slices.ContainsFunc(p.Links, func(other survey.Link) bool {
		return other.URL == link.URL && c.barred(other) != ""
	})
	switch why := c.barred(link); {
	case why != "":
		return why
	case isCommandsTwin:
		return LeftCommand
	case link.Download || fileName.MatchString(pathOf(link.URL)):
		return LeftFile
	case c.queued[key] || isCaptured || link.Name != "" && c.queued[namesake]:
		return LeftAlike
	case p.depth >= c.options.Depth:
		return LeftTooDeep
	}
	c.queued[key], c.queued[namesake] = true, true
	if isOneOfMany(p.Links, link) {
		if c.lists[folderOf(link.URL)] {
			return LeftAlike
		}
		c.lists[folderOf(link.URL)] = true
	}
	return ""
}

func rank(first bool) int {
	if first {
		return 1
	}
	return 0
}
