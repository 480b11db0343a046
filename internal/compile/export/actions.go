package export

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// actions prints the actions that are no gestures: they find no element, or only
// read one. Any other action is printed as the gestures that the run made.
var actions = map[plan.Kind]func(*block, noted.Operation) string{
	plan.Back:         statement("page.moved(page.GoBack())"),
	plan.Forward:      statement("page.moved(page.GoForward())"),
	plan.Reload:       statement("page.moved(page.Reload())"),
	plan.CloseTab:     statement("page.closeTab()"),
	plan.ClearCookies: statement("page.do(page.Context().ClearCookies())"),
	plan.ClearStorage: statement(`page.do(failure(page.Evaluate("localStorage.clear(); sessionStorage.clear()")))`),
	plan.Settle:       statement("page.rest()"),

	plan.Navigate: func(b *block, n noted.Operation) string { return "page.visit(" + b.address(n.Op.Value) + ")" },
	plan.OpenTab: func(b *block, n noted.Operation) string {
		if n.Op.Value == "" {
			return "page.openTab()"
		}
		return "page.openTab()\npage.visit(" + b.address(n.Op.Value) + ")"
	},
	plan.SwitchTab: func(b *block, n noted.Operation) string {
		if n.Op.Name == "" {
			return "page.switchToTab(" + b.required(n.Op.Value) + ")"
		}
		return "page.switchTab(" + quote(n.Op.Name) + ")"
	},
	plan.Scroll: func(b *block, n noted.Operation) string {
		if len(n.Gestures) > 0 {
			return b.gestures(n, false)
		}
		pixels, _ := strconv.Atoi(n.Op.Value)
		return fmt.Sprintf("page.scroll(%s, %q, %d)", b.subject(n, `page.Locator(":root")`), cmp.Or(n.Op.Name, "down"), pixels)
	},
	plan.Resize: func(b *block, n noted.Operation) string {
		var width, height int
		if _, err := fmt.Sscanf(n.Op.Value, "%dx%d", &width, &height); err != nil {
			return "page.resize(" + b.text(n.Op.Value) + ")"
		}
		return fmt.Sprintf("page.do(page.SetViewportSize(%d, %d))", width, height)
	},
	plan.Remember: remembering(func(b *block, n noted.Operation) string {
		if n.Op.Target == nil {
			return "page.address"
		}
		return b.textOf(n)
	}),
	plan.Sleep: func(b *block, n noted.Operation) string {
		d, err := time.ParseDuration(n.Op.Value)
		if err != nil {
			return "page.sleep(" + b.text(n.Op.Value) + ")"
		}
		return "time.Sleep(" + duration(d) + ")"
	},
}

func statement(code string) func(*block, noted.Operation) string {
	return func(*block, noted.Operation) string { return code }
}

// action returns the statements of n, which the operations following come after.
func (b *block) action(n noted.Operation, following []noted.Operation) string {
	var code string
	switch own := actions[n.Op.Kind]; {
	case n.Skipped && n.Op.Kind == plan.Click && len(n.Op.Values) == 0:
		code = "page.do(" + b.locator(n.Subject) + ".Visible().First().Click())"
	case n.Skipped:
		code = b.untried()
	case own != nil:
		code = own(b, n)
	case n.Idle && n.Effect == nil:
		b.note("the page was in that state already, so the export does nothing here")
		code = "page.rest()"
	default:
		code = b.gestures(n, len(following) > 0 && following[0].Fleeting)
	}
	if n.Op.Kind.ChangesPage() {
		code = b.keepEarlier(following) + b.foresee(following) + code
	}
	if !n.Op.Optional || n.Op.Target == nil {
		return code
	}
	target := n.Subject
	if len(n.Gestures) > 0 {
		target = n.Gestures[0].On
	}
	return fmt.Sprintf("if page.holds(countOf(%s), atLeast(\"1\")) {\n%s\n}", b.locator(target), code)
}

// untried returns the code of a branch that the run did not take.
func (b *block) untried() string {
	const why = "its condition was false in the run, so the export fails where it is true"
	b.note(why)
	return "page.todo(" + quote(Note{b.step.Pos.File, b.step.Pos.Line, why}.String()) + ")"
}

// subject returns the locator of n's target, or otherwise if it has none.
func (b *block) subject(n noted.Operation, otherwise string) string {
	if n.Op.Target == nil && n.Subject == nil {
		return otherwise
	}
	return b.locator(n.Subject)
}

// address gives a bare host its scheme, as a run does.
func (b *block) address(text string) string {
	if whole, err := executor.Resolve("", text); err == nil && len(placeholder.Find(text)) == 0 {
		text = whole
	}
	return b.escaped(text, inAddress)
}

func (b *block) upload(to noted.Locator, op plan.Op) string {
	files := op.Values
	if op.Kind == plan.Fill {
		files = []string{op.Value}
	}
	return fmt.Sprintf("page.upload(%s, %s, %s)", b.locator(to), quote(path.Dir(b.spec.File)), b.texts(files))
}

// answerOf returns how n answers one of the browser's own dialogs, if it does.
func answerOf(n noted.Operation) (accepts, answers bool) {
	if i := slices.IndexFunc(n.Gestures, func(g noted.Gesture) bool { return g.Device == noted.Dialog }); i >= 0 {
		return n.Gestures[i].Call == "Accept", true
	}
	return n.Op.Kind == plan.AcceptDialog, n.Op.Kind == plan.AcceptDialog || n.Op.Kind == plan.DismissDialog
}

// foresee returns what must precede an action for the sake of the operations
// after it: Playwright's action does not return while a dialog is open.
func (b *block) foresee(following []noted.Operation) string {
	forget, answers := "", ""
	for _, n := range following {
		switch accepts, isAnswer := answerOf(n); {
		case n.Op.Kind == plan.CheckDialog || n.Op.Kind == plan.CheckDownload:
			forget = "page.forget()\n"
		case !isAnswer && n.Op.Kind.ChangesPage():
			return forget + answers
		case !isAnswer:
		case accepts:
			answers += "page.willAccept(" + b.text(n.Op.Value) + ")\n"
			b.foreseen++
		default:
			answers += "page.willDismiss()\n"
			b.foreseen++
		}
	}
	return forget + answers
}

func (b *block) answered(op plan.Op) string {
	if b.foreseen == 0 {
		b.lack(errors.New("the dialog is answered apart from the action that opens it: put both in one test, hook or fixture"))
		return ""
	}
	if b.foreseen--; op.Optional {
		return "page.answeredIfShown()"
	}
	return "page.answered()"
}
