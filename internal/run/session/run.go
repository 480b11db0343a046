package session

import (
	"context"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/runtime/tool"
)

// A run is one step in progress.
type run struct {
	*Session
	step   Step
	values *placeholder.Values
	result results.Step

	// These are for a step in English.
	words    *grounding.Step
	parsed   plan.Plan        // what the grammar made of it, if anything
	recorded *recording.Entry // what it is replaying, if anything
	entry    recording.Entry  // the Plan in hand, which is recorded if the test passes
}

func (s *Session) begin(step Step) *run {
	r := &run{Session: s, step: step, values: s.opts.Values.With(step.Params)}
	r.result = results.Step{File: step.Key.File, Line: step.Line, Phase: step.Phase, Text: r.display()}
	if s.home == "" && s.Page().URL() != "about:blank" {
		s.home = s.Page().URL()
	}
	r.confine(false)
	return r
}

// display returns the step's text with the values of its row and group.
// Variables, and what is not known yet, stay placeholders.
func (r *run) display() string {
	if r.step.Go != nil {
		return r.step.Key.Step
	}
	text, _ := placeholder.Replace(r.step.Key.Step, func(name, _ string) (string, error) {
		if value, err := r.values.Get(name); err == nil && !strings.HasPrefix(name, placeholder.EnvPrefix) {
			return value, nil
		}
		return "{{" + name + "}}", nil
	})
	return text
}

// confine tells the executor of the step, and whether what runs next is a
// model's choice, which must keep to the app.
func (r *run) confine(toApp bool) {
	root := r.opts.Settings.Root
	step := executor.Step{Text: r.step.Key.Step, Values: r.values, Dirs: []string{filepath.Join(root, filepath.Dir(r.step.Key.File)), root}}
	if toApp {
		step.Trusted = r.trusts()
	}
	r.exec.Begin(step)
}

// trusts returns a test for addresses on the base URL's origin, the
// project's origins and those that the step names.
func (r *run) trusts() func(address string) bool {
	named := append([]string{r.opts.BaseURL}, r.opts.Settings.Origins...)
	if r.opts.BaseURL == "" {
		named = append(named, r.home)
	}
	named = append(named, r.words.URLs...)
	for _, m := range placeholder.Find(r.step.Key.Step) {
		if value, _ := r.values.Get(m.Name); strings.HasPrefix(m.Name, placeholder.EnvPrefix) && strings.HasPrefix(value, "http") {
			named = append(named, value)
		}
	}
	origins := map[string]bool{}
	for _, address := range named {
		filled, _ := r.values.Fill(address)
		if whole, err := executor.Resolve(r.opts.BaseURL, filled); err == nil {
			origins[origin(whole)] = true
		}
	}
	delete(origins, "")
	return func(address string) bool { return address == "about:blank" || origins[origin(address)] }
}

func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	usual := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usual)
}

// do runs one operation on the test's clock, and counts it if it is a check that held.
func (r *run) do(ctx context.Context, op plan.Op) (outcome executor.Outcome, err error) {
	if op.Kind == plan.Tool {
		return r.callTool(ctx, op)
	}
	err = r.clock.run(ctx, func(ctx context.Context) error {
		outcome, err = r.exec.Do(ctx, op)
		return err
	})
	if err == nil && op.Kind.IsCheck() && !op.Optional {
		r.result.Checks++
	}
	if err == nil && op.Kind.ChangesPage() && !outcome.Skipped {
		r.last = &tool.Result{Name: string(op.Kind), Outcome: tool.Success("%s", op)}
		r.acted = true
	}
	r.warn(outcome.Warnings...)
	return outcome, err
}

func (r *run) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(r.result.Warnings, w) {
			r.result.Warnings = append(r.result.Warnings, w)
		}
	}
}

func (r *run) inlineGo(ctx context.Context) error {
	r.result.Via, r.acted = results.ViaGo, true
	return r.clock.run(ctx, func(ctx context.Context) error {
		done := make(chan error, 1)
		go func() {
			err := error(fault.New(fault.ToolFailed, "the Go code stopped before its end"))
			defer func() {
				if p := recover(); p != nil {
					err = fault.New(fault.ToolFailed, "the Go code panicked: %v", p)
				}
				done <- err
			}()
			err = r.step.Go()
		}()
		select {
		case err := <-done:
			if err != nil {
				return fault.From(err, fault.ToolFailed)
			}
			return nil
		case <-ctx.Done():
			return fault.From(context.Cause(ctx), fault.Interrupted)
		}
	})
}

// collectProblems adds the page's problems to the result, and returns the
// first that the config makes fatal.
func (r *run) collectProblems() error {
	var fatal error
	for _, p := range r.exec.Problems() {
		ignored := slices.ContainsFunc(r.opts.Config.IgnoreErrors, func(pattern string) bool {
			matched, _ := regexp.MatchString(pattern, p.Message) // the spec's parser has checked it
			return matched
		})
		if ignored {
			continue
		}
		r.result.Problems = append(r.result.Problems, p)
		if fatal == nil && slices.Contains(r.opts.Config.FailOn, p.Kind) {
			fatal = fault.New(fault.PageProblem, "the page reported a problem: %s", p.Message).
				WithHint("`failOn` lists %s; to let this one pass, match it in `ignoreErrors`", p.Kind)
		}
	}
	return fatal
}
