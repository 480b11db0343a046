package export

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// gestures holds the actions that are one call on their target.
var gestures = map[plan.Kind]string{
	plan.Click:       "Click()",
	plan.DoubleClick: "Dblclick()",
	plan.RightClick:  "Click(playwright.LocatorClickOptions{Button: playwright.MouseButtonRight})",
	plan.Hover:       "Hover()",
	plan.Focus:       "Focus()",
	plan.Toggle:      "Click()",
	plan.Tick:        "Check()",
}

// statements holds the actions that take nothing.
var statements = map[plan.Kind]string{
	plan.Back:         "page.moved(page.GoBack())",
	plan.Forward:      "page.moved(page.GoForward())",
	plan.Reload:       "page.moved(page.Reload())",
	plan.CloseTab:     "page.closeTab()",
	plan.ClearCookies: "page.do(page.Context().ClearCookies())",
	plan.ClearStorage: `page.evaluated(page.Evaluate("localStorage.clear(); sessionStorage.clear()"))`,
	plan.Settle:       "page.rest()",
}

// action returns the statements of op.
func (b *block) action(op plan.Op) (string, error) {
	if err := op.Validate(); err != nil {
		return "", err
	}
	target := "nil"
	if op.Target != nil {
		target = b.locate(op.Target, op)
		if op.Target.Fingerprint == nil && !op.Optional && op.Target.CSS+op.Target.XPath+op.Target.TestID == "" {
			b.note(fmt.Sprintf("%s has no recording, so its locator is a guess: run the test, then export it", op.Target))
		}
	}
	code, err := b.statement(op, target)
	return code + "\n", err
}

func do(target, format string, args ...any) string {
	return "page.do(" + target + "." + fmt.Sprintf(format, args...) + ")"
}

func (b *block) statement(op plan.Op, target string) (string, error) {
	switch op.Kind {
	case plan.Navigate:
		return "page.visit(" + b.address(op.Value) + ")", nil
	case plan.OpenTab:
		if op.Value == "" {
			return "page.openTab()", nil
		}
		return "page.openTab()\npage.visit(" + b.address(op.Value) + ")", nil
	case plan.SwitchTab:
		if op.Name == "" {
			return "page.switchToTab(" + b.required(op.Value) + ")", nil
		}
		return "page.switchTab(" + quote(op.Name) + ")", nil
	case plan.Fill, plan.Type:
		return b.fill(op, target), nil
	case plan.Select:
		if op.Match == plan.Contains {
			return "page.chooseContaining(" + cmp.Or(target, `page.Locator("select")`) + ", " + b.texts(op.Values) + ")", nil
		}
		if op.Target != nil {
			return "page.choose(" + target + ", " + b.texts(op.Values) + ")", nil
		}
		var picks []string
		for _, name := range op.Values {
			picks = append(picks, "page.pick("+b.required(name)+")")
		}
		return strings.Join(picks, "\n"), nil
	case plan.Press:
		if op.Target == nil {
			target = "page.Keyboard()"
		}
		return do(target, "Press(%s)", b.text(op.Value)), nil
	case plan.Submit:
		return "page.submit(" + target + ")", nil
	case plan.Drag:
		return do(target, "DragTo(%s, playwright.LocatorDragToOptions{Steps: playwright.Int(8)})", b.locate(op.To, op)), nil
	case plan.Upload:
		if op.Target == nil {
			target = `page.Locator("input[type=file]")`
		}
		return b.upload(target, op.Values), nil
	case plan.Download:
		return "page.download(" + target + ")", nil
	case plan.Scroll:
		if op.Name == "" && op.Target != nil {
			return do(target, "ScrollIntoViewIfNeeded()"), nil
		}
		pixels, _ := strconv.Atoi(op.Value)
		return fmt.Sprintf("page.scroll(%s, %q, %d)", target, cmp.Or(op.Name, "down"), pixels), nil
	case plan.Resize:
		var width, height int
		if _, err := fmt.Sscanf(op.Value, "%dx%d", &width, &height); err != nil {
			return "page.resize(" + b.text(op.Value) + ")", nil
		}
		return do("page", "SetViewportSize(%d, %d)", width, height), nil
	case plan.Remember:
		if op.Target == nil {
			return fmt.Sprintf("page.remember(%s, page.address)", quote(op.Name)), nil
		}
		return fmt.Sprintf("page.remember(%s, %s)", quote(op.Name), b.textOf(op, target)), nil
	case plan.Sleep:
		d, err := time.ParseDuration(op.Value)
		if err != nil {
			return "page.sleep(" + b.text(op.Value) + ")", nil
		}
		return "time.Sleep(" + duration(d) + ")", nil
	case plan.Tool:
		return "", fmt.Errorf("the tool %s runs only in openqa", op.Name)
	}
	switch gesture := gestures[op.Kind]; {
	case op.Kind == plan.Tick && op.Not:
		return do(target, "Uncheck()"), nil
	case op.Kind == plan.Click && len(op.Values) > 0:
		return do(target, "Click(playwright.LocatorClickOptions{Modifiers: []playwright.KeyboardModifier%s})", strings.TrimPrefix(stringList(op.Values), "[]string")), nil
	case gesture != "":
		return do(target, "%s", gesture), nil
	case statements[op.Kind] != "":
		return statements[op.Kind], nil
	}
	return "", notExported(op.Kind)
}

