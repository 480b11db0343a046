package live

import (
	"context"
	"net/url"
	"slices"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// mostOffers is how many checks are offered after an action.
const mostOffers = 4

// A baseline is what a page showed when checks were last offered.
type baseline struct {
	path  string
	texts []string
}

// offers returns checks of what has changed since it was last called: what has
// appeared, the address, and what has gone.
func (r *recorder) offers(ctx context.Context) (offers []string) {
	page := r.session.page()
	if page.Executor.Dialog() != nil || page.Executor.Page().IsClosed() {
		return nil
	}
	texts, err := page.Showing(ctx)
	address, badURL := url.Parse(page.Executor.Page().URL())
	if err != nil || badURL != nil {
		return nil
	}
	offer := func(op plan.Op, room int) {
		op.Value = page.Written(op.Value)
		if step := inspect.Sentence(op); step != "" && len(offers) < room && page.Secrets.Text(step) == step {
			offers = append(offers, step)
		}
	}
	was := r.baseline
	if r.baseline = (baseline{address.Path, texts}); r.alert != "" {
		offer(plan.Op{Kind: plan.CheckText, Target: &plan.Target{Role: "alert"}, Match: plan.Shows, Value: r.alert}, mostOffers)
		r.alert = ""
	}
	for _, text := range texts {
		if len(offers) < mostOffers && !slices.Contains(was.texts, text) {
			offer(plan.Op{Kind: plan.CheckText, Match: plan.Shows, Value: text}, mostOffers-1)
		}
	}
	if address.Path != was.path {
		offer(plan.Op{Kind: plan.CheckURL, Value: address.Path}, mostOffers)
		return offers
	}
	for _, text := range was.texts {
		if len(offers) < mostOffers && !slices.Contains(texts, text) {
			offer(plan.Op{Kind: plan.CheckText, Not: true, Match: plan.Shows, Value: text, Waits: true}, mostOffers)
		}
	}
	return offers
}
