package dashboard

import (
	"errors"
	"net/http"
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/heallog"
	"github.com/openqa-go/openqa/internal/run/recording"
)

func showInsights(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	window, err := countParameter(r, "runs", history.DefaultWindow)
	if err != nil {
		return err
	}
	insights, err := fromHistory(r.Context(), s, func(db *history.DB) (history.Insights, error) { return db.Insights(r.Context(), window) })
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, insights)
}

func listHeals(w http.ResponseWriter, _ *http.Request, s *settings.Settings) error {
	attempts, err := heallog.List(s)
	if err != nil {
		return err
	}
	heals := heallog.Standing(s, attempts)
	slices.Reverse(heals)
	return reply(w, http.StatusOK, struct {
		Heals []results.Heal `json:"heals"`
		InUse int            `json:"inUse"`
	}{slimHeals(heals), recording.Open(s).CountHealed()})
}

// reviewHeal returns the handler that does one thing to a heal, and then lists them all.
func reviewHeal(do func(*settings.Settings, results.Heal) error) projectHandler {
	return func(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
		attempts, err := heallog.List(s)
		if err != nil {
			return err
		}
		heal, err := heallog.Find(attempts, r.PathValue("id"))
		if err != nil {
			return withStatus(http.StatusNotFound, err)
		}
		if err := do(s, heal); err != nil && !errors.Is(err, heallog.ErrNoChange) {
			return withStatus(http.StatusConflict, err)
		}
		return listHeals(w, r, s)
	}
}

// undoOrDismiss never takes a heal out of a lock file by the ID of a mere proposal.
func undoOrDismiss(s *settings.Settings, h results.Heal) error {
	if h.Outcome == results.Proposed {
		return heallog.Dismiss(s, h)
	}
	return heallog.Undo(s, h)
}
