package history

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
)

// DefaultWindow is how many runs insights look at unless told otherwise.
const DefaultWindow = 20

// topTests is how many tests each ranking holds.
const topTests = 10

// Insights are what the last runs show together.
type Insights struct {
	Trend    []Run        `json:"trend"` // oldest first
	Flakiest []FlakyTest  `json:"flakiest"`
	Slowest  []SlowTest   `json:"slowest"`
	Heals    []HealBand   `json:"heals"` // highest confidence first; only bands with attempts
	Models   []ModelUsage `json:"models"`
	Steps    []ViaCount   `json:"steps"`
}

// A FlakyTest passed only on a retry, or went back and forth between passing
// and failing. One that merely broke, or was mended, is not flaky.
type FlakyTest struct {
	TestID
	Runs    int `json:"runs"`
	Failed  int `json:"failed"`
	Retried int `json:"retried"` // runs in which it passed only on a retry
	Flips   int `json:"flips"`   // changes of verdict from one run to the next

	// Unsteady is the runs in which it was retried or flipped. Their share of Runs ranks it.
	Unsteady int `json:"unsteady"`
}

// A SlowTest is how long a test takes when it passes.
type SlowTest struct {
	TestID
	Runs   int   `json:"runs"`
	MeanMS int64 `json:"meanMs"`
	MaxMS  int64 `json:"maxMs"`
}

// A HealBand counts the heal attempts whose confidence, in percent, is at
// least From and under From+10. The band from 90 includes 100.
type HealBand struct {
	From     int `json:"from"`
	Healed   int `json:"healed"`
	Proposed int `json:"proposed"`
	Reverted int `json:"reverted"`
	Refused  int `json:"refused"`
}

// ModelUsage is what was asked of one model.
type ModelUsage struct {
	Model string        `json:"model"`
	Runs  int           `json:"runs"`
	Usage results.Usage `json:"usage"`
}

// A ViaCount is how many steps were resolved in one way.
type ViaCount struct {
	Via   results.Via `json:"via"`
	Steps int         `json:"steps"`
}

// withWindow starts a query with the last runs, as recent.
const withWindow = "WITH recent AS (SELECT * FROM runs WHERE " + endedSuite + newest + ")"

// Insights looks at the last window runs.
func (db *DB) Insights(ctx context.Context, window int) (in Insights, err error) {
	if in.Trend, err = db.runs(ctx, "WHERE "+endedSuite+newest, window); err != nil {
		return in, err
	}
	slices.Reverse(in.Trend)
	if in.Flakiest, err = db.flakiest(ctx, window); err != nil {
		return in, err
	}
	if in.Slowest, err = db.slowest(ctx, window); err != nil {
		return in, err
	}
	if in.Heals, err = db.healBands(ctx, window); err != nil {
		return in, err
	}
	if in.Models, err = db.modelUsage(ctx, window); err != nil {
		return in, err
	}
	in.Steps, err = query(ctx, db, func(v *ViaCount) []any { return []any{&v.Via, &v.Steps} }, withWindow+`
		SELECT via, count(*) FROM recent r JOIN tests t ON t.run_id = r.id JOIN steps s ON s.test_id = t.id
		WHERE via != '' AND s.status != 'skipped' GROUP BY via ORDER BY 2 DESC, via`, window)
	return in, err
}

func (db *DB) flakiest(ctx context.Context, window int) ([]FlakyTest, error) {
	return query(ctx, db, func(t *FlakyTest) []any {
		return []any{&t.File, &t.Name, &t.Runs, &t.Failed, &t.Retried, &t.Flips, &t.Unsteady}
	}, withWindow+`, outcomes AS (
			SELECT file, name, status,
				(status = 'failed') != lag(status = 'failed') OVER (PARTITION BY file, name ORDER BY r.started_ms, r.id) AS flip
			FROM recent r JOIN tests t ON t.run_id = r.id
			WHERE status != 'skipped' AND NOT r.interrupted AND NOT (status = 'failed' AND blame = 'environment'))
		SELECT file, name, count(*), sum(status = 'failed'), sum(status = 'flaky') AS retried, coalesce(sum(flip), 0) AS flips,
			sum(status = 'flaky' OR flip IS 1) AS unsteady
		FROM outcomes GROUP BY file, name HAVING retried > 0 OR flips >= 2
		ORDER BY 1.0 * unsteady / count(*) DESC, file, name LIMIT ?`, window, topTests)
}

func (db *DB) slowest(ctx context.Context, window int) ([]SlowTest, error) {
	return query(ctx, db, func(t *SlowTest) []any { return []any{&t.File, &t.Name, &t.Runs, &t.MeanMS, &t.MaxMS} }, withWindow+`
		SELECT file, name, count(*), CAST(avg(t.duration_ms) AS INTEGER) AS mean, max(t.duration_ms)
		FROM recent r JOIN tests t ON t.run_id = r.id WHERE status = 'passed'
		GROUP BY file, name ORDER BY mean DESC, file, name LIMIT ?`, window, topTests)
}

func (db *DB) healBands(ctx context.Context, window int) ([]HealBand, error) {
	return query(ctx, db, func(b *HealBand) []any { return []any{&b.From, &b.Healed, &b.Proposed, &b.Reverted, &b.Refused} }, withWindow+`
		SELECT 10 * min(9, CAST(confidence * 10 AS INTEGER)) AS band,
			sum(outcome = 'healed'), sum(outcome = 'proposed'), sum(outcome = 'reverted'), sum(outcome = 'refused')
		FROM recent r JOIN tests t ON t.run_id = r.id JOIN heals h ON h.test_id = t.id
		GROUP BY band ORDER BY band DESC`, window)
}

// modelUsage also counts the scenarios that were written in the time of the window.
func (db *DB) modelUsage(ctx context.Context, window int) ([]ModelUsage, error) {
	return query(ctx, db, func(m *ModelUsage) []any {
		return []any{&m.Model, &m.Runs, &m.Usage.Requests, &m.Usage.InputTokens, &m.Usage.CachedTokens, &m.Usage.OutputTokens, &m.Usage.CostUSD}
	}, withWindow+`
		SELECT model, count(*), sum(model_calls), sum(input_tokens), sum(cached_tokens), sum(output_tokens), sum(cost_usd)
		FROM runs WHERE model_calls > 0 AND (started_ms >= (SELECT min(started_ms) FROM recent) OR (SELECT count(*) FROM recent) < ?)
		GROUP BY model ORDER BY 3 DESC, model`, window, window)
}
