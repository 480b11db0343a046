// Package tool extends openqa in Go. A tool is a typed function that a spec
// can call by name, and that the agent can choose for a step in English:
//
//	func init() {
//		tool.Register(tool.Info{Name: "restock", Category: tool.Action, Short: "Put a plant back in stock."},
//			func(ctx context.Context, call *tool.Call, args struct {
//				Plant string `json:"plant"`
//			}) tool.Outcome {
//				// ...
//				return tool.Success("restocked %s", args.Plant)
//			})
//	}
package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/toolargs"
)

// Category says what a tool does to a test.
type Category string

// An Assertion or UX tool that succeeds counts as a check, and must leave the
// page as it is. The others count as actions.
const (
	Action    Category = "action"
	Assertion Category = "assertion"
	UX        Category = "ux"
	Custom    Category = "custom"
)

// Checks reports whether tools of the category are checks.
func (c Category) Checks() bool { return c == Assertion || c == UX }

// Info describes a tool, to people and to the agent. Name and Short are required.
type Info struct {
	Name        string   `json:"name"`     // lower-case letters, digits and underscores
	Category    Category `json:"category"` // Custom if empty
	Short       string   `json:"short"`
	Long        string   `json:"long,omitempty"`
	Examples    []string `json:"examples,omitempty"` // steps that call for it
	UseWhen     string   `json:"useWhen,omitempty"`
	DontUseWhen string   `json:"dontUseWhen,omitempty"`

	// Cues, if set, offers the tool only for steps that have one of these
	// words, which keeps other prompts short.
	Cues []string `json:"cues,omitempty"`

	Priority   int           `json:"priority,omitempty"`   // the agent is shown the highest first
	Timeout    time.Duration `json:"timeout"`              // 30 seconds if zero
	Repeatable bool          `json:"repeatable,omitempty"` // an action that is safe to try again
	Programs   []string      `json:"programs,omitempty"`   // that must be on PATH
	Variables  []string      `json:"variables,omitempty"`  // that must have a value
}

// A Template is an argument whose {{placeholders}} are left for the tool to
// fill with Call.Expand, because a value must be escaped or bound there.
type Template string

// A Tool is a registered tool.
type Tool struct {
	Info
	Schema *jsonschema.Schema `json:"schema"` // of its arguments

	registered string // where
	args       *toolargs.Reader
	run        func(context.Context, *Call, json.RawMessage) Outcome
}

var (
	mu       sync.Mutex
	registry = map[string]*Tool{}

	validName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,47}$`)
)

// Register adds a tool. Call it from an init function. Args is a struct from
// which the JSON Schema comes: `json` tags name the arguments, omitempty makes
// one optional, and a `jsonschema` tag describes it.
//
// It panics if the name is taken or the tool is not well formed, since no test
// could then know which tool it calls.
func Register[Args any](info Info, run func(ctx context.Context, call *Call, args Args) Outcome) {
	_, file, line, _ := runtime.Caller(1)
	t := &Tool{Info: info, registered: fmt.Sprintf("%s:%d", file, line)}
	t.Category, t.Timeout = cmp.Or(t.Category, Custom), cmp.Or(t.Timeout, 30*time.Second)
	t.run = func(ctx context.Context, call *Call, with json.RawMessage) Outcome {
		var args Args
		if err := json.Unmarshal(with, &args); err != nil {
			return Critical(ValidationError, "the arguments of %s: %v", t.Name, err)
		}
		return run(ctx, call, args)
	}
	if err := t.add(reflect.TypeFor[Args]()); err != nil {
		panic(fmt.Sprintf("openqa: the tool %q at %s cannot be registered: %v", t.Name, t.registered, err))
	}
}

func (t *Tool) add(args reflect.Type) (err error) {
	mu.Lock()
	defer mu.Unlock()
	switch {
	case CheckName(t.Name) != nil:
		return CheckName(t.Name)
	case registry[t.Name] != nil:
		return fmt.Errorf("%s has that name already; rename one", registry[t.Name].registered)
	case t.Short == "":
		return errors.New("say in Short what it does")
	case !slices.Contains([]Category{Action, Assertion, UX, Custom}, t.Category):
		return fmt.Errorf("%q is not a category: use action, assertion, ux or custom", t.Category)
	}
	if t.args, err = toolargs.For(args, reflect.TypeFor[Template]()); err != nil {
		return err
	}
	t.Schema, registry[t.Name] = t.args.Schema, t
	return nil
}

// CheckName returns an error if name cannot be a tool's.
func CheckName(name string) error {
	if !validName.MatchString(name) || name == "finish" || strings.HasPrefix(name, "browser_") {
		return errors.New("use lower-case letters, digits and underscores, and neither finish nor browser_*")
	}
	return nil
}

// Lookup returns the tool of that name, or nil.
func Lookup(name string) *Tool {
	mu.Lock()
	defer mu.Unlock()
	return registry[name]
}

// All returns the registered tools, by priority and then by name.
func All() []*Tool {
	mu.Lock()
	defer mu.Unlock()
	return slices.SortedFunc(maps.Values(registry), func(a, b *Tool) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.Name, b.Name))
	})
}

// Missing returns an error that names a requirement which is not met, or nil.
func (i Info) Missing(env func(name string) string) error {
	for _, program := range i.Programs {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s needs the program %s, which is not on PATH", i.Name, program)
		}
	}
	for _, variable := range i.Variables {
		if env(variable) == "" {
			return fmt.Errorf("%s needs the variable %s; set it in the environment or in .env", i.Name, variable)
		}
	}
	return nil
}

// Validate checks arguments, a JSON object whose placeholders are not yet
// filled, against the tool's schema.
func (t *Tool) Validate(with string) error {
	_, err := t.args.Read(with, nil)
	return err
}

// Run fills and validates the arguments and calls the tool. A panic or a
// timeout becomes a critical error; a tool that outlasts it is abandoned.
func (t *Tool) Run(ctx context.Context, call *Call, with string) Outcome {
	if err := t.Missing(call.Settings.Env); err != nil {
		return CannotVerify("%v", err)
	}
	args, err := t.args.Read(with, func(text string) (string, error) { return call.Expand(Template(text), nil) })
	if err != nil {
		return Critical(ValidationError, "the arguments of %s: %v", t.Name, err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, t.Timeout, fmt.Errorf("%s did not finish within its timeout of %v", t.Name, t.Timeout))
	defer cancel()
	done := make(chan Outcome, 1)
	go func() {
		var outcome Outcome
		defer func() {
			if p := recover(); p != nil {
				outcome = Critical(ValidationError, "%s, registered at %s, panicked: %v", t.Name, t.registered, p)
			}
			done <- outcome
		}()
		outcome = t.run(ctx, call, args)
	}()
	select {
	case outcome := <-done:
		if outcome.Status == "" {
			return Critical(ValidationError, "%s returned no outcome", t.Name)
		}
		return outcome
	case <-ctx.Done():
		return Critical(ValidationError, "%v", context.Cause(ctx))
	}
}
