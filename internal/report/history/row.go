package history

import (
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
)

// A Run is the record of a run, less its tests.
type Run struct {
	ID             string          `json:"id"`
	State          results.State   `json:"state"`
	Kind           results.RunKind `json:"kind"`
	Started        time.Time       `json:"started"`
	DurationMS     int64           `json:"durationMs"`
	BaseURL        string          `json:"baseUrl"`
	Model          string          `json:"model"`
	Shard          string          `json:"shard"`
	Frozen         bool            `json:"frozen"`
	Interrupted    bool            `json:"interrupted"`
	Error          string          `json:"error"` // failures that belong to no test
	results.Counts                 // until it ends, NotRun is how many tests are left
	PossibleBugs   int             `json:"possibleBugs"`
	Usage          results.Usage   `json:"usage"`

	Request  results.Request `json:"-"`
	Found    results.Found   `json:"-"`
	Activity string          `json:"-"`
	Webhook  string          `json:"-"`
}

// Summarize returns run as the history would give it back.
func Summarize(run *results.Run) Run {
	r := Run{
		ID: run.ID, State: run.State, Kind: cmp.Or(run.Request.Kind, results.KindRun), Started: time.UnixMilli(run.Started.UnixMilli()),
		DurationMS: run.DurationMS, BaseURL: run.BaseURL, Model: run.Model, Shard: run.Shard, Frozen: run.Frozen,
		Interrupted: run.Interrupted, Error: strings.Join(run.Errors, "\n"), Counts: run.Counts(), PossibleBugs: len(run.PossibleBugs),
		Usage: run.Usage, Request: run.Request, Found: run.Found,
	}
	r.Usage.Requests = run.ModelCalls
	if r.State.Ended() {
		r.State = run.Verdict()
	}
	return r
}

// PassRate is the share, from 0 to 1, of the tests that ran which passed at
// the first try. It is 0 when none ran.
func (r Run) PassRate() float64 { return float64(r.Passed) / float64(max(1, r.Ran())) }

// runColumns are the columns of the runs table, in the order of Run.fields.
const runColumns = `id, state, kind, started_ms, duration_ms, base_url, model, shard, frozen, interrupted, error,
	passed, failed, flaky, skipped, not_run, possible_bugs, model_calls, input_tokens, cached_tokens, output_tokens, cost_usd,
	request, found, activity, webhook`

// fields returns r's fields, to be scanned into or to be written.
func (r *Run) fields() []any {
	u := &r.Usage
	return []any{
		&r.ID, &r.State, &r.Kind, (*unixMilli)(&r.Started), &r.DurationMS, &r.BaseURL, &r.Model, &r.Shard, &r.Frozen, &r.Interrupted, &r.Error,
		&r.Passed, &r.Failed, &r.Flaky, &r.Skipped, &r.NotRun, &r.PossibleBugs, &u.Requests, &u.InputTokens, &u.CachedTokens, &u.OutputTokens, &u.CostUSD,
		asJSON[results.Request]{&r.Request}, asJSON[results.Found]{&r.Found}, &r.Activity, &r.Webhook,
	}
}

// unixMilli is a time in a column of milliseconds.
type unixMilli time.Time

func (t *unixMilli) Value() (driver.Value, error) { return time.Time(*t).UnixMilli(), nil }

func (t *unixMilli) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", value)
	}
	*t = unixMilli(time.UnixMilli(ms))
	return nil
}

// asJSON is a value in a column of JSON.
type asJSON[T any] struct{ value *T }

func (j asJSON[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(j.value)
	return string(data), err
}

func (j asJSON[T]) Scan(value any) error {
	text, _ := value.(string) // anything else is no JSON
	return json.Unmarshal([]byte(text), j.value)
}
