package agent

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// finish is the model's claim that it is done. It can fail the step, but it
// passes only one that the operations have already made good.
func (w *work) finish(ok bool, reason string) error {
	switch {
	case !ok:
		f := fault.New(fault.Unresolved, "the agent gave up: %s", reason)
		f.Actual = w.lastError
		if !w.Step.MayAct() {
			f.Hint = "this step only looks: if something must be opened first, add a step for that"
		}
		w.end(f)
		return nil
	case w.onlyLocates():
		return errors.New("nothing has been located")
	case w.unfinished != nil:
		return w.heedUnfinished()
	}
	if err := w.Step.Missing(w.answer.Plan, w.toolKind); err != nil {
		return fmt.Errorf("the step is not done: %w", err)
	}
	if w.answer.Plan.HasCheck() { // which may have waited
		if _, err := w.snapshot(args{}); err != nil {
			return err
		}
	}
	if w.didNothing() {
		return errors.New("the step is not done: no control was used, and the page has not changed")
	}
	w.checkEntries()
	w.end(nil)
	return nil
}

// byWholeName turns the check that an action has taken a text away into one of the thing
// that had just that name. Other data may mention the words, and the step does not deny those.
func (w *work) byWholeName(op plan.Op) plan.Op {
	text, _ := w.Values.Fill(op.Value) // a missing value is the check's to report
	wasWhole := regexp.MustCompile(`(?m)(: |")` + regexp.QuoteMeta(text) + `("|$)`).MatchString(w.answer.Evidence.Before)
	if !w.Step.Confirms() || op.Kind != plan.CheckText || op.Match != plan.Shows || !op.Not || !wasWhole {
		return op
	}
	if op.Target != nil && op.Target.Fingerprint != nil {
		op.Target.Fingerprint = scopeFingerprint(op.Target.Fingerprint)
	}
	return plan.Op{Kind: plan.CheckVisible, Not: true, Target: &plan.Target{Name: op.Value, In: op.Target}}
}

// longestEntry is the longest typed text that is looked for on the page.
const longestEntry = 100

// checkEntries adds a check of each text that the step typed, and that the page has come
// to show. A replay then fails if the app loses the text.
func (w *work) checkEntries() {
	if optional, _ := w.Step.Optional(); optional || w.Recovering != "" || w.Locate != nil {
		return
	}
	for _, op := range slices.Clone(w.answer.Plan) {
		text, _ := w.Values.Fill(op.Value) // it has been typed
		isChecked := func(c plan.Op) bool { return c.Kind.IsCheck() && strings.Contains(c.String(), op.Value) }
		if op.Kind != plan.Fill && op.Kind != plan.Type || !words.MatchString(text) || len(text) > longestEntry || w.agent.opts.Secrets.In(text) ||
			textmatch.Mentions(w.answer.Evidence.Before, text) || slices.ContainsFunc(w.answer.Plan, isChecked) {
			continue
		}
		check := plan.Op{Kind: plan.CheckText, Match: plan.Shows, Value: op.Value, Optional: true}
		if outcome, err := w.Do(w.ctx, check); err == nil && !outcome.Skipped {
			check.Optional = false
			w.keep(check, nil)
		}
	}
}

// words matches one line that is no mere number or date, which a page may write in its own way.
var words = regexp.MustCompile(`^.*\pL{3}.*$`)

// heedUnfinished refuses to finish after an action that failed. If the call was
// at fault and not the page, the model may insist, and the review is told.
func (w *work) heedUnfinished() error {
	f := fault.From(w.unfinished, fault.Invalid)
	if slices.Contains([]fault.Reason{fault.Invalid, fault.TargetLost, fault.Forbidden}, f.Reason) && len(w.answer.Plan) > 0 {
		w.unfinished = nil
		w.answer.Evidence.Remarks = append(w.answer.Evidence.Remarks, "One more action was tried, and failed: "+f.Message)
		return fmt.Errorf("the last action did not succeed (%s); if the step is done without it, call finish again", f.Message)
	}
	return fmt.Errorf("the last action did not succeed (%s)", f.Message)
}

// inert are the roles of elements on which a click may well do nothing.
var inert = []string{
	"heading", "paragraph", "region", "group", "article", "status", "alert", "list", "listitem", "table", "row", "cell",
	"main", "banner", "navigation", "contentinfo", "textbox", "searchbox", "spinbutton",
}

// didNothing reports whether a step that is to act has only pointed at things,
// and has left the page as it was.
func (w *work) didNothing() bool {
	_, optional := w.Step.Optional()
	if !w.Step.Does(plan.ToAct) || optional || w.content() != w.answer.Evidence.Before {
		return false
	}
	return !slices.ContainsFunc(w.answer.Plan, func(op plan.Op) bool {
		pointsOnly := op.Kind == plan.Click && op.Target.Fingerprint != nil && slices.Contains(inert, op.Target.Fingerprint.Role)
		return !op.Kind.IsCheck() && !op.Kind.Is(plan.Incidental) && !pointsOnly || op.Kind == plan.Tool
	})
}
