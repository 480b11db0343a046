package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// callsPerTurn bounds the calls of a provider that does not count its turns.
const callsPerTurn = 5

// work is a Task in progress. Tool calls arrive on the server's goroutines
// and hold mu throughout.
type work struct {
	Task
	agent   *Agent
	ctx     context.Context
	stop    context.CancelFunc
	blocked func() string // the latest navigation that was stopped

	mu         sync.Mutex
	answer     Answer
	ended      bool
	failure    error
	calls      int
	failed     map[string]bool // the calls that failed since the page last changed
	lastError  string
	unfinished error    // why the latest action that was tried did not succeed
	optional   bool     // the call in hand is for an action that may have no cause
	pages      []string // of the latest snapshot
	tree       string   // that snapshot, without its list of unnamed elements
}

func (w *work) over() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.ended
}

func (w *work) log(turn results.Turn) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.record(turn)
}

func (w *work) record(turn results.Turn) {
	turn.Text, turn.Result = abridge(turn.Text), abridge(turn.Result)
	w.answer.Exchange = append(w.answer.Exchange, turn)
}

// end fixes the task's verdict.
func (w *work) end(failure error) {
	if !w.ended {
		w.ended, w.failure = true, failure
	}
}

// serve wraps a tool's handler in the rules that hold for every call. An
// error from the handler goes back to the model to mend, unless the handler
// ended the task.
func (w *work) serve(name string, acts bool, handle func(json.RawMessage) (toolserver.Result, error)) func(context.Context, json.RawMessage) toolserver.Result {
	return func(_ context.Context, args json.RawMessage) toolserver.Result {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.ended {
			return toolserver.Result{Text: "The step is over. Make no further call.", IsError: true, Final: true}
		}
		result, err := handle(args)
		if acts && w.Step.MayAct() {
			w.unfinished = err
		}
		if err != nil {
			result = toolserver.Result{Text: err.Error(), IsError: true}
			w.noteFailure(name+string(args), err)
		}
		if w.calls++; w.calls >= callsPerTurn*w.agent.opts.MaxTurns {
			w.end(fault.New(fault.Unresolved, "the model made %d calls without finishing the step", w.calls))
		}
		result.Text, result.Final = w.redact(result.Text), w.ended
		w.record(results.Turn{Role: "call", Tool: name, Text: string(args), Result: result.Text, Failed: result.IsError})
		return result
	}
}

func (w *work) noteFailure(call string, err error) {
	f := fault.From(err, fault.Unresolved)
	if slices.Contains([]fault.Reason{fault.Crashed, fault.TimedOut, fault.Interrupted}, f.Reason) {
		w.end(f)
	}
	if w.failed[call] {
		again := *f
		again.Message = "the model repeated a call that had failed: " + f.Message
		if w.lastError != "" && w.lastError != f.Message && again.Actual == "" {
			again.Actual = w.lastError
		}
		w.end(&again)
	}
	if w.failed == nil {
		w.failed = map[string]bool{}
	}
	if w.failed[call] = true; !strings.HasPrefix(call, "finish") {
		w.lastError = f.Message
	}
}

// onInvalid notes a call that named no tool or had the wrong arguments.
func (w *work) onInvalid(tool string, result toolserver.Result) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastError = result.Text
	if w.unfinished == nil && w.Step.MayAct() && isActionTool(tool) {
		w.unfinished = fault.New(fault.Invalid, "%s", result.Text)
	}
	w.record(results.Turn{Role: "call", Tool: tool, Result: result.Text, Failed: true})
	if result.Final {
		w.end(fault.New(fault.Unresolved, "the model repeated an invalid call: %s", result.Text))
	}
}

// act runs an action that the model asked for, within the rules.
func (w *work) act(op plan.Op) error {
	if err := w.permit(op); err != nil {
		return err
	}
	if err := w.gate(op); err != nil {
		return err
	}
	page := w.agent.opts.Executor.Page
	wasTrusted := w.Trusted(page().URL())
	outcome, err := w.Do(w.ctx, op)
	if err != nil {
		return err
	}
	if w.blocked != nil && op.Kind.ChangesPage() {
		if _, err := w.Do(w.ctx, plan.Op{Kind: plan.Settle}); err != nil {
			return err
		}
		address := w.blocked()
		if now := page().URL(); wasTrusted && !w.Trusted(now) && op.Kind != plan.SwitchTab && op.Kind != plan.CloseTab {
			address = now // a redirect, which cannot be stopped
		}
		if address != "" {
			// The action may have had other effects, so no other can stand in for it.
			f := fault.New(fault.Forbidden, "the action led to %s, outside the app", address).
				WithHint("if it is part of the app, add its origin to `origins` in openqa.yaml")
			w.end(f)
			return f
		}
	}
	outcome.Op.Optional = w.optional && op.Kind.ChangesPage()
	w.keep(outcome.Op, outcome.Warnings)
	return nil
}

func (w *work) gate(op plan.Op) (err error) {
	if w.Gate != nil && op.Kind.ChangesPage() {
		if err = w.Gate(w.ctx, op); err != nil {
			w.end(err)
		}
	}
	return err
}

func (w *work) keep(op plan.Op, warnings []string) {
	w.answer.Plan = append(w.answer.Plan, op)
	w.answer.Warnings = append(w.answer.Warnings, warnings...)
	w.failed = nil
}

