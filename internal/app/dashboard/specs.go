package dashboard

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/app/dashboard/library"
	"github.com/openqa-go/openqa/internal/app/version"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// A libraryHandler is a handler that is given the project's specs.
type libraryHandler func(http.ResponseWriter, *http.Request, *library.Library) error

func (srv *Server) library(h libraryHandler) handler {
	return srv.project(func(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
		specs, err := library.Open(s)
		if err == nil {
			err = h(w, r, specs)
		}
		return libraryStatus(err)
	})
}

func libraryStatus(err error) error {
	switch {
	case errors.Is(err, library.ErrNotSpec):
		return withStatus(http.StatusNotFound, err)
	case errors.Is(err, library.ErrBadName):
		return withStatus(http.StatusBadRequest, err)
	case errors.Is(err, library.ErrConflict):
		return withStatus(http.StatusConflict, err)
	}
	return err
}

func showProject(w http.ResponseWriter, _ *http.Request, s *settings.Settings) error {
	address, _, _ := s.BaseURL("") // a run reports a bad one
	var projects []string
	if len(s.Projects) > 0 {
		projects = s.ProjectNames()
	}
	return reply(w, http.StatusOK, struct {
		ID          string `json:"id"`
		Name        string `json:"name"`
		Version     string `json:"version"`
		URL         string `json:"url"`
		Model       string `json:"model"`
		Frozen      bool   `json:"frozen"`
		Screenshots string `json:"screenshots"`

		Projects []string `json:"projects,omitempty"`
	}{fmt.Sprintf("%.6x", sha256.Sum256([]byte(s.Root))), filepath.Base(s.Root), version.String(), secret.Of(s).Text(address), s.Model, s.Frozen, s.Screenshots, projects})
}

func listSpecs(w http.ResponseWriter, _ *http.Request, specs *library.Library) error {
	return reply(w, http.StatusOK, struct {
		Folder string            `json:"folder"`
		Specs  []library.Outline `json:"specs"`
	}{specs.Folder(), specs.List()})
}

func readSpec(w http.ResponseWriter, r *http.Request, specs *library.Library) error {
	file, err := specs.Read(r.PathValue("path"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, file)
}

func saveSpec(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	edit, err := decode[struct {
		Text    *string `json:"text"`
		Version string  `json:"version"`
		DraftOf string  `json:"draftOf"`
	}](r)
	if err != nil {
		return err
	}
	if edit.Text == nil {
		return badRequest("give the spec's text")
	}
	var writing history.Run
	if edit.DraftOf != "" {
		if writing, err = findRun(r.Context(), s, edit.DraftOf); err != nil || writing.Found.Draft == nil {
			return cmp.Or(err, badRequest("run %s wrote no draft", edit.DraftOf))
		}
	}
	specs, err := library.Open(s)
	if err != nil {
		return err
	}
	saved, err := specs.Save(library.File{Path: r.PathValue("path"), Text: *edit.Text, Version: edit.Version})
	if err == nil && writing.Found.Draft != nil {
		err = saveRecordings(*s, saved.Path, writing.Found.Draft)
	}
	if err != nil {
		return libraryStatus(err)
	}
	return reply(w, http.StatusOK, saved)
}

// saveRecordings gives spec the lock file of the draft that it was made from.
// Generating follows a test that was renamed, and drops what was edited away.
func saveRecordings(s settings.Settings, spec string, d *results.Draft) error {
	outline := recording.Outline{File: spec, Scopes: map[string][]string{}}
	for _, r := range d.Recordings {
		outline.Scopes[r.Scope] = append(outline.Scopes[r.Scope], r.Step)
	}
	s.Frozen = false // which binds runs, and not a person who saves
	return author.SaveRecordings(&s, outline, d.Recordings)
}

func checkSpec(w http.ResponseWriter, r *http.Request, specs *library.Library) error {
	unsaved, err := decode[draft](r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, specs.Check(unsaved.Path, []byte(unsaved.Text)))
}
