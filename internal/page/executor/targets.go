package executor

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A Candidate is an element that a step could name.
type Candidate struct {
	Ref string // for TargetOf, until Candidates is next called
	plan.Fingerprint
}

// Candidates lists the elements of the page and its visible frames. Their
// texts hold placeholders wherever a recorded fingerprint would.
func (e *Executor) Candidates(ctx context.Context) ([]Candidate, error) {
	var all []Candidate
	e.refs = map[string]element{}
	restore := e.restorer()
	for _, frame := range e.Page().Frames() {
		if frame.ParentFrame() != nil {
			if place, _ := e.place(ctx, frame, nil); place == nil || frame.URL() == "" {
				continue
			}
		}
		matches, err := ask[[]match](ctx, e, frame, "candidates", map[string]string{"step": e.stepWords()})
		if err != nil {
			return nil, e.explain(ctx, err)
		}
		for _, m := range matches {
			ref := fmt.Sprint("c", len(all)+1)
			e.refs[ref] = element{frame, m.ID}
			m.Was.MapText(restore)
			all = append(all, Candidate{ref, m.Was})
		}
	}
	return all, nil
}

// Hints say what a Target is wanted for.
type Hints struct {
	For        plan.Op // a check's Target never rests on the Value that it expects
	Scope      bool    // it is to be the scope of For's Target
	Positional bool    // the step picks by place, so the Target should too
	Earlier    string  // texts that the test has already spelled out, and that may name the element's row
}

// reads reports whether the element's own text is what is being looked at.
func (h Hints) reads() bool {
	return h.Scope || h.For.Kind.Is(plan.ReadsText) || h.For.Kind == plan.CheckState && h.For.Name == "empty"
}

var snapshotRef = regexp.MustCompile(`^(f\d+)?e\d+$`)

// TargetOf returns a Target, fit to be saved, that finds just the element
// behind a ref from Snapshot or Candidates.
func (e *Executor) TargetOf(ctx context.Context, ref string, hints Hints) (*plan.Target, error) {
	t, err := e.targetOf(ctx, ref, hints)
	if err != nil {
		return nil, e.explain(ctx, err)
	}
	return t, nil
}

func (e *Executor) targetOf(ctx context.Context, ref string, hints Hints) (*plan.Target, error) {
	if alias, ok := e.aliases[ref]; ok {
		return e.aliased(ctx, alias, hints)
	}
	el, err := e.resolveRef(ctx, ref)
	if err != nil {
		return nil, err
	}
	m, err := e.read(ctx, el, reading{})
	if err != nil {
		return nil, err
	}
	type jsHints struct {
		Step       string `json:"step"`
		Positional bool   `json:"positional"`
		Read       bool   `json:"read"`
		Expected   string `json:"expected"`
	}
	request := struct {
		ID      int64   `json:"id"`
		Purpose purpose `json:"purpose"`
		Hints   jsHints `json:"hints"`
	}{el.id, purposeOf(hints.For), jsHints{Step: e.stepWords() + "\n" + e.opts.Secrets.Text(hints.Earlier), Positional: hints.Positional, Read: hints.reads()}}
	if hints.Scope {
		request.Purpose = asScope
	}
	if hints.For.Kind == plan.CheckText {
		expected, _ := e.step.Values.Fill(hints.For.Value) // Do reports a missing value
		request.Hints.Expected = e.opts.Secrets.Credentials(e.step.Text).Text(expected)
	}
	ways, err := ask[[]*plan.Target](ctx, e, el.frame, "targets", request)
	if err != nil {
		return nil, err
	}
	if el.frame.ParentFrame() != nil {
		if ways, err = e.alsoInFrame(ctx, el.frame, ways); err != nil {
			return nil, err
		}
	}
	for _, t := range ways {
		s, err := e.probe(ctx, query{Target: t, Purpose: request.Purpose})
		if err != nil {
			return nil, err
		}
		if !s.unique() || s.Matches[0].frame != el.frame {
			continue
		}
		restore, private := e.restorer(), false
		t.Walk(func(part *plan.Target) {
			private = private || e.opts.Secrets.Replayable(e.step.Text).In(part.CSS)
			for _, text := range []*string{&part.Name, &part.Column, &part.TestID} {
				restored := restore(*text)
				private = private || restored == "" && *text != ""
				*text = restored
			}
		})
		if private {
			continue
		}
		hints.Positional = hints.Positional && isPositional(t)
		t.Fingerprint = e.fingerprint(m, hints)
		if was := t.Fingerprint; t.Nth > 0 && !hints.Positional && was.Name+was.Row == "" {
			was.Among = s.Matches[0].Among
		}
		return t, nil
	}
	return nil, fault.New(fault.NotReady, "%s is hidden, or is not the kind of element for that", m.Was)
}

// alsoInFrame adds to ways the same ways within their frame's element.
func (e *Executor) alsoInFrame(ctx context.Context, frame playwright.Frame, ways []*plan.Target) ([]*plan.Target, error) {
	if _, err := e.place(ctx, frame, nil); err != nil {
		return nil, err
	}
	e.refs = map[string]element{"frame": {frame.ParentFrame(), e.frameIDs[frame]}}
	scope, err := e.targetOf(ctx, "frame", Hints{Scope: true})
	if err != nil {
		return nil, err
	}
	scope.Fingerprint = nil
	for _, way := range ways {
		scoped := way.Clone()
		outermost := scoped
		for outermost.In != nil {
			outermost = outermost.In
		}
		outermost.In = scope
		ways = append(ways, scoped)
	}
	return ways, nil
}

func (e *Executor) resolveRef(ctx context.Context, ref string) (element, error) {
	if el, ok := e.refs[ref]; ok {
		return el, nil
	}
	unknown := fault.New(fault.TargetLost, "there is no ref %q in the latest snapshot", ref)
	if !snapshotRef.MatchString(ref) {
		return element{}, unknown
	}
	handles, err := await(ctx, e, e.Page().Locator("aria-ref="+ref).ElementHandles)
	if err != nil && (ctx.Err() != nil || e.page.IsClosed()) {
		return element{}, err
	}
	if len(handles) != 1 {
		return element{}, unknown
	}
	frame, err := await(ctx, e, handles[0].OwnerFrame)
	if err != nil {
		return element{}, err
	}
	return e.number(ctx, frame, handles[0])
}

// restorer turns the values and secrets in a text from the page into
// placeholders. A text with a typed password gives "", as no placeholder stands for that.
func (e *Executor) restorer() func(string) string {
	restore := e.step.Values.Restorer(e.step.Text)
	secrets := e.opts.Secrets.Replayable(e.step.Text)
	return func(text string) string {
		if text = secrets.Text(restore(text)); secrets.Retype(text) != text {
			return ""
		}
		return text
	}
}

// fingerprint returns what to record of m, leaving out what the step lets vary.
func (e *Executor) fingerprint(m *match, hints Hints) *plan.Fingerprint {
	f := m.Was
	if hints.Positional || hints.reads() {
		f.Text = ""
		if m.NamedByText || hints.Positional && strings.EqualFold(f.Name, f.Row) {
			f.Name, f.Href = "", ""
		}
	}
	if hints.Positional {
		f.Row = ""
	}
	f.MapText(e.restorer())
	if f.Row != "" && f.Row == hints.For.Value {
		f.Row = ""
	}
	return &f
}
