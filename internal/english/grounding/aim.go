package grounding

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A Page holds the names of what a user can press, and of the rows that have such controls.
type Page struct{ Controls, Rows []string }

var (
	containers = wording.Words(`main banner navigation contentinfo complementary search form list table grid rowgroup
		dialog alertdialog toolbar tablist tabpanel menu menubar radiogroup`)
	clicking  = wording.Verbs("click double-click right-click tap")
	wholesale = wording.Words("all empty clear everything")
)

// roleOf returns the role of the element that op was aimed at, or "".
func roleOf(op plan.Op) string {
	if op.Target == nil || op.Target.Fingerprint == nil {
		return ""
	}
	return op.Target.Fingerprint.Role
}

func (s *Step) meansNoControl() bool {
	return s.says("outside away elsewhere anywhere somewhere background backdrop blank body blur area")
}

// MayUsePage reports whether the step may mean a part of the page that is no control.
func (s *Step) MayUsePage() bool {
	return s.meansNoControl() || s.saysAny(clicking) || s.says("scroll hover drag drop remember")
}

// Misaimed returns an error if op, which is yet to run, would press nothing in
// particular, or would pass by the row that the step names for another row or
// for a button that acts on them all.
func (s *Step) Misaimed(op plan.Op, page Page) error {
	if op.Target == nil || op.Target.Fingerprint == nil || !op.Kind.ChangesPage() || op.Kind == plan.Hover || op.Kind == plan.Drag {
		return nil
	}
	f := op.Target.Fingerprint
	if op.Kind == plan.Click && (f.Tag == "body" || containers[f.Role]) && !s.meansNoControl() && (!s.saysAny(clicking) || !s.saysRole(f.Role)) {
		// A click lands on whatever is in the middle.
		return errors.New("that is a whole part of the page: give the ref of a control")
	}
	named := slices.IndexFunc(page.Rows, func(row string) bool { _, all := s.echoes(row); return all })
	inNamedRow, _ := s.echoes(f.Row)
	if named < 0 || inNamedRow || s.Positional || s.Quantifier != "" || s.says("other others except but every everything both") {
		return nil
	}
	ownWords, spelled := s.echoes(f.Name)
	if slices.Contains(page.Rows, f.Row) && !spelled || f.Row == "" && ownWords && !spelled && wholesale.In(wording.Tokenize(f.Name)) {
		return fmt.Errorf("the step names %q, and that is not in its row", page.Rows[named])
	}
	return nil
}

var toggles = wording.Words("checkbox switch menuitemcheckbox")

// Undoes returns an error if op would click a box back that an operation
// before it has set, and the step does not ask for both.
func (s *Step) Undoes(op plan.Op, before plan.Plan) error {
	if op.Kind != plan.Click || !toggles[roleOf(op)] || len(before) == 0 || s.says("twice times again back double and then all every each") {
		return nil
	}
	if last := before[len(before)-1]; last.Target != nil && last.Kind.ChangesPage() && last.Kind != plan.Hover && last.Target.String() == op.Target.String() {
		return errors.New("that has just been set, and another click would undo it")
	}
	return nil
}

var passive = wording.Words("heading paragraph region group article status alert listitem row cell")

// Idle returns an error if p, which left the page as it was, only clicked on
// things that are there to be read, and the step did not ask for a click.
func (s *Step) Idle(p plan.Plan) error {
	didMore := slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind != plan.Click || !passive[roleOf(op)] })
	if len(p) == 0 || didMore || s.saysAny(entering) || s.meansNoControl() {
		return nil
	}
	return errors.New("what was clicked is no control, and the page has not changed")
}

// MissesControl returns an error if p comes to one gesture that has no word in common
// with the step, although the step spells out the name of one of controls.
func (s *Step) MissesControl(p plan.Plan, controls []string) error {
	gestures := slices.DeleteFunc(slices.Clone(p), func(op plan.Op) bool {
		return !s.counts(op) || op.Kind == plan.Press && op.Target == nil && len(p) > 1
	})
	if len(gestures) != 1 || s.Optional || s.Positional || slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind == plan.Tool }) {
		return nil
	}
	about := []string{gestures[0].String()}
	if t := gestures[0].Target; t != nil && t.Fingerprint != nil {
		f := t.Fingerprint
		about = append(about, f.Name, f.Text, f.Placeholder, f.Title, f.Row, f.Region, f.Href, f.ID, f.TestID, f.Field, f.Class)
	}
	if related, _ := s.echoes(strings.Join(about, " ")); related {
		return nil
	}
	for _, name := range controls {
		if _, named := s.echoes(name); named {
			return fmt.Errorf("what was done (%s) has nothing of the step's words, while the page had %q", gestures[0], name)
		}
	}
	return nil
}