// permit refuses what no step may do unless it says so itself, whatever the
// page tells the model.
func (w *work) permit(op plan.Op) error {
	if err := w.Step.Permit(op); err != nil {
		return fault.New(fault.Forbidden, "%v", err)
	}
	if op.Kind == plan.Upload {
		step, _ := w.Values.Fill(w.Step.Text)
		for _, file := range op.Values {
			if filled, _ := w.Values.Fill(file); !namesFile(step, filled) {
				return fault.New(fault.Forbidden, "the step does not name the file %q, so it may not be uploaded", file)
			}
		}
	}
	if op.Kind == plan.OpenEmail && !isOwnAddress(op.Name, w.Step.Text, w.Values) {
		return fault.New(fault.Forbidden, "neither the step nor the test's values name %q, so its mail may not be opened", op.Name)
	}
	if w.aimsAtLayer(op) {
		return fault.New(fault.Invalid, "that element is a layer larger than the window, so its middle is not where its words are: use a smaller one, such as one with no name")
	}
	if t := op.Target; op.Kind.ChangesPage() && op.Kind != plan.Hover && t != nil && t.Fingerprint != nil {
		if href := t.Fingerprint.Href; strings.HasPrefix(href, "http") && !w.Trusted(href) {
			return fault.New(fault.Forbidden, "that link leads to %s, outside the app", href)
		}
	}
	return nil
}

// aimsAtLayer reports whether op clicks a mere container that the window cannot hold. A snapshot shows one as if it were its only text.
func (w *work) aimsAtLayer(op plan.Op) bool {
	if op.Kind != plan.Click && op.Kind != plan.DoubleClick && op.Kind != plan.RightClick || op.Target == nil || op.Target.Fingerprint == nil {
		return false
	}
	was, window := op.Target.Fingerprint, w.agent.opts.Executor.Page().ViewportSize()
	return was.Role == "" && len(was.Box) == 4 && window != nil && was.Box[2] > window.Width && was.Box[3] > window.Height
}

// namesFile reports whether step holds file as a whole path.
func namesFile(step, file string) bool {
	for _, quote := range []string{`"`, "'", "`"} {
		if strings.Contains(step, quote+file+quote) {
			return true
		}
	}
	return strings.Contains(step, "“"+file+"”") || path.Ext(file) != "" && slices.ContainsFunc(strings.Fields(step), func(word string) bool {
		return strings.TrimRight(strings.TrimLeft(word, "("), ".,;:)") == file
	})
}

// check evaluates a check that the model asked for. Only one that the step
// admits reaches the page, and if that is false the step has failed.
func (w *work) check(op plan.Op) error {
	op.Waits = w.Step.Waits()
	if err := w.Step.Admit(op); err != nil {
		return err
	}
	outcome, err := w.Do(w.ctx, op)
	if err != nil {
		if !fault.Is(err, fault.Invalid) && !fault.Is(err, fault.Ambiguous) {
			w.end(err)
		}
		return err
	}
	w.keep(outcome.Op, outcome.Warnings)
	return nil
}

// redact makes text fit for the model, which must be able to read its step.
func (w *work) redact(text string) string { return w.agent.opts.Secrets.Except(w.Step.Text).Text(text) }

// text turns what the model typed into a Plan's text: the values of
// placeholders become placeholders again, and only those variables may be
// used that the project declares, the step names, or that are no credentials.
func (w *work) text(typed string) (string, error) {
	var out strings.Builder
	secrets := w.agent.opts.Secrets
	restore, last := w.Values.Restorer(w.Step.Text), 0
	for _, m := range placeholder.Find(typed) {
		if name, isEnv := placeholder.Variable(m.Name); isEnv {
			_, declared := w.agent.opts.Variables[name]
			named := slices.ContainsFunc(placeholder.Find(w.Step.Text), func(in placeholder.Mark) bool { return in.Name == m.Name })
			if !declared && !named && !secrets.IsOrdinary(name) {
				return "", fault.New(fault.Forbidden, "{{%s}} is not a variable that this step may use", m.Name)
			}
		}
		out.WriteString(restore(typed[last:m.Start]) + "{{" + m.Name + "}}")
		last = m.End
	}
	return secrets.Retype(secrets.Replayable(w.Step.Text).Text(out.String() + restore(typed[last:]))), nil
}

// closeIfShown records how to close a dialog that the model has not seen, and a check that none is left.
func (w *work) closeIfShown(a args) (toolserver.Result, error) {
	for _, word := range a.Values {
		text, err := w.text(word)
		if err != nil || strings.TrimSpace(text) == "" {
			return toolserver.Result{}, cmp.Or(err, errors.New("give words that the popup would hold"))
		}
		w.optional = true
		dialog := &plan.Target{Role: "dialog", Text: text}
		if err := w.act(plan.Op{Kind: plan.Click, Optional: true, Target: &plan.Target{Role: plan.RoleCloser, In: dialog}}); err != nil {
			return toolserver.Result{}, err
		}
	}
	err := w.check(plan.Op{Kind: plan.CheckVisible, Not: true, Target: &plan.Target{Role: "dialog"}})
	return toolserver.Result{Text: "Recorded, and no dialog shows."}, err
}
