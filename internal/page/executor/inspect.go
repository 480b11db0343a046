package executor

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
)

// maxUnnamed bounds what Unnamed lists.
const maxUnnamed = 60

// An Unnamed element takes clicks and has no name, so that a Snapshot says
// nothing of it, or leaves it out.
type Unnamed struct {
	Ref  string // for TargetOf, until Unnamed or Candidates is next called
	Was  plan.Fingerprint
	Icon string // the class or file of the picture in it
}

// Unnamed lists those of the page, without its frames.
func (e *Executor) Unnamed(ctx context.Context) ([]Unnamed, error) {
	if open, _ := e.events.dialog(); open != nil {
		return nil, nil
	}
	frame := e.Page().MainFrame()
	found, err := Ask[[]struct {
		Unnamed
		ID int64
	}](ctx, e, frame, "unnamed", struct {
		Step string `json:"step"`
		Most int    `json:"most"`
	}{e.stepWords(), maxUnnamed})
	refs := map[string]element{}
	maps.Copy(refs, e.refs)
	maps.DeleteFunc(refs, func(ref string, _ element) bool { return strings.HasPrefix(ref, "n") })
	all := make([]Unnamed, len(found))
	for i, f := range found {
		f.Ref = fmt.Sprint("n", f.ID%(1<<24)) // the same while the element lasts
		all[i], refs[f.Ref] = f.Unnamed, element{frame, f.ID}
	}
	e.refs = refs
	secret.Scrub(e.opts.Secrets.Except(e.step.Text), &all)
	return all, err
}

// An Inspection is what an element is now.
type Inspection struct {
	Tag        string            `json:"tag"`
	Text       string            `json:"text,omitempty"`
	Visible    bool              `json:"visible"`
	Attributes map[string]string `json:"attributes,omitempty"`
	States     map[string]bool   `json:"states,omitempty"` // those of plan.States that it can be in
	Styles     map[string]string `json:"styles"`
}

var usualStyles = []string{"color", "background-color", "font-weight", "font-style", "text-decoration-line", "opacity"}

// Inspect reads the element behind a ref, with further CSS properties. It
// judges nothing, and leaves out the value of a field.
func (e *Executor) Inspect(ctx context.Context, ref string, styles []string) (*Inspection, error) {
	el, err := e.resolveRef(ctx, ref)
	if err != nil {
		return nil, e.explain(ctx, err)
	}
	found, err := Ask[*Inspection](ctx, e, el.frame, "inspect", struct {
		ID     int64    `json:"id"`
		States []string `json:"states"`
		Styles []string `json:"styles"`
	}{el.id, plan.States, append(styles, usualStyles...)})
	if err == nil && found == nil {
		return nil, e.explain(ctx, errStale)
	}
	secret.Scrub(e.opts.Secrets.Except(e.step.Text), &found)
	return found, err
}
