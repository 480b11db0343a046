package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A notebook is what the operation in hand has done so far, in a run that
// takes notes for an export. Any other run has a nil one.
type notebook struct {
	noted.Operation
	wantedAs map[element]*plan.Target // the words that last found each element
	isOption bool                     // Subject holds an option, which is named whole
	subject  string                   // which elements Subject was made for

	mu       sync.Mutex // gestures are made off the executor's goroutine
	gestures []*noted.Gesture
	boxes    []measured
	gap      string
}

// A measured is the box of an element, as an action read it.
type measured struct {
	playwright.Rect
	of noted.Locator
}

// openNotes starts the notes of an operation, and returns what ends them.
func (e *Executor) openNotes(op plan.Op) (end func()) {
	outer := e.notes
	if e.opts.Note {
		e.notes = &notebook{Operation: noted.Operation{Op: op}, wantedAs: map[element]*plan.Target{}}
	}
	return func() { e.notes = outer }
}

// make notes g and makes it. It is noted first, since a call that opens a dialog does not return.
func (n *notebook) make(g noted.Gesture, do func() error) error {
	if n == nil {
		return do()
	}
	n.mu.Lock()
	n.gestures = append(n.gestures, &g)
	n.mu.Unlock()
	err := do()
	if err != nil && !errors.Is(err, playwright.ErrTargetClosed) && !strings.Contains(err.Error(), "action done") {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.gestures = slices.DeleteFunc(n.gestures, func(other *noted.Gesture) bool { return other == &g })
	}
	return err
}

// answered notes the answer to one of the browser's own dialogs.
func (n *notebook) answered(accept bool, text string) {
	g := noted.Gesture{Device: noted.Dialog, Call: "Dismiss"}
	if accept {
		g.Call, g.Texts = "Accept", []string{text}
	}
	_ = n.make(g, func() error { return nil })
}

// lack notes why the operation cannot be exported, unless why is empty.
func (n *notebook) lack(why string) {
	if n != nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.gap = cmp.Or(n.gap, why)
	}
}

// saw notes which words found the matches of s.
func (n *notebook) saw(t *plan.Target, s *sighting) {
	if n != nil && t != nil && len(s.At) == 0 {
		for _, m := range s.Matches {
			n.wantedAs[m.element()] = t
		}
	}
}

// noting returns a handle that notes what is done with it. It stands for el, or for el's label.
func (e *Executor) noting(ctx context.Context, el element, handle playwright.ElementHandle) (playwright.ElementHandle, error) {
	if e.notes == nil {
		return handle, nil
	}
	surface, err := e.number(ctx, el.frame, handle)
	if err != nil {
		return nil, err
	}
	on, err := e.locatorOf(ctx, search{frame: el.frame, ids: []int64{surface.id}, target: e.notes.wantedAs[el], need: toUse})
	if errors.Is(err, errNoLocator) {
		return notingHandle{handle, e.notes, nil, err.Error()}, nil
	}
	return notingHandle{handle, e.notes, on, ""}, err
}

// noteScript notes a script that does to el what the library is about to.
func (e *Executor) noteScript(ctx context.Context, el element, script string) error {
	if e.notes == nil {
		return nil
	}
	on, err := e.locatorOf(ctx, search{frame: el.frame, ids: []int64{el.id}, target: e.notes.wantedAs[el], need: toUse})
	if err != nil {
		return e.asGap(err)
	}
	return e.notes.make(noted.Gesture{Call: "Evaluate", On: on, Script: script, Arg: "null"}, func() error { return nil })
}

// asGap turns the lack of a locator into a note: it is no reason for a test to fail.
func (e *Executor) asGap(err error) error {
	if errors.Is(err, errNoLocator) {
		e.notes.lack(err.Error())
		return nil
	}
	return err
}

