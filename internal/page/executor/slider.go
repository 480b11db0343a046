package executor

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// A slider is how a slider or a spin button stands.
type slider struct {
	Value, Min, Max float64
	Text            string // its value in words
	Vertical        bool
	Track           int64
}

// A sliding is a slider on its way to a value.
type sliding struct {
	*Executor
	o *operation
	m *match
	slider
}

// mostPresses bounds the keys of one move.
const mostPresses = 500

// slide moves a slider to o's Value: by the keys of the ARIA pattern, or else with the mouse.
func (e *Executor) slide(ctx context.Context, o *operation, m *match) error {
	s := &sliding{Executor: e, o: o, m: m}
	if err := s.look(ctx); err != nil {
		return err
	}
	goal, err := textmatch.ReadNumber(o.Value, "en")
	isNumber := err == nil
	arrived := func() bool {
		return strings.EqualFold(s.Text, textmatch.Fold(o.Value)) || isNumber && math.Abs(s.Value-goal) < 1e-9
	}
	switch {
	case arrived():
		return nil
	case m.Barred:
		return fault.New(fault.NotReady, "%s is disabled", m.Was)
	case !isNumber && s.Text == "":
		return fault.New(fault.Invalid, "%s takes a number, and %q is none", m.Was, o.Value)
	case !isNumber:
		err = s.walk(ctx, arrived)
	case m.Was.Role == "slider" && (goal < s.Min || goal > s.Max):
		return fault.New(fault.NotReady, "%s goes only from %v to %v", m.Was, s.Min, s.Max)
	case m.Was.Tag == "input":
		err = s.setInput(ctx, goal)
	default:
		err = s.stepTo(ctx, goal)
	}
	if err != nil {
		return err
	}
	if e.entered = m; !arrived() {
		e.doubt = lostEntry(m, "it stands at "+strconv.FormatFloat(s.Value, 'f', -1, 64))
	}
	return nil
}

func (s *sliding) look(ctx context.Context) error {
	now, err := ask[*slider](ctx, s.Executor, s.m.frame, "slider", byID{s.m.ID})
	if err == nil && now == nil {
		return errStale
	} else if err == nil {
		s.slider = *now
	}
	return err
}

// move makes a gesture, and returns how far the slider went.
func (s *sliding) move(ctx context.Context, do func(playwright.ElementHandle, time.Duration) error) (float64, error) {
	from := s.Value
	err := s.typing(ctx, s.o, s.m, gesture{do: do})
	if err == nil {
		err = s.awaitReaction(ctx)
	}
	if err == nil {
		err = s.look(ctx)
	}
	return s.Value - from, err
}

func (s *sliding) press(ctx context.Context, key string, times int) (float64, error) {
	return s.move(ctx, func(h playwright.ElementHandle, _ time.Duration) (err error) {
		for i := 0; i < min(times, mostPresses) && err == nil; i++ {
			err = h.Press(key)
		}
		return err
	})
}

// setInput sets a native slider, which may be hidden behind a thumb that the page draws.
func (s *sliding) setInput(ctx context.Context, goal float64) error {
	_, err := s.move(ctx, func(h playwright.ElementHandle, timeout time.Duration) error {
		return h.Fill(strconv.FormatFloat(goal, 'f', -1, 64), playwright.ElementHandleFillOptions{Force: new(true), Timeout: milliseconds(timeout)})
	})
	if isMalformed(err) {
		return fault.New(fault.NotReady, "%s has no step at %v", s.m.Was, goal)
	}
	return err
}

// stepTo presses each pair of keys once to learn its step, and then as often as it takes.
func (s *sliding) stepTo(ctx context.Context, goal float64) error {
	from := s.Value
	pairs := [][2]string{{"ArrowUp", "ArrowDown"}, {"ArrowRight", "ArrowLeft"}}
	if math.Abs(goal-from) > (s.Max-s.Min)/5 && math.Abs(goal-from) > 20 {
		pairs = append([][2]string{{"PageUp", "PageDown"}}, pairs...)
	}
	for _, pair := range pairs {
		if s.Value == goal {
			return nil
		}
		key, opposite := pair[0], pair[1]
		if goal < s.Value {
			key, opposite = opposite, key
		}
		step, err := s.press(ctx, key, 1)
		if err != nil {
			return err
		} else if step == 0 {
			continue
		}
		times := int(math.Round((goal - s.Value) / step))
		if times < 0 {
			key, times = opposite, -times
		}
		if _, err := s.press(ctx, key, times); err != nil {
			return err
		}
	}
	if s.Value != from || s.m.Was.Role != "slider" {
		return nil
	}
	return s.dragTo(ctx, (goal-s.Min)/(s.Max-s.Min))
}

// dragTo drags the slider to a share of its track.
func (s *sliding) dragTo(ctx context.Context, share float64) error {
	track, err := s.take(ctx, element{s.m.frame, s.Track}, false)
	if err != nil {
		return err
	}
	mouse := s.hands().Mouse()
	_, err = s.move(ctx, func(h playwright.ElementHandle, timeout time.Duration) error {
		if err := hover(h, timeout); err != nil {
			return err
		}
		box, err := track.BoundingBox()
		if box == nil || err != nil {
			return errors.Join(err, errStale)
		}
		x, y := box.X+box.Width*share, box.Y+box.Height/2
		if s.Vertical {
			x, y = box.X+box.Width/2, box.Y+box.Height*(1-share)
		}
		return errors.Join(mouse.Down(), mouse.Move(x, y, playwright.MouseMoveOptions{Steps: new(4)}), mouse.Up())
	})
	return err
}

// walk goes to one end and then to the other, until the slider says the wanted words.
func (s *sliding) walk(ctx context.Context, arrived func() bool) error {
	for _, key := range []string{"ArrowLeft", "ArrowRight"} {
		for step, presses := 1.0, 0; step != 0 && !arrived() && presses < mostPresses; presses++ {
			var err error
			if step, err = s.press(ctx, key, 1); err != nil {
				return err
			}
		}
	}
	return nil
}
