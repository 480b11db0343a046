package dashboard

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/app/dashboard/library"
	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/author/specedit"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const howToOpenLive = "Run to this line"

var errNoLivePage = withStatus(http.StatusConflict, errors.New("no live page is open: start one with "+howToOpenLive))

// replyLive answers with the verdict of a step, or with why there is none.
func replyLive(w http.ResponseWriter, a live.Answer) error {
	switch a.Status {
	case live.Invalid:
		return badRequest("%s", a.Error)
	case live.Broken:
		return errors.New(a.Error)
	}
	a.Screenshot = "" // a file of this machine
	return reply(w, http.StatusOK, struct {
		live.Answer
		Item string `json:"item"` // the step as YAML
	}{a, specedit.Item(a.Step)})
}

func (srv *Server) openLive(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	place, err := decode[struct {
		Path string `json:"path"`
		Line int    `json:"line"`
	}](r)
	if err != nil {
		return err
	}
	specs, err := library.Open(s)
	if err == nil {
		_, err = specs.Read(place.Path)
	}
	if err != nil {
		return libraryStatus(err)
	}
	srv.live.Close() // the editor holds whatever steps are worth keeping
	return replyLive(w, srv.live.Open(r.Context(), s, live.Options{Target: fmt.Sprintf("%s:%d", filepath.Join(s.Root, place.Path), place.Line)}))
}

func (srv *Server) stepLive(w http.ResponseWriter, r *http.Request) error {
	body, err := decode[struct {
		Step string `json:"step"`
	}](r)
	if err != nil {
		return err
	}
	return replyLive(w, srv.live.Do(r.Context(), live.Request{Command: live.Step, Text: body.Step}, howToOpenLive))
}

func (srv *Server) closeLive(w http.ResponseWriter, _ *http.Request) error {
	return replyLive(w, srv.live.Close())
}

// onLivePage calls use with the session, if one is open. Its errors are about the page.
func (srv *Server) onLivePage(use func(*live.Session) error) (err error) {
	srv.live.Use(func(session *live.Session) {
		if session == nil {
			err = errNoLivePage
		} else if err = use(session); err != nil {
			err = withStatus(http.StatusConflict, errors.New(session.Redact(err.Error())))
		}
	})
	return err
}

func (srv *Server) pickLive(w http.ResponseWriter, r *http.Request) error {
	at, err := decode[inspect.Point](r)
	if err != nil {
		return err
	}
	return srv.onLivePage(func(session *live.Session) error {
		element, err := session.Pick(r.Context(), at)
		if err != nil {
			return err
		}
		return reply(w, http.StatusOK, element)
	})
}

func (srv *Server) showLive(w http.ResponseWriter, r *http.Request) error {
	return srv.onLivePage(func(session *live.Session) error {
		image, err := session.Screenshot(r.Context())
		if err == nil {
			w.Header().Set("Content-Type", "image/png")
			_, _ = w.Write(image)
		}
		return err
	})
}
