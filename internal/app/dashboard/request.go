package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/app/dashboard/webhook"
	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// A runRequest is the body of POST /api/runs. Its zero value runs every test.
type runRequest struct {
	Paths    []string `json:"paths"`
	RerunOf  string   `json:"rerunOf"`
	Explore  bool     `json:"explore"`
	Scenario string   `json:"scenario"`

	URL         string `json:"url"`
	Model       string `json:"model"`
	Project     string `json:"project"`
	Tags        string `json:"tags"`
	Grep        string `json:"grep"`
	Frozen      *bool  `json:"frozen"`
	Screenshots string `json:"screenshots"`
	Webhook     string `json:"webhook"`
}

func (req runRequest) kind() results.RunKind {
	switch {
	case req.Scenario != "":
		return results.KindWrite
	case req.Explore:
		return results.KindExplore
	}
	return results.KindRun
}

// overrides returns what req says of the settings, by variable name.
func (req runRequest) overrides() map[string]string {
	vars := map[string]string{}
	for name, value := range map[string]string{
		"BASE_URL": req.URL, modelVariable: req.Model, "OPENQA_PROJECT": req.Project,
		"OPENQA_TAGS": req.Tags, "OPENQA_GREP": req.Grep, "OPENQA_SCREENSHOTS": req.Screenshots,
	} {
		if value != "" {
			vars[name] = value
		}
	}
	if req.Frozen != nil {
		vars["OPENQA_FROZEN"] = strconv.FormatBool(*req.Frozen)
	}
	return vars
}

// check finds the faults that need no project to be seen.
func (req runRequest) check() error {
	ways := slices.DeleteFunc([]bool{len(req.Paths) > 0, req.RerunOf != "", req.Explore, req.Scenario != ""}, func(set bool) bool { return !set })
	if len(ways) > 1 {
		return badRequest("give only one of paths, rerunOf, explore and scenario")
	}
	if req.Scenario != "" && strings.TrimSpace(req.Scenario) == "" {
		return badRequest("the scenario is blank: say what to do and what should then be true")
	}
	if req.URL != "" {
		// A file: URL would show pictures of files outside the project.
		if address, _, err := literal.URL(req.URL); err != nil || !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
			return badRequest("the URL must be like http://localhost:3000, not %q", req.URL)
		}
	}
	if req.Webhook != "" {
		return withStatus(http.StatusBadRequest, webhook.CheckURL(req.Webhook))
	}
	return nil
}

// An order is a runRequest that has been checked against the project.
type order struct {
	runRequest
	settings  *settings.Settings
	targets   []launch.Target
	specPaths []string
}

func (o order) title() string {
	if o.Explore {
		return launch.ExploreTitle
	}
	return cmp.Or(o.Scenario, launch.Options{Targets: o.targets, RerunOf: o.RerunOf}.Title(o.settings))
}

func (srv *Server) newOrder(ctx context.Context, req runRequest) (o order, err error) {
	o.runRequest = req
	if err := req.check(); err != nil {
		return o, err
	}
	if o.settings, err = srv.settings(req.overrides()); err != nil {
		return o, err
	}
	if req.RerunOf != "" {
		if o.settings, err = srv.asFirstRun(ctx, o.settings, req); err != nil {
			return o, err
		}
	}
	s := o.settings
	if err := checkModel(s.Model); err != nil {
		return o, err
	}
	if _, err := selection.Load(s); err != nil {
		return o, withStatus(http.StatusBadRequest, err)
	}
	if req.kind() != results.KindRun {
		if o.URL, _, err = s.BaseURL(""); err != nil || o.URL == "" {
			return o, badRequest("give the URL of the app, such as http://localhost:3000")
		}
	}
	paths := make([]string, len(req.Paths))
	for i, name := range req.Paths {
		// Only the part before a :LINE can be judged on Windows.
		if file, _, _ := strings.Cut(name, ":"); !filepath.IsLocal(file) || slices.Contains(strings.Split(filepath.ToSlash(name), "/"), "..") {
			return o, badRequest("%q is not a path within the project", name)
		}
		paths[i] = filepath.Join(s.Root, name)
	}
	o.targets, o.specPaths, err = launch.Resolve(s, paths)
	return o, withStatus(http.StatusBadRequest, err)
}

// asFirstRun returns the settings of a rerun: s, with what the first run was
// given wherever req is silent.
func (srv *Server) asFirstRun(ctx context.Context, s *settings.Settings, req runRequest) (*settings.Settings, error) {
	first, err := findRun(ctx, s, req.RerunOf)
	if err != nil {
		return nil, withStatus(http.StatusBadRequest, err)
	}
	if !first.State.Ended() || first.Failed+first.NotRun == 0 {
		return nil, withStatus(http.StatusConflict, fmt.Errorf("run %s has not ended with a test that failed or was not run", first.ID))
	}
	vars, err := launch.Inherited(s, first, req.URL != "")
	if err != nil {
		return nil, withStatus(http.StatusConflict, err)
	}
	vars[modelVariable], vars["OPENQA_FROZEN"] = cmp.Or(first.Model, "none"), strconv.FormatBool(first.Frozen || s.Frozen)
	maps.Copy(vars, req.overrides())
	return srv.settings(vars)
}

// checkModel says what is wrong with the name of a model, which may be empty.
func checkModel(name string) error {
	if name == "" {
		return nil
	}
	_, err := provider.ParseModel(name)
	return withStatus(http.StatusBadRequest, err)
}
