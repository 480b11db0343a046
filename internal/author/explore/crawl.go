package explore

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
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

var (
	idSegment = regexp.MustCompile(`^(\d+|\d+-.*|.*-\d+|[\da-fA-F-]{12,})$`)
	fileName  = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tgz|tar|bundle|csv|xlsx?|docx?|txt|json|xml|rss|atom|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|exe|dmg|js|css)$`)
	logout    = regexp.MustCompile(`(?i)(log|sign)[ _-]?(out|off)`)
)

// shape returns an address's path with its ids blanked out.
func shape(address string) string {
	segments := strings.Split(strings.TrimSuffix(pathOf(address), "/"), "/")
	for i, segment := range segments {
		if idSegment.MatchString(segment) {
			segments[i] = "*"
		}
	}
	return strings.Join(segments, "/")
}

// template is shape, and the names in the query. Those that pick a page keep their values.
func template(address string) string {
	var names []string
	if u, err := url.Parse(address); err == nil {
		for name, values := range u.Query() {
			if slices.Contains([]string{"page", "route", "view", "action", "p", "r"}, name) && !idSegment.MatchString(values[0]) {
				names = append(names, name+"="+values[0])
			}
		}
	}
	slices.Sort(names)
	return shape(address) + "?" + strings.Join(names, "&")
}

// A crawl is one breadth-first walk, as a visitor or logged in.
type crawl struct {
	*explorer
	tab      *survey.Tab
	loggedIn bool
	queue    []*Page // with no inventory yet
	queued   map[string]bool
}

// crawl adds the pages that starts lead to, until there are limit pages.
func (x *explorer) crawl(ctx context.Context, loggedIn bool, limit int, starts ...string) error {
	c := &crawl{explorer: x, loggedIn: loggedIn, queued: map[string]bool{}}
	var err error
	if c.tab, err = x.open(ctx, loggedIn); err != nil {
		return err
	}
	defer func() { c.tab.Close() }()
	for _, start := range starts {
		if !c.queued[template(start)] {
			c.queued[template(start)] = true
			c.queue = append(c.queue, &Page{link: survey.Link{URL: start}})
		}
	}
	// Links that give no new page count too, so that the crawl ends.
	for tries := 3 * limit; len(c.queue) > 0; c.queue, tries = c.queue[1:], tries-1 {
		if len(x.result.Pages) >= limit || tries == 0 {
			x.cutShort = true
			break
		}
		if next := c.queue[0]; next.from == nil || !c.folders[path.Dir(shape(next.link.URL))] {
			if err := c.visit(ctx, next); err != nil {
				return err
			}
		}
	}
	return nil
}

// visit captures p. Its error ends the crawl.
func (c *crawl) visit(ctx context.Context, p *Page) error {
	steps := c.goTo(p.link.URL)
	if len(steps) == 0 {
		return nil
	}
	before := c.tab.URL()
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

// isKnown reports whether a page of p's template has been captured.
func (c *crawl) isKnown(p *Page) bool {
	folder := path.Dir(shape(p.URL))
	for _, other := range c.result.Pages {
		switch {
		case template(other.URL) == template(p.URL):
			// A login may turn a page into another one, as it does many home pages.
			if other.LoggedIn == p.LoggedIn || other.Title == p.Title && (other.LoginForm() == nil) == (p.LoginForm() == nil) {
				return true
			}
		case len(strings.Trim(folder, "/#!.")) > 0 && path.Dir(shape(other.URL)) == folder && (p.link.List != "" || other.Title == p.Title && heading(other.Page, nil) == heading(p.Page, nil)) && other.Resembles(p.Page):
			c.folders[folder] = true
			return true
		}
	}
	return false
}

// follow queues the links of p that lead to new templates, those that show first.
func (c *crawl) follow(p *Page) {
	if p.depth >= c.options.Depth {
		return
	}
	links := slices.Clone(p.Links)
	slices.SortStableFunc(links, func(a, b survey.Link) int { return rank(b.Visible) - rank(a.Visible) })
	for _, link := range links {
		key := template(link.URL)
		if !c.mayFollow(link) || link.Download || fileName.MatchString(pathOf(link.URL)) || c.queued[key] {
			continue
		}
		c.queued[key] = true
		if c.loggedIn && slices.ContainsFunc(c.result.Pages, func(known *Page) bool { return template(known.URL) == key }) {
			continue
		}
		if isOneOfMany(links, link) {
			list := path.Dir(shape(link.URL)) + "/*"
			if c.lists[list] {
				continue
			}
			c.lists[list] = true
		}
		at := len(c.queue)
		if loginWords.MatchString(link.Name) { // the rest of the app lies behind it
			at = 1
		}
		c.queue = slices.Insert(c.queue, at, &Page{depth: p.depth + 1, from: p, link: link})
	}
}

// isOneOfMany reports whether link is one of a list's links to like pages,
// such as /plants/fern beside /plants/aloe. A menu of /about and /help is none.
func isOneOfMany(links []survey.Link, link survey.Link) bool {
	folder := path.Dir(shape(link.URL))
	return link.List != "" && len(strings.Trim(folder, "/#!.")) > 0 && slices.ContainsFunc(links, func(other survey.Link) bool {
		return other.List == link.List && shape(other.URL) != shape(link.URL) && path.Dir(shape(other.URL)) == folder
	})
}

// mayFollow reports whether link stays in the app and is safe to open. Even
// when destructive ones are allowed, the crawl keeps its login.
func (x *explorer) mayFollow(link survey.Link) bool {
	if !x.isOwn(link.URL) || logout.MatchString(link.Name+" "+route(link.URL)) {
		return false
	}
	return x.options.AllowDestructive || !link.Acts && !lexicon.Risky(link.Name, route(link.URL))
}

func rank(first bool) int {
	if first {
		return 1
	}
	return 0
}
