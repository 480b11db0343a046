package executor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// Choosing in a dropdown that the page has made itself. See js/lists.js.

// A dropdown is how one stands.
type dropdown struct {
	Open         bool
	Multiple     bool
	Offers       bool       // its open list has options
	HoldsChoice  bool       // it shows what is chosen, as a menu of commands does not
	Chosen       [][]string // each thing that it shows, by all its names
	ShowsOption  bool       // one of those is an option of its list, word for word
	Chips        []int64    // for each of those, what removes it, or 0
	TakesTags    bool
	Search       int64 // the field that narrows its list
	AwaitsButton bool  // its list has a button such as "Apply", and so must stay open
	InDialog     bool
}

// A choosing is a dropdown in use.
type choosing struct {
	*Executor
	o    *operation
	list *match
	dropdown
}

// chooseCustom chooses each name, or with Not lets it go, and leaves the list closed.
func (e *Executor) chooseCustom(ctx context.Context, o *operation, list *match, names []string) error {
	c := &choosing{Executor: e, o: o, list: list}
	if err := c.look(ctx, true); err != nil {
		return err
	}
	before := c.Chosen
	strangers, err := c.namesakes(ctx, names)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := c.choose(ctx, name, strangers); errors.Is(err, errGone) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if !o.acted {
		return nil
	}
	if err := c.close(ctx, names); err != nil {
		return ignoreGone(err)
	}
	return ignoreGone(c.confirm(ctx, names, before))
}

// namesakes returns what has the options' words before the list is opened, and so is none of them.
func (c *choosing) namesakes(ctx context.Context, names []string) (ids []int64, err error) {
	for _, name := range names {
		for len(ids) < 1000 {
			s, err := c.probe(ctx, query{Target: new(optionCalled(c.o, name)), Purpose: asOption, Skip: ids})
			if err != nil {
				return nil, err
			}
			if s.Count == 0 || slices.Contains(ids, s.IDs[0]) {
				break
			}
			ids = append(ids, s.IDs...)
		}
	}
	return ids, nil
}

// errGone says that a choice took its dropdown away.
var errGone = errors.New("the dropdown is gone")

func ignoreGone(err error) error {
	if errors.Is(err, errGone) {
		return nil
	}
	return err
}

func (c *choosing) look(ctx context.Context, begin bool) error {
	d, err := ask[*dropdown](ctx, c.Executor, c.list.frame, "dropdown", struct {
		byID
		Begin bool `json:"begin"`
	}{byID{c.list.ID}, begin})
	if err == nil && d == nil {
		return errStale
	} else if err == nil {
		c.dropdown = *d
	}
	return err
}

// lookAfter looks once the page has reacted to a choice.
func (c *choosing) lookAfter(ctx context.Context) error {
	err := cmp.Or(c.awaitNavigation(ctx), c.awaitReaction(ctx))
	if err == nil {
		err = c.look(ctx, false)
	}
	if errors.Is(err, errStale) || c.list.frame.IsDetached() || c.list.frame.Page().IsClosed() {
		return errGone
	}
	return err
}

// place returns where name stands among what the dropdown shows as chosen, or -1.
func (c *choosing) place(name string) int {
	return slices.IndexFunc(c.Chosen, func(names []string) bool {
		if c.o.Match == plan.Contains {
			return textmatch.Mentions(names[0], name)
		}
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, textmatch.Fold(name)) })
	})
}

func (c *choosing) choose(ctx context.Context, name string, strangers []int64) error {
	at := c.place(name)
	switch {
	case at >= 0 && !c.o.Not:
		return nil
	case at >= 0 && at < len(c.Chips) && c.Chips[at] != 0:
		closer := &match{frame: c.list.frame, ID: c.Chips[at], Was: c.list.Was}
		return cmp.Or(c.touch(ctx, c.o, closer, gesture{do: click, shortcut: c.byMouse()}), c.lookAfter(ctx))
	}
	if !c.Open {
		if err := c.clickOn(ctx); err != nil {
			return err
		}
		if err := cmp.Or(c.awaitReaction(ctx), c.look(ctx, false)); err != nil {
			return err
		}
	}
	q := query{Target: new(optionCalled(c.o, name)), Purpose: asOption, Skip: strangers, Beside: c.list.ID}
	isTagField := c.TakesTags && !c.Offers
	s, err := c.probe(ctx, q)
	if err == nil && s.Count == 0 && c.Search != 0 { // a list that is searched shows its options only once they are typed
		search := &match{frame: c.list.frame, ID: c.Search, Was: c.list.Was}
		if err = c.typing(ctx, c.o, search, c.typingOver(name, search, false)); err == nil && isTagField && !c.o.Not {
			if made, err := c.makeTag(ctx, search, q); made || err != nil {
				return err
			}
		}
	}
	if err == nil {
		err = c.pick(ctx, c.o, q, at >= 0)
	}
	if err != nil {
		return err
	}
	return c.lookAfter(ctx)
}

