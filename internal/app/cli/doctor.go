package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"os/exec"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/browser"
)

func checkBrowsers(ctx context.Context, s *settings.Settings) (checks []browser.Check) {
	for _, o := range browser.OptionsOfProjects(s) {
		for _, check := range browser.Doctor(ctx, o) {
			if !slices.Contains(checks, check) { // they share a driver
				checks = append(checks, check)
			}
		}
	}
	return checks
}

// examine installs nothing, calls no model and shows no variable's value.
func examine(ctx context.Context, s *settings.Settings) []browser.Check {
	return slices.Concat(
		[]browser.Check{checkGo(ctx, s)},
		checkBrowsers(ctx, s),
		[]browser.Check{checkProject(s)},
		checkVariables(s),
		[]browser.Check{checkModel(s)},
	)
}

func checkGo(ctx context.Context, s *settings.Settings) browser.Check {
	need := gomodule.GoVersion()
	check := browser.Check{Name: "Go", Detail: "not found", Fix: "install " + need + " or later, and put it on PATH"}
	cmd := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	cmd.Dir = s.Root // where go.mod may pick a newer toolchain
	out, err := cmd.CombinedOutput()
	said := strings.TrimSpace(string(out))
	have, _, _ := strings.Cut(said[strings.LastIndex(said, "\n")+1:], " ")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return browser.Check{Name: check.Name, OK: true, Detail: "not found, so only specs with no Go in them run, by `openqa run`"}
	case err != nil:
		check.Detail = cmp.Or(said, check.Detail)
	case version.IsValid(have) && version.Compare(have, need) < 0:
		check.Detail = have + " is too old"
	default:
		return browser.Check{Name: check.Name, OK: true, Detail: have + " at " + cmd.Path}
	}
	return check
}

func checkProject(s *settings.Settings) browser.Check {
	files, err := specpaths.Find(s)
	if err != nil {
		return browser.Check{Name: "Project", Detail: err.Error(), Fix: "make the project's folders readable"}
	}
	detail := prose.Count(len(files.Specs), "spec") + " in " + s.Root
	if len(files.Specs) == 0 {
		detail += "; `openqa init` starts a project"
	}
	return browser.Check{Name: "Project", OK: true, Detail: detail}
}

func checkVariables(s *settings.Settings) (checks []browser.Check) {
	for _, v := range s.Env {
		switch {
		case s.Vars[v.Name] != "":
			checks = append(checks, browser.Check{Name: "Variable", OK: true, Detail: v.Name + " is set"})
		case v.Required:
			checks = append(checks, browser.Check{Name: "Variable", Detail: strings.TrimSuffix(v.Name+" is not set: "+v.Description, ": "), Fix: setFix(v.Name)})
		}
	}
	return checks
}

func setFix(name string) string { return "set " + name + " in .env or in the environment" }

func checkModel(s *settings.Settings) browser.Check {
	const name = "Model"
	if s.Model == "" {
		return browser.Check{Name: name, OK: true, Detail: "none is named, so only plainly worded and recorded steps run"}
	}
	model, err := provider.ParseModel(s.Model)
	var program string
	if err == nil {
		program, err = provider.Locate(s, model)
	}
	if err != nil {
		return modelProblem(s, name, err)
	}
	var needed []string // one of which must be set
	switch model.Kind.Name {
	case provider.Anthropic, provider.OpenAI, provider.Google:
		needed = model.Kind.Keys
	case provider.Compatible:
		needed = []string{model.Kind.BaseURL}
	}
	if needed != nil && !slices.ContainsFunc(needed, func(variable string) bool { return s.Vars[variable] != "" }) {
		return browser.Check{Name: name, Detail: fmt.Sprintf("%s needs %s", s.Model, needed[0]), Fix: setFix(needed[0])}
	}
	return browser.Check{Name: name, OK: true, Detail: s.Model + " through " + program}
}

// callModel sends the model one small prompt, to see that it can call a tool.
func callModel(ctx context.Context, s *settings.Settings) browser.Check {
	const name = "Connection"
	c, err := provider.Test(ctx, s)
	if err != nil {
		return modelProblem(s, name, err)
	}
	return browser.Check{Name: name, OK: true, Detail: c.Model + " called a tool in " + prose.Duration(c.Took.Milliseconds())}
}

func modelProblem(s *settings.Settings, name string, err error) browser.Check {
	problem := fault.From(err, fault.Model)
	return browser.Check{
		Name:   name,
		Detail: prose.Printable(secret.Of(s).Text(problem.Message)),
		Fix:    cmp.Or(problem.Hint, "correct OPENQA_MODEL, or `model` in openqa.yaml"),
	}
}
