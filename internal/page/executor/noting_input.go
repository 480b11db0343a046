package executor

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/noted"
)

// While a run takes notes, actions get these in place of Playwright's own
// page and handles. Whatever they call is noted, so an action needs no code for its export.

// hands returns the current tab, for an action to use its keyboard and mouse.
func (e *Executor) hands() playwright.Page {
	if e.notes == nil {
		return e.Page()
	}
	return notingPage{e.Page(), e.notes}
}

type notingPage struct {
	playwright.Page
	notes *notebook
}

func (p notingPage) Keyboard() playwright.Keyboard { return notingKeyboard{p.Page.Keyboard(), p.notes} }

func (p notingPage) Mouse() playwright.Mouse { return notingMouse{p.Page.Mouse(), p.notes} }

type notingKeyboard struct {
	keys  playwright.Keyboard
	notes *notebook
}

func (k notingKeyboard) note(call noted.Call, text string, do func() error) error {
	return k.notes.make(noted.Gesture{Device: noted.Keyboard, Call: call, Texts: []string{text}}, do)
}

func (k notingKeyboard) Down(key string) error {
	return k.note("Down", key, func() error { return k.keys.Down(key) })
}

func (k notingKeyboard) Up(key string) error {
	return k.note("Up", key, func() error { return k.keys.Up(key) })
}

func (k notingKeyboard) InsertText(text string) error {
	return k.note("InsertText", text, func() error { return k.keys.InsertText(text) })
}

func (k notingKeyboard) Press(key string, options ...playwright.KeyboardPressOptions) error {
	return k.note("Press", key, func() error { return k.keys.Press(key, options...) })
}

func (k notingKeyboard) Type(text string, options ...playwright.KeyboardTypeOptions) error {
	return k.note("Type", text, func() error { return k.keys.Type(text, options...) })
}

type notingMouse struct {
	mouse playwright.Mouse
	notes *notebook
}

// at returns a gesture at a point, which it ties to a box that the action
// measured: the latest that holds the point, or else the latest of all.
func (m notingMouse) at(call noted.Call, x, y float64) noted.Gesture {
	m.notes.mu.Lock()
	defer m.notes.mu.Unlock()
	g, held := noted.Gesture{Device: noted.Mouse, Call: call, X: x, Y: y}, false
	for _, box := range m.notes.boxes {
		across, down := (x-box.X)/box.Width, (y-box.Y)/box.Height
		if holds := min(across, down) >= 0 && max(across, down) <= 1; holds || !held {
			g.On, g.X, g.Y, held = box.of, math.Round(across*1000)/1000, math.Round(down*1000)/1000, holds
		}
	}
	return g
}

func (m notingMouse) Click(x, y float64, options ...playwright.MouseClickOptions) error {
	g, o := m.at("Click", x, y), only(options)
	g.Button, g.Times = string(valueOf(o.Button)), valueOf(o.ClickCount)
	return m.notes.make(g, func() error { return m.mouse.Click(x, y, options...) })
}

func (m notingMouse) Dblclick(x, y float64, options ...playwright.MouseDblclickOptions) error {
	return m.notes.make(m.at("Dblclick", x, y), func() error { return m.mouse.Dblclick(x, y, options...) })
}

func (m notingMouse) Move(x, y float64, options ...playwright.MouseMoveOptions) error {
	g := m.at("Move", x, y)
	g.Times = valueOf(only(options).Steps)
	return m.notes.make(g, func() error { return m.mouse.Move(x, y, options...) })
}

func (m notingMouse) Down(options ...playwright.MouseDownOptions) error {
	g := noted.Gesture{Device: noted.Mouse, Call: "Down", Button: string(valueOf(only(options).Button))}
	return m.notes.make(g, func() error { return m.mouse.Down(options...) })
}

func (m notingMouse) Up(options ...playwright.MouseUpOptions) error {
	g := noted.Gesture{Device: noted.Mouse, Call: "Up", Button: string(valueOf(only(options).Button))}
	return m.notes.make(g, func() error { return m.mouse.Up(options...) })
}

func (m notingMouse) Wheel(x, y float64) error {
	return m.notes.make(noted.Gesture{Device: noted.Mouse, Call: "Wheel", X: x, Y: y}, func() error { return m.mouse.Wheel(x, y) })
}

type notingHandle struct {
	playwright.ElementHandle
	notes *notebook
	on    noted.Locator
	gap   string // why there is no locator
}

func (h notingHandle) note(g noted.Gesture, do func() error) error {
	g.On = h.on
	h.notes.lack(h.gap)
	return h.notes.make(g, do)
}

func pointing(call noted.Call, at *playwright.Position, modifiers []playwright.KeyboardModifier, force *bool) noted.Gesture {
	g := noted.Gesture{Call: call, Placed: at != nil, X: valueOf(at).X, Y: valueOf(at).Y, Force: valueOf(force)}
	for _, key := range modifiers {
		g.Modifiers = append(g.Modifiers, string(key))
	}
	return g
}

