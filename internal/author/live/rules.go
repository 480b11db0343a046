package live

import (
	"context"
	"maps"
	"net/netip"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/specedit"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
)

const originsHint = "if it is part of the app, add its origin to `origins` in openqa.yaml"

// rules hold a model's steps to what the project's own files name: its origins,
// its variables and its folder. A nil *rules allows everything.
type rules struct {
	origins   map[string]bool
	variables map[string]bool
}

func newRules(s *settings.Settings, project *specfiles.Project) *rules {
	r := &rules{origins: map[string]bool{}, variables: map[string]bool{"APP_USERNAME": true, "APP_PASSWORD": true}}
	for _, v := range s.Env {
		r.variables[v.Name] = true
	}
	base, _, _ := s.BaseURL("")
	addresses := append([]string{base, s.Server.URL}, s.Origins...)
	sources := slices.Collect(maps.Values(project.SharedSources))
	for _, name := range project.Specs {
		src, _ := project.Read(name) // a spec that cannot be read names nothing
		spec, _ := project.Parse(name, src)
		address, _, _ := s.BaseURL(spec.URL)
		addresses, sources = append(addresses, address), append(sources, src)
	}
	for _, address := range addresses {
		r.origins[literal.Origin(address)] = true
	}
	delete(r.origins, "")
	for _, src := range sources {
		for _, name := range variablesIn(string(src)) {
			r.variables[name] = true
		}
	}
	return r
}

func variablesIn(text string) (names []string) {
	for _, mark := range placeholder.Find(text) {
		if name, ok := strings.CutPrefix(mark.Name, placeholder.EnvPrefix); ok {
			names = append(names, name)
		}
	}
	return names
}

func (r *rules) trusts(address string) bool {
	return address == "about:blank" || r.origins[literal.Origin(address)]
}

// allowStart refuses to open an address outside the app. In a project that
// names no app yet, the one that is opened on this machine is taken for it.
func (r *rules) allowStart(address string) error {
	if r == nil {
		return nil
	}
	if u, err := url.Parse(address); err == nil && len(r.origins) == 0 && literal.Origin(address) != "" {
		ip, _ := netip.ParseAddr(u.Hostname())
		r.origins[literal.Origin(address)] = ip.IsLoopback() || u.Hostname() == "localhost"
	}
	if !r.trusts(address) {
		return refuse("%s lies outside the app; %s", address, originsHint)
	}
	return nil
}

// allowText refuses a variable that the project does not use.
func (r *rules) allowText(text string) error {
	for _, name := range variablesIn(text) {
		if r != nil && !r.variables[name] {
			return refuse("the project's tests do not use {{env.%s}}; if they should, declare it under `env` in openqa.yaml", name)
		}
	}
	return nil
}

// allowStep refuses what openqa's own agent could not do unasked.
func (r *rules) allowStep(text string, values *placeholder.Values) error {
	if r == nil {
		return nil
	}
	if !specedit.IsSentence(text) && !groupCall.MatchString(text) {
		return refuse("only sentences and `do: GROUP` can be tried here: write this step in the spec")
	}
	sentence := strings.TrimPrefix(strings.TrimPrefix(text, "action:"), "verify:")
	ops, _ := grammar.ParseKnowing(strings.TrimSpace(sentence), wording.Undeclared, grammar.AnyPlaceholder)
	if err := r.allowText(text); err != nil {
		return err
	}
	for _, op := range ops {
		for _, file := range op.Values {
			if filled, _ := values.Fill(file); op.Kind == plan.Upload && !isPlainPath(filled) {
				return refuse("%q may not be uploaded: name a file in the project, beside the specs, that is not hidden", file)
			}
		}
	}
	return nil
}

func isPlainPath(name string) bool {
	return filepath.IsLocal(name) && !strings.Contains("/"+filepath.ToSlash(filepath.Clean(name)), "/.")
}

// confines reports whether the rules on origins hold for a typed step. They do
// not for a group that is given nothing, whose steps are all the user's own.
func (r *rules) confines(text string) bool {
	return r != nil && !plainGroupCall.MatchString(text)
}

// runConfined runs a step, and fails it if it tries to leave the app.
func (s *Session) runConfined(ctx context.Context, step suite.Step) (result results.Step, learned recording.Entry, err error) {
	exec := s.test.Executor()
	exec.Begin(executor.Step{Trusted: s.rules.trusts})
	wasInside := s.rules.trusts(exec.Page().URL())
	blocked, release, err := exec.Confine(ctx)
	if err != nil {
		return result, learned, err
	}
	defer release(ctx)
	result, learned = s.test.Run(ctx, s.scope, step, s.rules.trusts)
	if err := exec.AwaitOutcome(ctx); err != nil && result.Failure == nil {
		return result, learned, err
	}
	address := blocked()
	if now := exec.Page().URL(); wasInside && !s.rules.trusts(now) && result.Failure == nil {
		address = now // a redirect, which cannot be stopped
	}
	if address != "" {
		result.Status, result.Failure = results.Failed, fault.New(fault.Forbidden, "the step led to %s, outside the app", address).WithHint(originsHint)
	}
	return result, learned, nil
}

// A call of a group has no backslash, with which YAML could spell a variable's name unseen.
var (
	groupCall      = regexp.MustCompile(`^\{?\s*do:\s[^\\]*$`)
	plainGroupCall = regexp.MustCompile(`^do:\s[^\\{:]*$`)
)