// noteSubject notes a locator for what a look at o's target found, or did not.
func (e *Executor) noteSubject(ctx context.Context, o *operation, s *sighting) error {
	n := e.notes
	if n == nil || o.target == nil || n.subject == fmt.Sprint(s.Count, s.IDs) {
		return nil
	}
	q := search{frame: e.Page().MainFrame(), target: o.Target, need: toRead, count: s.Count}
	switch isPresence := o.Kind == plan.CheckVisible; {
	case len(s.At) > 0 || s.Count == 0:
		q.need = toMiss
		if o.Optional {
			q.need = toAwait
		}
	case isPresence || o.Kind == plan.CheckCount:
		q.frame, q.ids, q.need = s.Matches[0].frame, s.IDs, toCountAll
		if isPresence {
			q.ids, q.need = []int64{s.Matches[0].ID}, toShow
			q.others = s.IDs
		}
	default:
		m := s.Matches[0]
		q.frame, q.ids = m.frame, []int64{m.ID}
		n.isOption = o.Match == plan.Shows && (o.Kind == plan.CheckValue && m.PicksOptions || o.Kind == plan.CheckText && m.Was.Tag == "select")
	}
	n.Given, n.Section, n.gap = nil, false, ""
	l, err := e.locatorOf(ctx, q)
	if err == nil {
		n.Subject, n.subject = l, fmt.Sprint(s.Count, s.IDs)
	}
	if errors.Is(err, errStale) { // what a look has seen must count, even if it has gone since
		err = fmt.Errorf("%w: it was gone too soon", errNoLocator)
	}
	return e.asGap(err)
}

// noteRead notes a locator for the elements that a rule has read, if w is one of the operation's own targets.
func (e *Executor) noteRead(ctx context.Context, w *want, matches []*match, count int, n need) error {
	if e.notes == nil || w.raw == nil || w.raw != e.notes.Op.Target && w.raw != e.notes.Op.To {
		return nil
	}
	q := search{frame: e.Page().MainFrame(), target: w.filled, need: toMiss, count: count}
	for _, m := range matches {
		q.frame, q.ids, q.need = m.frame, append(q.ids, m.ID), n
	}
	slot := &e.notes.Other
	if w.raw == e.notes.Op.Target { // each look reads it first
		slot, e.notes.Given = &e.notes.Subject, nil
	}
	var err error
	*slot, err = e.locatorOf(ctx, q)
	if errors.Is(err, errNoLocator) { // a later look may do better, and export names what is still missing
		return nil
	}
	return err
}

// noteEnd notes what is known only once o has passed: what it read, and what shows that it took effect.
func (e *Executor) noteEnd(ctx context.Context, o *operation, skipped bool) error {
	if open, _ := e.events.dialog(); open != nil || o.target == nil || o.Kind.IsCheck() || e.page.IsClosed() {
		return nil
	}
	m := o.target.found
	switch {
	case skipped:
		return e.noteSubject(ctx, o, &sighting{})
	case m == nil:
		return nil
	case o.Kind == plan.Fill && m.Typeable, o.Kind == plan.Tick, o.Kind == plan.Toggle:
		return e.noteEffect(ctx, o, m)
	case o.Kind.Is(plan.Passive) && len(e.notes.gestures) == 0 && e.notes.Subject == nil:
		return e.noteSubject(ctx, o, &sighting{Count: 1, IDs: []int64{m.ID}, Matches: []*match{m}})
	}
	return nil
}

// noteEffect notes the value or the state that m was given, if the page keeps it just so.
func (e *Executor) noteEffect(ctx context.Context, o *operation, m *match) error {
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	now, err := e.read(ctx, m.element(), reading{Text: true, State: "checked"})
	if err != nil || !sameThing(now, m) {
		return err
	}
	effect := plan.Op{Kind: plan.CheckValue, Value: o.raw.Value}
	if o.Kind != plan.Fill && now.State != nil {
		effect = plan.Op{Kind: plan.CheckState, Name: "checked", Not: !*now.State}
	} else if now.Value == nil || *now.Value != o.Value || o.Value == "" {
		return nil
	}
	l, err := e.locatorOf(ctx, search{frame: m.frame, ids: []int64{m.ID}, target: o.Target, need: toUse})
	if err == nil {
		e.notes.Subject, e.notes.Effect = l, &effect
	}
	return err
}

