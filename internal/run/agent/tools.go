package agent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// args holds the arguments of every tool; each tool's schema admits its own.
// They are named as in Playwright's MCP server, which models know.
type args struct {
	ruleArgs
	Ref, StartRef, EndRef        string
	Text, Value, URL, Key        string
	Values, Paths, Items         []string
	Modifiers                    []string
	Submit, Slowly, Accept, OK   bool
	DoubleClick, Download, Not   bool
	Optional                     bool
	Checked                      *bool
	Button, PromptText, Action   string
	Direction, What, Name, State string
	Role, AccessibleName, Match  string
	Reason, Find                 string
	Count, Index, Width, Height  int
	Page, Pixels                 int
	Time                         float64
}

// A request is an operation whose elements are still refs.
type request struct {
	plan.Op
	ref, to string
	scope   bool // ref is the scope of Op.Target, not the target

	complete func(*work, *plan.Op) error // if set, adds the targets that no one ref stands for
	run      func(*work, plan.Op) error  // if set, runs an action in place of act
}

// A browserTool turns arguments into operations.
type browserTool struct {
	name, description string
	params            []param
	requests          func(a args) []request
}

// A param is one argument. A name that ends in "?" is optional.
type param struct {
	name, kind, description string
	choices                 []string
}

func schemaOf(params []param) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range params {
		name, optional := strings.CutSuffix(p.name, "?")
		property := &jsonschema.Schema{Type: p.kind, Description: p.description}
		if p.kind == "array" {
			property.Items = &jsonschema.Schema{Type: "string"}
		}
		for _, choice := range p.choices {
			property.Enum = append(property.Enum, choice)
		}
		s.Properties[name], s.PropertyOrder = property, append(s.PropertyOrder, name)
		if !optional {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

func text(name, description string) param         { return param{name, "string", description, nil} }
func flag(name, description string) param         { return param{name, "boolean", description, nil} }
func list(name, description string) param         { return param{name, "array", description, nil} }
func whole(name, description string) param        { return param{name, "integer", description, nil} }
func choice(name string, choices ...string) param { return param{name, "string", "", choices} }

func isActionTool(name string) bool {
	return slices.ContainsFunc(actionTools, func(t browserTool) bool { return t.name == name })
}

// tools returns what the task may use. A step that does not act is offered no
// more of the actions than it takes to look.
func (w *work) tools() []toolserver.Tool {
	var tools []toolserver.Tool
	if w.Locate != nil {
		tools = append(tools, w.tool("browser_locate", "Point at the element that was asked for.", []param{text("ref", "")}, w.locate))
	}
	if !w.onlyLocates() {
		tools = append(tools, w.customTools()...)
		for _, t := range actionTools {
			if w.Step.MayAct() || t.name == "browser_hover" || t.name == "browser_tabs" {
				tools = append(tools, w.offer(t))
			}
		}
		for _, t := range checkTools {
			if w.Step.MayCheck() {
				tools = append(tools, w.offer(t))
			}
		}
		for _, t := range passiveTools {
			tools = append(tools, w.offer(t))
		}
		tools = append(tools, w.pickTool())
		if _, all := w.Step.Optional(); all && w.Step.Reading != nil {
			tools = append(tools, w.tool("browser_close_if_shown", "For a popup that does not show now: a replay closes one that holds any of these words, and fails on another.", []param{list("values", "a few words that it would hold")}, w.closeIfShown))
		}
	}
	return append(append(tools,
		w.tool("browser_snapshot", "Read the page again.", []param{whole("page?", ""), text("find?", "only the parts that mention this")}, w.snapshot),
		w.tool("browser_inspect", "Read an element's states, attributes and styles. It checks and records nothing.", []param{ref, list("values?", "further CSS properties")}, w.inspect),
		w.tool("browser_take_screenshot", "See the page as a picture.", nil, w.screenshot),
	), w.finishOnly()...)
}

// offer makes a tool of t. Where only some of the step's actions are optional, each call says which it is for.
func (w *work) offer(t browserTool) toolserver.Tool {
	some, all := w.Step.Optional()
	if some && !all && isActionTool(t.name) {
		t.params = append(slices.Clone(t.params), flag("optional?", "it is for the part that may have no cause"))
	}
	return w.tool(t.name, t.description, t.params, func(a args) (toolserver.Result, error) {
		w.optional = all || some && a.Optional
		return w.perform(t.requests(a))
	})
}

func (w *work) finishOnly() []toolserver.Tool {
	params := []param{flag("ok", "false if the step cannot be done or is not true"), text("reason?", "")}
	return []toolserver.Tool{w.tool("finish", "End the step.", params, func(a args) (toolserver.Result, error) {
		return toolserver.Result{Text: "The step is over."}, w.finish(a.OK, a.Reason)
	})}
}

func (w *work) tool(name, description string, params []param, handle func(args) (toolserver.Result, error)) toolserver.Tool {
	return toolserver.Tool{Name: name, Description: description, Schema: schemaOf(params), Call: w.serve(name, isActionTool(name), func(raw json.RawMessage) (toolserver.Result, error) {
		var a args
		if err := json.Unmarshal(raw, &a); err != nil {
			return toolserver.Result{}, err
		}
		return handle(a)
	})}
}

// perform runs a tool's operations, and shows the page if they changed it.
func (w *work) perform(requests []request) (toolserver.Result, error) {
	var done plan.Plan
	for _, r := range requests {
		op, err := w.operation(r)
		switch {
		case err != nil:
		case op.Kind.IsCheck():
			op = w.byWholeName(w.Step.Widen(op))
			err = w.check(op)
		case r.run != nil:
			err = r.run(w, op)
		default:
			err = w.act(op)
		}
		if err != nil {
			return toolserver.Result{}, err
		}
		done = append(done, op)
	}
	if done.HasCheck() {
		return toolserver.Result{Text: "True: " + done.String() + "."}, nil
	}
	page, err := w.snapshot(args{})
	return toolserver.Result{Text: "Done: " + done.String() + ".\n" + page.Text}, err
}

// operation makes a request fit to be saved: texts with placeholders, and
// Targets in place of refs.
func (w *work) operation(r request) (op plan.Op, err error) {
	op = r.Clone()
	texts := []*string{&op.Value}
	if op.Kind == plan.OpenEmail || op.Kind.Definition().Tool == "browser_verify_outside" { // their Name is data too
		texts = append(texts, &op.Name)
	}
	for i := range op.Values {
		texts = append(texts, &op.Values[i])
	}
	if op.Target != nil {
		texts = append(texts, &op.Target.Name, &op.Target.Text)
	}
	for _, t := range texts {
		if *t, err = w.text(*t); err != nil {
			return op, err
		}
	}
	if op.Kind.Is(plan.Addresses) {
		op.Value = relativeTo(w.agent.opts.BaseURL, op.Value)
	}
	hints := executor.Hints{For: op, Scope: r.scope, Positional: w.Step.Positional, Earlier: w.quotedEarlier()}
	if r.ref != "" {
		found, err := w.target(r.ref, hints)
		if err != nil {
			return op, err
		}
		if r.scope {
			op.Target.In, found.Fingerprint = found, scopeFingerprint(found.Fingerprint)
		} else {
			op.Target = found
		}
	}
	if r.to != "" {
		op.To, err = w.target(r.to, hints)
	}
	if r.complete != nil && err == nil {
		err = r.complete(w, &op)
	}
	return op, err
}

// scopeFingerprint keeps what names a scope, for grounding to find a quoted name in.
func scopeFingerprint(f *plan.Fingerprint) *plan.Fingerprint {
	return &plan.Fingerprint{Tag: f.Tag, Role: f.Role, Name: f.Name, Region: f.Region}
}

// relativeTo drops the base URL's origin from address, so that a recording
// serves every deployment.
func relativeTo(base, address string) string {
	parts := strings.SplitN(base, "/", 4)
	if len(parts) < 3 {
		return address
	}
	rest, ok := strings.CutPrefix(address, strings.Join(parts[:3], "/"))
	if ok && (rest == "" || strings.ContainsAny(rest[:1], "/?#")) {
		return "/" + strings.TrimPrefix(rest, "/")
	}
	return address
}

// quotedEarlier returns the texts that earlier steps quoted: "the milestone" is the one that they made.
func (w *work) quotedEarlier() string {
	var texts []string
	for _, step := range w.agent.history {
		for _, t := range wording.Tokenize(step) {
			if text, err := w.Values.Fill(t.Text); err == nil && t.IsQuoted() {
				texts = append(texts, text)
			}
		}
	}
	return strings.Join(texts, "\n")
}

func bareRef(ref string) string { return strings.TrimPrefix(strings.Trim(ref, "[] "), "ref=") }

func (w *work) target(ref string, hints executor.Hints) (t *plan.Target, err error) {
	ref = bareRef(ref)
	err = w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		t, err = w.agent.opts.Executor.TargetOf(ctx, ref, hints)
		return err
	})
	if err == nil {
		w.answer.Evidence.point(t.String(), w.lineOf(ref))
	}
	return t, err
}

func (w *work) locate(a args) (toolserver.Result, error) {
	if slices.ContainsFunc(w.answer.Plan, func(op plan.Op) bool { return op.Kind.ChangesPage() }) {
		return toolserver.Result{}, errors.New("the page has been acted on since: check it with a browser_verify tool")
	}
	t, err := w.target(a.Ref, w.Hints)
	if err == nil {
		w.answer.Located = t
		w.end(nil)
	}
	return toolserver.Result{Text: "Located. The step is over."}, err
}

func (w *work) snapshot(a args) (toolserver.Result, error) {
	err := w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		_, err := w.look(ctx)
		return err
	})
	if a.Find != "" {
		find, _ := w.Values.Fill(a.Find)
		return toolserver.Result{Text: w.search(w.redact(find))}, err
	}
	return toolserver.Result{Text: w.page(a.Page)}, err
}

func (w *work) screenshot(args) (result toolserver.Result, err error) {
	err = w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		result.Image, err = w.agent.opts.Executor.Screenshot(ctx, false)
		return err
	})
	return result, err
}