func (h notingHandle) Click(options ...playwright.ElementHandleClickOptions) error {
	o := only(options)
	g := pointing("Click", o.Position, o.Modifiers, o.Force)
	if g.Button, g.Times = string(valueOf(o.Button)), valueOf(o.ClickCount); valueOf(o.Trial) {
		return h.ElementHandle.Click(options...)
	}
	return h.note(g, func() error { return h.ElementHandle.Click(options...) })
}

func (h notingHandle) Dblclick(options ...playwright.ElementHandleDblclickOptions) error {
	o := only(options)
	return h.note(pointing("Dblclick", o.Position, o.Modifiers, o.Force), func() error { return h.ElementHandle.Dblclick(options...) })
}

func (h notingHandle) Hover(options ...playwright.ElementHandleHoverOptions) error {
	o := only(options)
	return h.note(pointing("Hover", o.Position, o.Modifiers, o.Force), func() error { return h.ElementHandle.Hover(options...) })
}

func (h notingHandle) Focus() error {
	return h.note(noted.Gesture{Call: "Focus"}, h.ElementHandle.Focus)
}

func (h notingHandle) Fill(text string, options ...playwright.ElementHandleFillOptions) error {
	g := noted.Gesture{Call: "Fill", Texts: []string{text}, Force: valueOf(only(options).Force)}
	return h.note(g, func() error { return h.ElementHandle.Fill(text, options...) })
}

func (h notingHandle) Type(text string, options ...playwright.ElementHandleTypeOptions) error {
	return h.note(noted.Gesture{Call: "PressSequentially", Texts: []string{text}}, func() error { return h.ElementHandle.Type(text, options...) })
}

func (h notingHandle) Press(key string, options ...playwright.ElementHandlePressOptions) error {
	return h.note(noted.Gesture{Call: "Press", Texts: []string{key}}, func() error { return h.ElementHandle.Press(key, options...) })
}

func (h notingHandle) SelectText(options ...playwright.ElementHandleSelectTextOptions) error {
	return h.note(noted.Gesture{Call: "SelectText"}, func() error { return h.ElementHandle.SelectText(options...) })
}

func (h notingHandle) ScrollIntoViewIfNeeded(options ...playwright.ElementHandleScrollIntoViewIfNeededOptions) error {
	return h.note(noted.Gesture{Call: "ScrollIntoViewIfNeeded"}, func() error { return h.ElementHandle.ScrollIntoViewIfNeeded(options...) })
}

func (h notingHandle) SetInputFiles(files any, options ...playwright.ElementHandleSetInputFilesOptions) error {
	return h.note(noted.Gesture{Call: "SetInputFiles"}, func() error { return h.ElementHandle.SetInputFiles(files, options...) })
}

// SelectOption notes the options by their labels, which outlast their places.
func (h notingHandle) SelectOption(values playwright.SelectOptionValues, options ...playwright.ElementHandleSelectOptionOptions) (chosen []string, err error) {
	g := noted.Gesture{Call: "SelectOption", Texts: valueOf(values.Labels), Force: valueOf(only(options).Force)}
	for _, index := range valueOf(values.Indexes) {
		label, err := h.ElementHandle.Evaluate("(list, i) => list.options[i].label", index)
		if err != nil {
			return nil, err
		}
		g.Texts = append(g.Texts, fmt.Sprint(label))
	}
	err = h.note(g, func() (err error) {
		chosen, err = h.ElementHandle.SelectOption(values, options...)
		return err
	})
	return chosen, err
}

func (h notingHandle) DispatchEvent(kind string, init ...any) error {
	return h.note(h.scripted("DispatchEvent", kind, init), func() error { return h.ElementHandle.DispatchEvent(kind, init...) })
}

// Evaluate notes a script, unless it only asks something of the library.
func (h notingHandle) Evaluate(script string, arg ...any) (result any, err error) {
	if strings.Contains(script, "__openqa") {
		return h.ElementHandle.Evaluate(script, arg...)
	}
	err = h.note(h.scripted("Evaluate", script, arg), func() (err error) {
		result, err = h.ElementHandle.Evaluate(script, arg...)
		return err
	})
	return result, err
}

func (h notingHandle) scripted(call noted.Call, script string, args []any) noted.Gesture {
	arg, err := json.Marshal(only(args))
	if _, isHandle := only(args).(playwright.JSHandle); isHandle || err != nil {
		h.notes.lack("it hands the page an object that cannot be written down")
	}
	return noted.Gesture{Call: call, Script: script, Arg: string(arg)}
}

// BoundingBox keeps the box, so that the mouse's next points can be tied to the element.
func (h notingHandle) BoundingBox() (*playwright.Rect, error) {
	box, err := h.ElementHandle.BoundingBox()
	if box != nil && box.Width*box.Height > 0 {
		h.notes.lack(h.gap)
		h.notes.mu.Lock()
		defer h.notes.mu.Unlock()
		h.notes.boxes = append(h.notes.boxes, measured{*box, h.on})
	}
	return box, err
}

// only returns the one optional argument, or its zero value.
func only[T any](options []T) (first T) {
	if len(options) > 0 {
		return options[0]
	}
	return first
}

func valueOf[T any](p *T) (value T) {
	if p != nil {
		return *p
	}
	return value
}