func notExported(kind plan.Kind) error {
	return fmt.Errorf("the operation %s cannot be exported: %s", kind, kind.Definition().Lacks.Export)
}

// address gives a bare host its scheme, as a run does.
func (b *block) address(text string) string {
	if whole, err := executor.Resolve("", text); err == nil && len(placeholder.Find(text)) == 0 {
		text = whole
	}
	return b.escaped(text, inAddress)
}

// fill sets a field in the way that its kind takes.
func (b *block) fill(op plan.Op, target string) string {
	value := b.text(op.Value)
	switch {
	case op.Target == nil && op.Kind == plan.Type:
		return do("page.focused()", "PressSequentially(%s)", value)
	case op.Target == nil:
		return do("page.focused()", "Fill(%s)", value)
	case op.Kind == plan.Type:
		return do(target, `Press("ControlOrMeta+End")`) + "\n" + do(target, "PressSequentially(%s)", value)
	}
	switch was := cmp.Or(op.Target.Fingerprint, &plan.Fingerprint{}); {
	case was.Type == "file":
		return b.upload(target, []string{op.Value})
	case was.Role == "radio" && was.Field != "":
		group := fmt.Sprintf("page.Locator(attribute(\"name\", %s))", b.text(was.Field))
		return do(group, "And(page.option(%s)).Check()", value)
	case slices.Contains([]string{"checkbox", "switch", "radio"}, was.Role):
		return do(target, "SetChecked(yes(%s))", value)
	case was.Tag != "input" && slices.Contains([]string{"combobox", "listbox", "group", "radiogroup", "button"}, was.Role):
		return "page.choose(" + target + ", " + value + ")"
	}
	return do(target, "Fill(%s)", value)
}

func (b *block) upload(target string, files []string) string {
	return fmt.Sprintf("page.upload(%s, %s, %s)", target, quote(path.Dir(b.spec.File)), b.texts(files))
}

// isAnswer reports whether op answers one of the browser's own dialogs. A
// click on OK or Cancel did so if it left no element in the recording.
func isAnswer(op plan.Op) bool {
	if t := op.Target; op.Kind == plan.Click && t != nil && t.Fingerprint == nil && !op.Optional {
		return (strings.EqualFold(t.Name, "ok") || strings.EqualFold(t.Name, "cancel")) && (t.In == nil || mayBeDialog(t.In))
	}
	return op.Kind == plan.AcceptDialog || op.Kind == plan.DismissDialog
}

// mayBeDialog reports whether t may mean one of the browser's own dialogs.
func mayBeDialog(t *plan.Target) bool {
	return t != nil && t.Fingerprint == nil && slices.Contains([]string{"dialog", "alertdialog", "alert"}, t.Role) && t.String() == "the "+t.Role
}

// foresee returns what must precede an action for the sake of the operations
// after it: Playwright's action does not return while a dialog is open.
func (b *block) foresee(following plan.Plan) string {
	forget, answers := "", ""
	for _, op := range following {
		switch {
		case op.Kind == plan.CheckDialog || op.Kind == plan.CheckDownload || op.Kind.IsCheck() && mayBeDialog(op.Target):
			forget = "page.forget()\n"
		case !isAnswer(op) && op.Kind.ChangesPage():
			return forget + answers
		case !isAnswer(op):
		case op.Kind == plan.DismissDialog || op.Kind == plan.Click && strings.EqualFold(op.Target.Name, "cancel"):
			answers += "page.willDismiss()\n"
			b.foreseen++
		default:
			answers += "page.willAccept(" + b.text(op.Value) + ")\n"
			b.foreseen++
		}
	}
	return forget + answers
}

func (b *block) answered(op plan.Op) (string, error) {
	if b.foreseen == 0 {
		return "", errors.New("the dialog is answered apart from the action that opens it: put both in one test, hook or fixture")
	}
	if b.foreseen--; op.Optional {
		return "page.answeredIfShown()\n", nil
	}
	return "page.answered()\n", nil
}