// closeNotes returns what was noted of o, with placeholders for its values, or nil if no notes are taken.
func (e *Executor) closeNotes(ctx context.Context, o *operation, skipped bool) *noted.Operation {
	n := e.notes
	if n == nil {
		return nil
	}
	_ = e.noteEnd(ctx, o, skipped) // the page has moved on, and export finds out if it lacks what it needs
	n.mu.Lock()
	defer n.mu.Unlock()
	done := n.Operation
	done.Op, done.Skipped, done.Gap = o.raw.Clone(), skipped, n.gap
	for _, t := range []*plan.Target{done.Op.Target, done.Op.To} {
		t.Walk(func(part *plan.Target) { part.Fingerprint, part.Words = nil, nil })
	}
	if o.Kind.IsCheck() && o.target != nil && done.Subject == nil && done.Gap == "" && asksAboutDialog(o) {
		done.Op = plan.Op{Kind: plan.CheckDialog, Not: o.Not, Match: o.Match, Value: o.raw.Value, Optional: o.Optional}
		if o.Kind == plan.CheckVisible {
			done.Op.Match = plan.Present
		}
	}
	if n.isOption {
		done.Op.Kind, done.Op.Match, done.Op.Name = plan.CheckValue, plan.Equals, plan.Member
	}
	done.Idle = !o.acted && o.Kind.Is(plan.Idempotent) && len(n.gestures) == 0
	done.Gestures = joined(n.gestures)
	if done.Op.Kind.Is(plan.Enters) && e.opts.Secrets.In(o.Value) && !entersWhole(done.Gestures, o.Value) {
		return &noted.Operation{Op: done.Op, Gap: "it enters a secret in parts"}
	}
	restore := e.noteRestorer(o, &done)
	for _, l := range append(done.Given, done.Subject, done.Other) {
		l.MapText(restore)
	}
	for i := range done.Gestures {
		g := &done.Gestures[i]
		g.On.MapText(restore)
		for j, text := range g.Texts {
			g.Texts[j] = restore(text)
		}
		if g.Arg != "" && g.Arg != "null" {
			g.Arg = restore(g.Arg)
		}
	}
	return &done
}

// joined returns copies of gestures, with a text that was typed in pieces as one.
func joined(gestures []*noted.Gesture) (all []noted.Gesture) {
	for _, g := range gestures {
		types := g.Call == "Type" || g.Call == "PressSequentially"
		if last := len(all) - 1; types && last >= 0 && all[last].Call == g.Call && fmt.Sprint(all[last].On) == fmt.Sprint(g.On) {
			all[last].Texts[0] += g.Texts[0]
			continue
		}
		own := *g
		own.On, own.Texts = cloned(g.On), slices.Clone(g.Texts)
		all = append(all, own)
	}
	return all
}

func cloned(l noted.Locator) noted.Locator {
	l = slices.Clone(l)
	for i := range l {
		l[i].Of = cloned(l[i].Of)
	}
	return l
}

func entersWhole(gestures []noted.Gesture, value string) bool {
	return slices.ContainsFunc(gestures, func(g noted.Gesture) bool { return slices.Contains(g.Texts, value) })
}

// noteRestorer returns what turns a noted text back into the step's own words
// where it is one of them, and the values in any other into placeholders.
func (e *Executor) noteRestorer(o *operation, done *noted.Operation) func(string) string {
	worded := map[string]string{"": "", o.Value: o.raw.Value}
	for i, value := range o.Values {
		worded[value] = o.raw.Values[i]
	}
	var raw []*plan.Target
	for _, t := range []*plan.Target{o.raw.Target, o.raw.To} {
		t.Walk(func(part *plan.Target) { raw = append(raw, part) })
	}
	for _, t := range []*plan.Target{o.Target, o.To} {
		t.Walk(func(part *plan.Target) {
			worded[part.Name], worded[part.Text], worded[part.CSS] = raw[0].Name, raw[0].Text, raw[0].CSS
			worded["xpath="+part.XPath], raw = "xpath="+raw[0].XPath, raw[1:]
		})
	}
	restore := e.restorer()
	return func(text string) string {
		if words, ok := worded[text]; ok {
			return words
		}
		restored := restore(text)
		if restored == "" {
			done.Gap = cmp.Or(done.Gap, "its element shows a password")
		}
		return restored
	}
}
