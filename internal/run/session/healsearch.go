package session

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/healer"
)

// A search is one attempt to find a lost target again.
type search struct {
	healing
	op     plan.Op      // what the target is for
	target *plan.Target // as recorded

	page        []executor.Candidate
	verdict     healer.Verdict
	best        string       // the candidate that the verdict is about
	replacement *plan.Target // set if the verdict accepts it
}

func (s *search) original() string { return s.target.Fingerprint.String() }

// look has the matcher, and then a model, choose among the page's elements.
// It does not touch the page.
func (s *search) look(ctx context.Context) (err error) {
	if s.page, err = s.candidates(ctx); err != nil {
		return err
	}
	if s.Words.Positional && s.target.Fingerprint.Row == "" {
		s.page = oneOfEach(s.page, s.target.Fingerprint.Box)
	}
	was, page := s.comparable()
	s.verdict = healer.Match(was, page, s.threshold())
	// A model that knows what a check expects would look for where it holds.
	if !s.verdict.Accepted && s.session.agent != nil && !s.op.Kind.IsCheck() {
		v, usage, err := healer.Ask(ctx, s.session.opts.Provider, s.session.secrets.Text(s.step.Key.Step), was, page, s.threshold())
		s.result.Usage.Add(usage)
		if s.verdict = v; fatal(err) {
			return err
		} else if err != nil {
			s.verdict.Reason += "; and the model gave no answer: " + err.Error()
		}
	}
	if s.verdict.Index < 0 {
		return nil
	}
	chosen := s.page[s.verdict.Index]
	if words := s.target.Words; s.verdict.Accepted && words != nil && words.Quoted && healer.Drifts(words.Name, was, page[s.verdict.Index]) {
		s.verdict = s.verdict.Veto(fmt.Sprintf("%q does not mean %q", chosen.Label(), words.Name))
	}
	if s.best = chosen.String(); !s.verdict.Accepted {
		return nil
	}
	err = s.timed(ctx, func(ctx context.Context) (err error) {
		s.replacement, err = s.retarget(ctx, chosen)
		return err
	})
	if err != nil && !fatal(err) {
		s.verdict, err = s.verdict.Veto(err.Error()), nil
	}
	return err
}

// oneOfEach keeps, of candidates that differ only in their rows, the one
// nearest to box: a step that picks by place does not care for the row.
func oneOfEach(all []executor.Candidate, box []int) (kept []executor.Candidate) {
	distance := func(c executor.Candidate) float64 {
		if len(box) < 2 || len(c.Box) < 2 {
			return 0
		}
		return math.Hypot(float64(c.Box[0]-box[0]), float64(c.Box[1]-box[1]))
	}
	slices.SortStableFunc(all, func(a, b executor.Candidate) int { return cmp.Compare(distance(a), distance(b)) })
	seen := map[[4]string]bool{}
	for _, c := range all {
		if like := [4]string{c.Role, c.Name, c.Text, c.Class}; !seen[like] {
			c.Row, seen[like] = "", true
			kept = append(kept, c)
		}
	}
	return kept
}

// comparable returns the recorded fingerprint and the page's, on equal terms.
func (s *search) comparable() (was plan.Fingerprint, page []plan.Fingerprint) {
	was, page = *s.target.Fingerprint, fingerprints(s.page)
	textLeftOut := s.op.Kind.IsCheck() || s.op.Kind.Is(plan.ReadsText) || s.Words.Positional || s.target.Nth != 0
	if was.Name != "" || was.Text != "" || !textLeftOut {
		return was, page
	}
	// A fingerprint leaves out a text that is read or picked by place. The
	// step's name for the element then stands in for it.
	was.Name = s.target.Name
	if s.op.Kind.Is(plan.ReadsText) {
		for i, f := range page {
			if page[i].Name, page[i].Text = "", ""; was.Name != "" {
				page[i].Name = cmp.Or(f.Row, f.Nearby, f.Name, f.Text) // its caption
			}
		}
	}
	return was, page
}

