package export

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
)

// The operations on what is around the page: mocks, requests, what the browser keeps, the clock and the mail.

func init() {
	actions[plan.Mock] = (*block).mock
	actions[plan.GoOffline], actions[plan.GoOnline] = statement("page.setOffline(true)"), statement("page.setOffline(false)")
	actions[plan.Screenshot] = statement("page.keepScreenshot()")
	actions[plan.SetClock] = func(b *block, n noted.Operation) string { return "page.setClock(" + b.text(n.Op.Value) + ")" }
	actions[plan.AdvanceClock] = func(b *block, n noted.Operation) string { return "page.advanceClock(" + b.text(n.Op.Value) + ")" }
	actions[plan.OpenEmail] = func(b *block, n noted.Operation) string { return "page.openEmail(" + b.email(n.Op) + ")" }
	actions[plan.SetCookie] = storing("Cookie", "")
	actions[plan.SetLocalStorage], actions[plan.SetSessionStorage] = storing("Item", `"localStorage", `), storing("Item", `"sessionStorage", `)

	claims[plan.CheckCookie] = stored("page.cookieOf(")
	claims[plan.CheckLocalStorage], claims[plan.CheckSessionStorage] = stored(`page.itemOf("localStorage", `), stored(`page.itemOf("sessionStorage", `)
	claims[plan.CheckRequest] = (*block).request
	claims[plan.CheckResponse] = func(b *block, n noted.Operation) claim {
		read := fmt.Sprintf("page.statusFrom(%s, %t)", b.route(n.Op), n.Op.Waits)
		if n.Op.Value == "" {
			return claim{read, "anything", n.Op.Not}
		}
		return b.comparing(read, n.Op)
	}
	claims[plan.CheckEmail] = func(b *block, n noted.Operation) claim {
		return claim{"page.emailsTo(" + b.email(n.Op) + ")", "anything", n.Op.Not}
	}
}

// isAroundPage reports whether op is a check that says nothing of what the page shows.
func isAroundPage(op plan.Op) bool {
	return op.Kind.Is(plan.Routes) || slices.Contains([]plan.Kind{plan.CheckCookie, plan.CheckLocalStorage, plan.CheckSessionStorage, plan.CheckEmail}, op.Kind)
}

// checkAround returns the statements of such a check.
func checkAround(op plan.Op, c claim) string {
	switch {
	case c.not && op.Kind == plan.CheckEmail:
		return fmt.Sprintf("time.Sleep(page.wait) // mail may be sent late\npage.expectNot(%s, %s)", c.read, c.match)
	case c.not:
		return fmt.Sprintf("page.expectNot(%s, %s)", c.read, c.match)
	case op.Kind == plan.CheckRequest && op.Value != "":
		return fmt.Sprintf("page.expectAtRest(%s, %s)", c.read, c.match)
	}
	return fmt.Sprintf("page.expectAround(%s, %s)", c.read, c.match)
}

func storing(what, area string) func(*block, noted.Operation) string {
	return func(b *block, n noted.Operation) string {
		if n.Op.Not {
			return fmt.Sprintf("page.remove%s(%s%s)", what, area, b.text(n.Op.Name))
		}
		return fmt.Sprintf("page.set%s(%s%s, %s)", what, area, b.text(n.Op.Name), b.text(n.Op.Value))
	}
}

func stored(read string) func(*block, noted.Operation) claim {
	return func(b *block, n noted.Operation) claim {
		read := read + b.required(n.Op.Name) + ")"
		if n.Op.Match == plan.Present {
			return claim{read, "anything", n.Op.Not}
		}
		return b.comparing(read, n.Op)
	}
}

func (b *block) route(op plan.Op) string {
	return b.escaped(op.Name, func(expr, before string) string {
		return inAddress(expr, before[strings.LastIndexByte(before, ' ')+1:])
	})
}

func (b *block) request(n noted.Operation) claim {
	op := n.Op
	again := op.Value == "" && !op.Not && slices.Contains(b.seen, op.String()) // it needs a request of its own
	b.seen = append(b.seen, op.String())
	read := strings.TrimSuffix(fmt.Sprintf("page.requestsFor(%s, %t, %s", b.route(op), op.Waits || again, b.texts(op.Values)), ", ") + ")"
	if op.Value == "" {
		return claim{read, `atLeast("1")`, op.Not}
	}
	return b.comparing(read, op)
}

