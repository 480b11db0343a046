package dashboard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// A handler answers a request, or returns an error before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

// A projectHandler is a handler that is given the settings in force.
type projectHandler func(http.ResponseWriter, *http.Request, *settings.Settings) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	status := http.StatusInternalServerError
	if known, ok := errors.AsType[statusError](err); ok {
		status = known.status
	}
	if strings.HasPrefix(r.Header.Get("Accept"), "text/html") { // a person's browser
		http.Error(w, "openqa: "+err.Error(), status)
		return
	}
	_ = reply(w, status, struct {
		Error string `json:"error"`
	}{err.Error()})
}

func (srv *Server) project(h projectHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		s, err := srv.settings(nil)
		if err != nil {
			return err
		}
		return h(w, r, s)
	}
}

type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// withStatus gives err, if it is not nil, the status to answer with.
func withStatus(status int, err error) error {
	if err == nil {
		return nil
	}
	return statusError{err, status}
}

func badRequest(format string, args ...any) error {
	return withStatus(http.StatusBadRequest, fmt.Errorf(format, args...))
}

func notFound(format string, args ...any) error {
	return withStatus(http.StatusNotFound, fmt.Errorf(format, args...))
}

var errTooLarge = withStatus(http.StatusRequestEntityTooLarge, fmt.Errorf("a request may hold at most %d bytes", maxBody))

func reply[T any](w http.ResponseWriter, status int, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // the client has gone
	return nil
}

// decode reads r's body as one JSON object. No body is an empty object. An
// unknown key is refused, lest a slip in a filter's name run other tests.
func decode[T any](r *http.Request) (value T, err error) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&value); err == nil {
		if _, err = decoder.Token(); err == nil {
			err = errors.New("something follows the object")
		}
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return value, errTooLarge
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return value, badRequest("%s cannot be a JSON %s; see /api/openapi.json", wrong.Field, wrong.Value)
	} else if !errors.Is(err, io.EOF) {
		return value, badRequest("the body is not the JSON object that /api/openapi.json describes: %w", err)
	}
	return value, nil
}

// countParameter returns the positive number in r's query called name.
func countParameter(r *http.Request, name string, otherwise int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, badRequest("%s must be a whole number from 1 up, not %q", name, text)
	}
	return n, nil
}
