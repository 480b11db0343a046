package dashboard

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/app/dashboard/library"
	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/compile/export"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// A draft is a text that has not been saved.
type draft struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// A code is a spec in another language.
type code struct {
	draft
	Gaps  []string `json:"gaps,omitempty"` // the steps that it lacks
	Notes []string `json:"notes,omitempty"`
}

var errInvalidSpec = errors.New("the spec has errors: mend and save it first")

// showCode returns the handler that answers with a spec as render gives it.
func showCode(render func(context.Context, *settings.Settings, string) (code, error)) func(http.ResponseWriter, *http.Request, *settings.Settings) error {
	return func(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
		if as := r.URL.Query().Get("as"); as != "" && as != "go" {
			return badRequest("for plain playwright-go, POST to /api/export")
		}
		specs, err := library.Open(s)
		if err != nil {
			return err
		}
		file, err := specs.Read(r.PathValue("path"))
		if err != nil {
			return libraryStatus(err)
		}
		if outline := specs.Check(file.Path, []byte(file.Text)); !outline.Valid() {
			return withStatus(http.StatusConflict, errInvalidSpec)
		}
		rendered, err := render(r.Context(), s, file.Path)
		if err != nil {
			return withStatus(http.StatusConflict, err)
		}
		return reply(w, http.StatusOK, rendered)
	}
}

// generatedGo brings a spec's Go file up to date, and returns it.
func generatedGo(ctx context.Context, s *settings.Settings, spec string) (code, error) {
	if _, err := generate.Run(ctx, s, generate.Options{Paths: []string{filepath.Join(s.Root, spec)}, NoRepair: true}); err != nil {
		return code{}, err
	}
	manifest, err := codegen.ReadManifest(s.OutputDir)
	if err != nil {
		return code{}, err
	}
	for _, entry := range manifest.Specs {
		if entry.File == spec {
			text, err := os.ReadFile(filepath.Join(s.Root, entry.Output))
			return code{draft: draft{spec, string(text)}}, err
		}
	}
	return code{}, errInvalidSpec
}

// exportedGo runs a spec, and returns what it did as plain playwright-go.
func exportedGo(ctx context.Context, s *settings.Settings, spec string) (code, error) {
	exported, err := launch.Export(ctx, s, launch.ExportOptions{Targets: []launch.Target{{Path: spec}}, SpecPaths: []string{filepath.Join(s.Root, spec)}})
	if err != nil {
		return code{}, err
	}
	return code{draft{spec, string(exported.Source)}, lines(exported.Gaps), lines(exported.Notes)}, nil
}

func lines(notes []export.Note) (all []string) {
	for _, note := range notes {
		all = append(all, note.String())
	}
	return all
}
