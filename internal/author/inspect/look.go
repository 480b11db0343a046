package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// DefaultLimit is how many elements a View lists unless more are asked for.
const DefaultLimit = 60

// These keep a View short.
const (
	mostOptions = 12
	longestText = 160
)

// A View is what a page shows. It holds no secret.
type View struct {
	Title    string    `json:"title"`
	Dialog   string    `json:"dialog,omitempty"` // the browser's own, which blocks the page until it is answered
	Tabs     []string  `json:"tabs,omitempty"`   // all of them, if there are several
	Elements []Element `json:"elements"`
	Texts    []string  `json:"texts"`          // the lines of text, less the elements' names
	More     int       `json:"more,omitempty"` // how many elements and lines were left out
}

// An Element is something that a step can name.
type Element struct {
	Target  string   `json:"target"` // to paste into a step
	Role    string   `json:"role,omitempty"`
	Value   string   `json:"value,omitempty"`
	States  []string `json:"states,omitempty"`
	Options []string `json:"options,omitempty"`
	Href    string   `json:"href,omitempty"` // the path of a link within the site
}

// facts is an Element as the page tells of it.
type facts struct {
	Element
	Use   plan.Kind
	Ways  []Way
	Frame int
}

// Look lists up to limit elements, and half as many lines of text, that hold
// every word of search.
func (p Page) Look(ctx context.Context, search string, limit int) (*View, error) {
	view := &View{Elements: []Element{}, Texts: []string{}}
	if err := p.Executor.AwaitOutcome(ctx); err != nil {
		return nil, err
	}
	if open := p.Executor.Dialog(); open != nil {
		view.Dialog = p.Secrets.Text(open.Message())
		return view, nil
	}
	if err := p.listTabs(ctx, view); err != nil {
		return nil, err
	}
	if filled, err := p.Values.Fill(search); err == nil && !p.Secrets.In(filled) {
		search = filled
	}
	for _, frame := range p.Executor.Page().Frames() {
		if !p.Executor.Shows(ctx, frame) {
			continue
		}
		if err := p.lookIn(ctx, frame, view, search, limit); err != nil && frame.ParentFrame() == nil {
			return nil, err
		}
	}
	return view, nil
}

func (p Page) listTabs(ctx context.Context, view *View) error {
	tabs, err := p.Executor.Tabs(ctx)
	for i, tab := range tabs {
		if tab.Current {
			view.Title = p.shown(tab.Title)
		}
		if len(tabs) > 1 {
			view.Tabs = append(view.Tabs, p.Secrets.Text(fmt.Sprintf("tab %d: %s", i+1, tab)))
		}
	}
	return err
}

func (p Page) lookIn(ctx context.Context, frame playwright.Frame, view *View, search string, limit int) error {
	type query struct {
		Words []string `json:"words,omitempty"`
		Limit int      `json:"limit"`
	}
	room := max(limit-len(view.Elements), limit/6) // a crowded page leaves some for its frames
	seen, err := executor.Ask[struct {
		Elements        []facts
		Texts           []string
		More, MoreTexts int
	}](ctx, p.Executor, frame, "look", query{strings.Fields(strings.ToLower(strings.ReplaceAll(search, `"`, " "))), room})
	view.More += seen.More + seen.MoreTexts
	for _, f := range seen.Elements {
		if element, ok := p.element(ctx, f); ok && !slices.ContainsFunc(view.Elements, func(e Element) bool { return e.Target == element.Target }) {
			view.Elements = append(view.Elements, element)
		}
	}
	for i, text := range seen.Texts {
		if i >= room/2 {
			view.More += len(seen.Texts) - i
			break
		}
		view.Texts = append(view.Texts, p.shown(text))
	}
	return err
}

// shown is Written for a text that is only read.
func (p Page) shown(text string) string {
	return prose.Line(p.Secrets.Text(p.Written(text)), longestText)
}

// element names f by the first of its ways that a step can say.
func (p Page) element(ctx context.Context, f facts) (Element, bool) {
	for _, way := range p.targets(ctx, f.Ways, f.Frame) {
		op := plan.Op{Kind: f.Use, Target: way.Target}
		if f.Use == plan.Select || f.Use == plan.Upload {
			op.Values = []string{"any.txt"}
		}
		if f.Target = phrase(way.Target); Sentence(op) == "" || p.Secrets.Text(f.Target) != f.Target || !p.isAlone(ctx, op, way) {
			continue
		}
		f.Value, f.Href = p.shown(f.Value), p.shown(f.Href)
		if more := len(f.Options) - mostOptions; more > 0 {
			f.Options = append(f.Options[:mostOptions], fmt.Sprintf("(and %d more)", more))
		}
		for i, option := range f.Options {
			f.Options[i] = p.shown(option)
		}
		return f.Element, true
	}
	return Element{}, false
}

// A Point is a place in the viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// ErrNameless says that no step can name an element.
var ErrNameless = errors.New("nothing there has a name that a step could use: give it a label, or a data-testid")

// Pick returns the element at a point.
func (p Page) Pick(ctx context.Context, at Point) (Element, error) {
	for frame := p.Executor.Page().MainFrame(); frame != nil; {
		picked, err := executor.Ask[struct {
			Element *facts
			Inner   *struct {
				Point
				ID int64
			}
		}](ctx, p.Executor, frame, "pick", at)
		switch {
		case err != nil:
			return Element{}, err
		case picked.Inner != nil:
			frame, at = p.Executor.ChildFrame(ctx, frame, picked.Inner.ID), picked.Inner.Point
			continue
		case picked.Element != nil:
			if element, ok := p.element(ctx, *picked.Element); ok {
				return element, nil
			}
		}
		break
	}
	return Element{}, ErrNameless
}

// Showing returns the page's short texts, the most telling first.
func (p Page) Showing(ctx context.Context) ([]string, error) {
	return executor.Ask[[]string](ctx, p.Executor, p.Executor.Page().MainFrame(), "showing", struct{}{})
}
