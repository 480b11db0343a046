// Package inspect puts a live page into the words of steps: what is on it, and
// what a person does to it.
//
// The page says which targets find an element and nothing else. Each is put
// into words here, and those words count only if the grammar reads the same
// target back.
package inspect

import (
	"context"
	"embed"
	"fmt"
	"slices"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/executor"
)

//go:embed js/*.js
var scripts embed.FS

// Prepare fits a new context for a Page. It must come before the context's first step.
func Prepare(c *browser.Context) error { return install(c, "") }

func install(c *browser.Context, start string) error {
	var code []byte
	for _, name := range []string{"ways", "look", "record"} {
		source, _ := scripts.ReadFile("js/" + name + ".js") // embedded, so it is there
		code = append(code, source...)
	}
	return c.AddInitScript(playwright.Script{Content: new(executor.Extended(fmt.Sprintf("{%s%s}", code, start)))})
}

// A Page is the current tab of a test. It serves one goroutine at a time.
type Page struct {
	Executor *executor.Executor
	Secrets  *secret.Redactor
	Values   *placeholder.Values
}

// A Way is a target that finds just the element with that ID, in its frame.
type Way struct {
	Target *plan.Target
	ID     int64
}

// Written returns a text of the page as a step holds it: with placeholders for
// secrets, and for the values that differ from run to run.
func (p Page) Written(text string) string {
	return p.Secrets.Replayable("").Text(p.Values.Restorer("")(text))
}

// targets returns ways as steps hold them, for an element in the top page's
// frame of that index, or in none if it is negative.
func (p Page) targets(ctx context.Context, ways []Way, frame int) []Way {
	var scope *plan.Target
	if frame >= 0 { // with no scope, the name may yet be the only one of its kind
		scope, _ = executor.Ask[*plan.Target](ctx, p.Executor, p.Executor.Page().MainFrame(), "frameScope", frame)
	}
	ways = slices.Clone(ways)
	for i := range ways {
		t := ways[i].Target.Clone()
		outermost := t
		for outermost.In != nil {
			outermost = outermost.In
		}
		outermost.In = scope.Clone()
		t.Walk(func(part *plan.Target) { part.Name, part.Text = p.Written(part.Name), p.Written(part.Text) })
		ways[i].Target = t
	}
	return ways
}

// isAlone reports whether no other frame holds a match for op's target, which is way's.
func (p Page) isAlone(ctx context.Context, op plan.Op, way Way) bool {
	if len(p.Executor.Page().Frames()) == 1 {
		return true
	}
	p.Executor.Begin(executor.Step{Values: p.Values})
	return p.Executor.Finds(ctx, op, way.ID)
}