func (b *block) email(op plan.Op) string {
	subject := "anything"
	if op.Value != "" && op.Not {
		subject = fmt.Sprintf("anyCase(%s, %s)", matchers[op.Match], b.required(op.Value))
	} else if op.Value != "" {
		subject = b.matcher(op, matchers)
	}
	return fmt.Sprintf("%s, %s, %t", b.required(op.Name), subject, op.Waits)
}

func (b *block) mock(n noted.Operation) string {
	a, err := mock.ReadAnswer(n.Op.Value, nil)
	switch {
	case err != nil:
		b.lack(fmt.Errorf("a placeholder decides how the mock answers: %w", err))
	case a.HAR != "":
		return fmt.Sprintf("page.replayHAR(%s, findFile(%s, %s))", b.route(n.Op), quote(path.Dir(b.spec.File)), b.text(a.HAR))
	}
	var fields []string
	add := func(set bool, format string, args ...any) {
		if set {
			fields = append(fields, fmt.Sprintf(format, args...))
		}
	}
	var inBody escape
	if strings.Contains(a.Headers["content-type"], "json") && json.Valid(a.Body) {
		inBody = call("inJSON")
	}
	headers := map[string]string{}
	for name, value := range a.Headers {
		headers[name] = b.text(value)
	}
	add(!a.Abort && !a.Passes, "status: %d", a.Status)
	add(len(headers) > 0, "headers: %s", stringMap(headers))
	add(len(a.Body) > 0, "body: %s", b.escaped(string(a.Body), inBody))
	add(a.File != "", "file: findFile(%s, %s)", quote(path.Dir(b.spec.File)), b.text(a.File))
	add(a.Abort, "abort: true")
	add(a.Delay > 0, "delay: %s", duration(a.Delay))
	add(a.Times > 0, "times: %d", a.Times)
	return fmt.Sprintf("page.mockRoute(%s, mockAnswer{%s})", b.route(n.Op), strings.Join(fields, ", "))
}

// oneTimeCode returns the Go expression of {{totp.name}}.
func (b *block) oneTimeCode(name string, params map[string]string) string {
	_, isParam := params[name]
	if _, isVariable := b.settings.Lookup(name); isVariable && !isParam && b.columns[name] == "" {
		name = placeholder.EnvPrefix + name
	}
	return "page.oneTimeCode(" + b.value(name, params) + ")"
}

// uses reports whether a test of the spec ran an operation that fits.
func (g *group) uses(fits func(plan.Kind) bool) bool {
	return slices.ContainsFunc(g.options.Ran, func(t results.Test) bool {
		return t.File == g.spec.File && slices.ContainsFunc(t.Steps, func(step results.Step) bool {
			return slices.ContainsFunc(step.Plan, func(op plan.Op) bool { return fits(op.Kind) })
		})
	})
}

// setsScenes reports whether a step of the spec may have to come before the first page.
// Its blocks then open that page themselves, with arrival.
func (g *group) setsScenes() bool {
	return g.uses(func(k plan.Kind) bool { return k.Is(plan.Prepares) })
}

// arrival returns what precedes a step while the block's first page may be yet to open.
func (b *block) arrival(step results.Step) string {
	i := slices.IndexFunc(step.Plan, func(op plan.Op) bool { return !op.Kind.Is(plan.Prepares) })
	if !b.unopened || i < 0 && len(step.Plan) > 0 {
		return ""
	}
	if b.unopened = false; i >= 0 && step.Plan[i].Kind == plan.Navigate {
		return ""
	}
	return "page.arrive()\n\n"
}

// beforeOpening returns the helpers that must ready a tab of the spec before its first page.
func (g *group) beforeOpening() (helpers []string) {
	if g.uses(func(k plan.Kind) bool { return k == plan.SetClock || k == plan.AdvanceClock }) {
		helpers = append(helpers, "withClock")
	}
	if g.uses(func(k plan.Kind) bool { return k == plan.OpenEmail || k == plan.CheckEmail }) {
		address := g.setting(g.settings.Mail.URL)
		if userInfo.MatchString(g.settings.Mail.URL) {
			address = `env(t, "OPENQA_MAIL_URL")`
		}
		helpers = append(helpers, "withMail("+address+")")
	}
	return helpers
}

// userInfo matches an address that spells out a login.
var userInfo = regexp.MustCompile(`://[^/{]*@`)