// retarget returns a Target for the chosen element, or why it cannot be the
// step's. It keeps all that the step says of where the element is.
func (s *search) retarget(ctx context.Context, chosen executor.Candidate) (*plan.Target, error) {
	fresh, err := s.session.exec.TargetOf(ctx, chosen.Ref, executor.Hints{For: s.op})
	if err != nil {
		return nil, err
	}
	old := cmp.Or(s.target.Words, s.target)
	counted := withCounter(old.Name, s.target.Fingerprint.Name, fresh.Fingerprint.Name)
	if counted != "" || old.In != nil || old.Near != nil || old.Nth != 0 || old.Column != "" || old.Text != "" || old.State != "" || old.IsRanked() {
		op := s.op
		op.Target = old.Clone()
		t := op.Target
		t.Role, t.Name, t.TestID, t.CSS, t.XPath = fresh.Role, cmp.Or(counted, fresh.Name), fresh.TestID, fresh.CSS, ""
		if t.Fingerprint, err = s.session.exec.Peek(ctx, op); err != nil {
			return nil, err
		}
		switch f := t.Fingerprint; {
		case f != nil && f.Path == fresh.Fingerprint.Path && slices.Equal(f.Box, fresh.Fingerprint.Box):
			fresh = t
		case counted != "":
			return nil, fmt.Errorf("the number in its name is not that of %q", old.Name)
		case s.target.Words != nil || old.IsRanked() || s.Words.Positional || !s.verdict.Singled:
			// A recording has a scope because there were like elements outside it.
			return nil, fmt.Errorf("it is not where the step had %s", old)
		}
	}
	for _, m := range placeholder.Find(old.String()) {
		if !slices.ContainsFunc(placeholder.Find(fresh.String()), func(n placeholder.Mark) bool { return n.Name == m.Name }) {
			return nil, fmt.Errorf("it has nothing to do with {{%s}}", m.Name)
		}
	}
	return fresh, nil
}

// withCounter returns the step's name for an element that is renamed from was to
// now, if that name has a number beyond was, and else "". A fingerprint leaves
// counters out, but one that the step spells out is expected.
func withCounter(name, was, now string) string {
	at := regexp.MustCompile("(?i)" + regexp.QuoteMeta(was)).FindStringIndex(name)
	if was == "" || at == nil || !strings.ContainsAny(name[:at[0]]+name[at[1]:], "0123456789{") {
		return ""
	}
	return name[:at[0]] + now + name[at[1]:]
}

var elementWords = wording.Verbs("click press tap button link icon field box checkbox radio dropdown tab")

// mayReflow reports whether the agent may look for another way to the element:
// only for an action whose words name a goal and no element.
func (s *search) mayReflow() bool {
	if s.session.agent == nil || s.Parsed != nil || s.Entry.Plan.HasCheck() || s.Words.Positional || s.verdict.Changed ||
		!s.Words.MayAct() || !s.op.Kind.ChangesPage() {
		return false
	}
	was := s.target.Fingerprint
	return !elementWords.In(wording.Tokenize(s.step.Key.Step)) && !s.Words.Quotes(was.Name+" "+was.Text)
}

// reflow has the agent reach the lost control of operation i by another way,
// and returns how many operations that took, or 0 if the verdict is a refusal.
func (s *search) reflow(ctx context.Context, i int) (ran int, err error) {
	done, rest := s.Entry.Plan[:i], s.Entry.Plan[i:]
	start := healer.Flow{Rest: rest, Before: fingerprints(s.page), Threshold: s.threshold()}
	note := fmt.Sprintf("This step used to %s, but that element no longer shows. If it has only moved into a menu, tab or panel, "+
		"open that, do this one action and finish. Otherwise do nothing, and finish with ok false.", rest[0])
	if i > 0 {
		note += fmt.Sprintf(" Done already: %s.", done)
	}
	flow, via := start, s.result.Via
	answer, err := s.ask(ctx, agent.Task{Step: s.errand(), Note: note, Gate: func(_ context.Context, op plan.Op) error {
		if v := flow.Admit(op); !v.Accepted {
			s.verdict, s.best = v, subjectOf(op)
			return fmt.Errorf("refused: %s", v.Reason)
		}
		return nil
	}})
	s.result.Via = via
	if fatal(err) {
		return 0, err
	} else if err != nil {
		return 0, nil
	}

	// An action that was admitted may still have failed, so count those that did not.
	flow = start
	verdict, best := s.verdict, s.best
	for _, op := range answer.Plan {
		if first := flow.Redone == 0; op.Kind.ChangesPage() {
			v := flow.Admit(op)
			if !v.Accepted {
				return 0, nil
			}
			if first {
				verdict, best = v, subjectOf(op)
			}
		}
	}
	if flow.Redone == 0 {
		return 0, nil
	}
	s.Entry.Plan, s.result.Via = slices.Concat(done, answer.Plan, rest[flow.Redone:]), results.ViaAgent
	s.logHeal(results.Healed, s.original(), best, verdict)
	return len(answer.Plan), nil
}

func subjectOf(op plan.Op) string {
	if op.Target == nil || op.Target.Fingerprint == nil {
		return op.String()
	}
	return op.Target.Fingerprint.String()
}
