package dashboard

import (
	"errors"
	"net/http"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/app/dashboard/library"
	"github.com/openqa-go/openqa/internal/app/version"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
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
	return reply(w, http.StatusOK, struct {
		Name        string `json:"name"`
		Version     string `json:"version"`
		URL         string `json:"url"`
		Model       string `json:"model"`
		Frozen      bool   `json:"frozen"`
		Screenshots string `json:"screenshots"`
	}{filepath.Base(s.Root), version.String(), secret.Of(s).Text(address), s.Model, s.Frozen, s.Screenshots})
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

func saveSpec(w http.ResponseWriter, r *http.Request, specs *library.Library) error {
	edit, err := decode[struct {
		Text    *string `json:"text"`
		Version string  `json:"version"`
	}](r)
	if err != nil {
		return err
	}
	if edit.Text == nil {
		return badRequest("give the spec's text")
	}
	saved, err := specs.Save(library.File{Path: r.PathValue("path"), Text: *edit.Text, Version: edit.Version})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, saved)
}

func checkSpec(w http.ResponseWriter, r *http.Request, specs *library.Library) error {
	unsaved, err := decode[draft](r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, specs.Check(unsaved.Path, []byte(unsaved.Text)))
}
