package executor

import (
	"context"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// The checks of what the browser knows about a tab.

func init() {
	defineCheck(plan.CheckURL, execution{page: (*Executor).judgeURL, vacuous: vacuousURL})
	defineCheck(plan.CheckTitle, execution{page: (*Executor).judgeTitle})
	defineCheck(plan.CheckStatus, execution{page: (*Executor).judgeStatus, vacuous: vacuousNumber(100)})
	defineCheck(plan.CheckTabs, execution{page: (*Executor).judgeTabs, vacuous: vacuousNumber(1)})
	defineCheck(plan.CheckDownload, execution{page: (*Executor).readDownload})
}

func (e *Executor) judgeURL(_ context.Context, o *operation, _ *sighting) (verdict, error) {
	address := e.page.URL()
	fits := textmatch.CompareURL
	if o.Not {
		fits = textmatch.RefutesURL
	}
	held, err := fits(address, o.Match, o.Value)
	if held && !o.Not && o.Match == plan.Equals && strings.HasPrefix(o.Value, "/") && e.hasLeftApp() {
		return verdict{actual: address, hint: "a path alone is one of the app's: write the whole address, or add its origin to `origins`"}, err
	}
	return verdict{held: held != o.Not, actual: address, seen: []string{address}}, err
}

// hasLeftApp reports whether the page is on a site that is neither the app's nor one that the test has gone to by its address.
func (e *Executor) hasLeftApp() bool {
	homes := slices.Concat([]string{e.opts.BaseURL}, e.opts.Origins, e.visited)
	return e.opts.BaseURL != "" && !slices.ContainsFunc(homes, func(home string) bool { return siteOf(home) == siteOf(e.page.URL()) })
}

func (e *Executor) judgeTitle(ctx context.Context, o *operation, _ *sighting) (verdict, error) {
	title, err := await(ctx, e, e.page.Title)
	if err != nil {
		return verdict{}, err
	}
	return compare(o, []string{title})
}

func (e *Executor) judgeStatus(_ context.Context, o *operation, _ *sighting) (verdict, error) {
	status := e.document().status
	if status == 0 {
		return verdict{actual: "a page that no server sent"}, nil
	}
	if status < 400 && !e.isNewPage() && e.events.wasRefused() {
		return verdict{actual: "the last action loaded no page, and one of its requests failed", hint: "this step is about the page; to check a request, name it"}, nil
	}
	return compareCount(o, status), nil
}

func (e *Executor) judgeTabs(_ context.Context, o *operation, _ *sighting) (verdict, error) {
	return compareCount(o, len(e.page.Context().Pages())), nil
}