// makeTag presses Enter in a field for tags that offers nothing for what was typed.
func (c *choosing) makeTag(ctx context.Context, field *match, q query) (made bool, err error) {
	if err := cmp.Or(c.settle(ctx, c.o), c.look(ctx, false)); err != nil {
		return false, err
	}
	if s, err := c.probe(ctx, q); err != nil || s.Count > 0 || c.Offers {
		return false, err
	}
	err = c.touch(ctx, c.o, field, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error { return h.Press("Enter") }})
	if err = cmp.Or(err, c.lookAfter(ctx)); err == nil && c.place(q.Target.Name) < 0 {
		err = fault.New(fault.NoEffect, "%s has no option %q, and made no tag of it", c.list.Was, q.Target.Name)
	}
	return true, err
}

// clickOn clicks the dropdown where it has no chip or button.
func (c *choosing) clickOn(ctx context.Context) error {
	spot, err := ask[*struct {
		ID int64
		At *playwright.Position
	}](ctx, c.Executor, c.list.frame, "openingSpot", byID{c.list.ID})
	if spot == nil || err != nil {
		return cmp.Or(err, errStale)
	}
	g := gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		return clickAt(h, spot.At, timeout)
	}}
	if spot.At == nil {
		g.shortcut = c.byMouse()
	}
	return c.touch(ctx, c.o, &match{frame: c.list.frame, ID: spot.ID, Was: c.list.Was}, g)
}

// close closes a list that stays open for further choices. One that has only opened a further level is left.
func (c *choosing) close(ctx context.Context, names []string) error {
	staysOpen := func() bool { return c.Open && !c.AwaitsButton && (c.Multiple || c.place(names[0]) >= 0) }
	if staysOpen() && !c.Multiple { // it may only be fading
		if err := cmp.Or(c.settle(ctx, c.o), c.lookAfter(ctx)); err != nil {
			return err
		}
	}
	keys := c.hands().Keyboard()
	ways := []func() error{
		func() error { return c.call(ctx, func() error { return keys.Press("Escape") }) },
		func() error { return c.clickOn(ctx) },
	}
	if c.InDialog && c.Search == 0 && c.isUncovered(ctx) { // Escape may close the dialog too
		slices.Reverse(ways)
	}
	for _, way := range ways {
		if !staysOpen() {
			return nil
		}
		if err := cmp.Or(way(), c.lookAfter(ctx)); err != nil {
			return err
		}
		if staysOpen() {
			if err := cmp.Or(c.settle(ctx, c.o), c.lookAfter(ctx)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *choosing) isUncovered(ctx context.Context) bool {
	m, err := c.read(ctx, c.list.element(), reading{State: "enabled"})
	return err == nil && m.State != nil && *m.State
}

// confirm raises a doubt if the dropdown shows that the choice did not take.
// One that shows other words than its options' own says nothing either way.
func (c *choosing) confirm(ctx context.Context, names []string, before [][]string) error {
	var rest calm
	isMissing := func(name string) bool { return c.place(name) >= 0 == c.o.Not }
	return c.poll().until(ctx, func(last bool) (bool, error) {
		unchanged := slices.EqualFunc(c.Chosen, before, slices.Equal)
		showsOnlyThese := len(c.Chosen) > 0 && !slices.ContainsFunc(c.Chosen, func(shown []string) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(shown[0], name) })
		})
		isSearchOnly := c.list.Typeable && len(c.Chosen) == 0
		tellsChoice := c.HoldsChoice && !c.AwaitsButton && !isSearchOnly && (unchanged || showsOnlyThese || c.ShowsOption && !c.Multiple)
		if !tellsChoice || !slices.ContainsFunc(names, isMissing) {
			return true, nil
		}
		u, err := c.unrest(ctx)
		if err == nil && (rest.settled(u) || last) && !c.Open {
			var shown []string
			for _, names := range c.Chosen {
				shown = append(shown, names[0])
			}
			c.doubt = lostEntry(&match{Was: c.list.Was}, "it shows "+describeAll(shown, "nothing"))
			return true, nil
		}
		return c.Open, cmp.Or(err, c.lookAfter(ctx))
	})
}
