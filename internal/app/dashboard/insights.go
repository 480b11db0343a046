package dashboard

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/heallog"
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
	heals, err := heallog.List(s)
	if err != nil {
		return err
	}
	slices.Reverse(heals)
	return reply(w, http.StatusOK, struct {
		Heals []results.Heal `json:"heals"`
	}{append([]results.Heal{}, slimHeals(heals)...)})
}

// reviewHeal returns the handler that applies or undoes a heal, and then lists
// them all. The heal gets outcome even if its recording needed no change, so
// that a proposal can be dismissed.
func reviewHeal(do func(*settings.Settings, results.Heal) error, outcome results.HealOutcome) projectHandler {
	return func(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
		heals, err := heallog.List(s)
		if err != nil {
			return err
		}
		heal, err := heallog.Find(heals, r.PathValue("id"))
		if err != nil {
			return withStatus(http.StatusNotFound, err)
		}
		if err = do(s, heal); errors.Is(err, heallog.ErrNoChange) {
			heal.Outcome, heal.Time = outcome, time.Now().UTC()
			err = heallog.Append(s, heal)
		}
		if err != nil {
			return withStatus(http.StatusConflict, err)
		}
		return listHeals(w, r, s)
	}
}
