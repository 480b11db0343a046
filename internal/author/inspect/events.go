package inspect

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// An Event is something that a person did. Its texts are the page's own, secrets and all.
type Event struct {
	Op       plan.Op // less its targets; a check is of what they pointed at, or of an alert
	Ways, To []Way
	Frame    int
	Tab      playwright.Page `json:"-"`

	Password   bool // Op.Value is one
	Incidental bool // it only moved the focus
	Chosen     bool // the files were asked for by the click before
	Leaving    bool // the page itself is about to load another, or to close
	Arriving   bool // a page has loaded

	File    string // the name of an uploaded file, whose
	Content []byte // content comes after the upload
}

// Element identifies the event's element, or is 0.
func (e Event) Element() int64 {
	if len(e.Ways) == 0 {
		return 0
	}
	return e.Ways[0].ID
}

// Watch is Prepare for a context in which a person's events are wanted. tell
// gets them in order, and must not block or use the browser.
func Watch(c *browser.Context, tell func(Event)) error {
	token := rand.Text()
	c.OnConsole(func(m playwright.ConsoleMessage) {
		text, ours := strings.CutPrefix(m.Text(), token)
		if e := (Event{Tab: m.Page()}); ours && json.Unmarshal([]byte(text), &e) == nil {
			tell(e)
		}
	})
	watch := func(tab playwright.Page) {
		tab.OnClose(func(playwright.Page) { tell(Event{Op: plan.Op{Kind: plan.CloseTab}, Frame: -1, Tab: tab}) })
	}
	watch(c.Page)
	c.OnPage(watch)
	return install(c, `recordPerson("`+token+`");`)
}

// Step words an event whose Op is as a step would hold it. It returns "" if no
// words find the same element.
func (p Page) Step(ctx context.Context, e Event) string {
	ways, to := p.targets(ctx, e.Ways, e.Frame), p.targets(ctx, e.To, e.Frame)
	op := e.Op
	// Namesakes in other frames can be told only while the element is still there.
	alone := slices.DeleteFunc(slices.Clone(ways), func(way Way) bool {
		op.Target = way.Target
		return !p.isAlone(ctx, op, way)
	})
	if ways = append(alone, ways...); !op.Kind.Is(plan.NeedsTarget) && op.Kind != plan.Fill && op.Kind != plan.Select {
		ways = append(ways, Way{})
	}
	if op.Kind != plan.Drag {
		to = []Way{{}}
	}
	for _, way := range ways {
		for _, destination := range to {
			op.Target, op.To = way.Target, destination.Target
			if step := Sentence(op); step != "" && p.Secrets.Retype(step) == step {
				return step
			}
		}
	}
	return ""
}

// Arm has the next click, in any frame, point at something to check. It also disarms.
func (p Page) Arm(ctx context.Context, armed bool) {
	for _, frame := range p.Executor.Page().Frames() {
		if p.Executor.Shows(ctx, frame) {
			_, _ = executor.Ask[bool](ctx, p.Executor, frame, "armPointing", armed) // a frame that has gone takes no click
		}
	}
}
