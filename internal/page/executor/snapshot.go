package executor

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/blot"
)

const masked = "********"

// A field is an input whose value must not be seen.
type field struct {
	frame    playwright.Frame
	ID       int64
	Value    string
	Password bool
}

func (e *Executor) secretFields(ctx context.Context) ([]field, error) {
	var all []field
	for _, frame := range e.Page().Frames() {
		if frame.URL() == "" {
			continue
		}
		fields, err := ask[[]field](ctx, e, frame, "fields", none{})
		if err != nil && !frame.IsDetached() {
			return nil, err
		}
		for _, f := range fields {
			if f.Password { // however it was typed
				e.opts.Secrets.AddPassword(f.Value)
			}
			if f.frame = frame; f.Password || e.opts.Secrets.In(f.Value) {
				all = append(all, f)
			}
		}
	}
	return all, nil
}

// Snapshot returns the address, the tabs and the accessibility tree of the
// page, with [ref=e7] marks for TargetOf. It waits for the page to react to
// the last action. Passwords are masked, and secrets are placeholders.
func (e *Executor) Snapshot(ctx context.Context) (string, error) {
	var text string
	err := e.poll().until(ctx, func(bool) (done bool, err error) {
		text, err = e.snapshot(ctx)
		return true, err
	})
	if open, _ := e.events.dialog(); open != nil {
		text, err = fmt.Sprintf("The browser shows a %s dialog, which must be answered first: %q\n", open.Type(), open.Message()), nil
	}
	if err != nil {
		return "", e.explain(ctx, err)
	}
	return e.opts.Secrets.Except(e.step.Text).Text(text), nil
}

func (e *Executor) snapshot(ctx context.Context) (string, error) {
	for _, wait := range []func(context.Context) error{e.instrument, e.awaitNavigation, e.awaitReaction} {
		if err := wait(ctx); err != nil {
			return "", err
		}
	}
	tabs, err := e.Tabs(ctx)
	if err != nil {
		return "", err
	}
	hidden, err := e.secretFields(ctx)
	if err != nil {
		return "", err
	}
	page := e.Page()
	tree, err := await(ctx, e, func() (string, error) {
		return page.AriaSnapshot(playwright.PageAriaSnapshotOptions{Mode: playwright.AriaSnapshotModeAi})
	})
	var out strings.Builder
	for i, tab := range tabs {
		if tab.Current {
			fmt.Fprintf(&out, "URL: %s\nTitle: %s\n", tab.URL, tab.Title)
		} else {
			fmt.Fprintf(&out, "Other tab %d: %s\n", i+1, tab)
		}
	}
	_, dialogs := e.events.dialog()
	for _, message := range dialogs {
		fmt.Fprintf(&out, "Browser dialog, now closed: %q\n", message)
	}
	for _, message := range e.goneMessages(ctx) {
		fmt.Fprintf(&out, "Message, now gone: %q\n", message)
	}
	for _, d := range e.events.downloaded() {
		fmt.Fprintf(&out, "Downloaded: %q\n", d.SuggestedFilename())
	}
	return out.String() + maskValues(tree, hidden), err
}

var fieldLine = regexp.MustCompile(`^\s*- '?(textbox|searchbox|combobox|spinbutton)\b`)

// maskValues hides the fields' values in a snapshot: where a field shows its
// value, and in the names that the rows and cells around it take from it.
// Elsewhere a short value is more likely a label that happens to be the same.
func maskValues(tree string, fields []field) string {
	lines := strings.Split(tree, "\n")
	indent := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	for _, f := range fields {
		if !f.Password && len(f.Value) >= 4 {
			continue // the redactor finds it, and names it
		}
		value := strings.Join(strings.Fields(f.Value), " ")
		quoted := strconv.Quote(value)
		inName := quoted[1 : len(quoted)-1]
		for i, line := range lines {
			head, found := strings.CutSuffix(line, ": "+value)
			if !found {
				head, found = strings.CutSuffix(line, ": "+quoted)
			}
			if !found || !fieldLine.MatchString(line) && !strings.HasSuffix(head, "- text") {
				continue
			}
			lines[i] = head + ": " + masked
			for above, depth := i-1, indent(i); above >= 0; above-- {
				if open, end := strings.IndexByte(lines[above], '"'), strings.LastIndexByte(lines[above], '"'); indent(above) < depth {
					if depth = indent(above); open < end && !fieldLine.MatchString(lines[above]) {
						name := textmatch.Replace(textmatch.Replace(lines[above][open:end], inName, masked), strings.ReplaceAll(inName, "'", "''"), masked)
						lines[above] = lines[above][:open] + name + lines[above][end:]
					}
				}
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Screenshot returns a PNG of the viewport with passwords, secrets and what
// the CSS selectors of mask match blotted out and, if outline is set, the step's latest target outlined.
func (e *Executor) Screenshot(ctx context.Context, outline bool, mask ...string) ([]byte, error) {
	image, err := e.screenshot(ctx, outline, mask)
	if err != nil {
		return nil, e.explain(ctx, err)
	}
	return image, nil
}

func (e *Executor) screenshot(ctx context.Context, outline bool, mask []string) ([]byte, error) {
	type paint struct {
		Outline []int64 `json:"outline,omitempty"`
		Blot    []int64 `json:"blot,omitempty"`
	}
	hidden, err := e.secretFields(ctx)
	if err != nil {
		return nil, err
	}
	paints := map[playwright.Frame]paint{}
	if outline && e.last.frame != nil && !e.last.frame.IsDetached() {
		paints[e.last.frame] = paint{Outline: []int64{e.last.id}}
	}
	for _, f := range hidden {
		paints[f.frame] = paint{paints[f.frame].Outline, append(paints[f.frame].Blot, f.ID)}
	}
	for frame, p := range paints {
		if _, err := ask[*none](ctx, e, frame, "paint", p); err != nil {
			return nil, err
		}
		defer ask[*none](ctx, e, frame, "paint", paint{}) //nolint:errcheck // a page that has gone needs no cleaning
	}
	page := e.Page()
	options := playwright.PageScreenshotOptions{MaskColor: new("#888"), Scale: playwright.ScreenshotScaleCss}
	for _, frame := range page.Frames() {
		for _, selector := range mask {
			options.Mask = append(options.Mask, frame.Locator(selector))
		}
	}
	return await(ctx, e, func() ([]byte, error) { return blot.Screenshot(page, e.opts.Secrets, options) })
}
