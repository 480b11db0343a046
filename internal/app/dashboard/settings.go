package dashboard

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
)

const (
	modelVariable  = "OPENQA_MODEL"
	connectionTime = 90 * time.Second
)

// A setting is a variable that the user can save. A key has no values here.
type setting struct {
	Name       string `json:"name"`
	Secret     bool   `json:"secret"`
	Saved      bool   `json:"saved"`
	Overridden bool   `json:"overridden"` // the environment or the project decides it
	SavedValue string `json:"savedValue,omitempty"`
	Value      string `json:"value,omitempty"` // in force
}

// A providerView names the settings that a provider reads.
type providerView struct {
	Name    string `json:"name"`
	Key     string `json:"key,omitempty"`
	BaseURL string `json:"baseUrl,omitempty"`
}

func showSettings(w http.ResponseWriter, _ *http.Request, s *settings.Settings) error {
	saved, err := settings.Saved()
	if err != nil {
		return err
	}
	var view struct {
		Path      string         `json:"path"`
		Providers []providerView `json:"providers"`
		Settings  []setting      `json:"settings"`
	}
	view.Path, _ = settings.SavedPath() // saving reports that there is none
	names := []string{modelVariable}
	for _, kind := range provider.Kinds {
		p := providerView{Name: kind.Name, BaseURL: kind.BaseURL}
		if len(kind.Keys) > 0 {
			p.Key = kind.Keys[0]
		}
		view.Providers, names = append(view.Providers, p), append(names, p.Key, p.BaseURL)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if name != "" {
			view.Settings = append(view.Settings, describe(s, name, saved[name]))
		}
	}
	return reply(w, http.StatusOK, view)
}

func describe(s *settings.Settings, name, saved string) setting {
	value := s.Vars[name]
	if name == modelVariable {
		value = s.Model // openqa.yaml can name one too
	}
	d := setting{Name: name, Secret: secret.IsNamed(name), Saved: saved != "", Overridden: value != saved}
	if !d.Secret {
		redact := secret.Of(s).Text
		d.SavedValue, d.Value = redact(withoutPassword(saved)), redact(withoutPassword(value))
	}
	return d
}

func withoutPassword(text string) string {
	if u, err := url.Parse(text); err == nil && u.User != nil {
		return u.Redacted()
	}
	return text
}

// masks are what stands for a secret in an address that the page was shown.
var (
	passwordMask = regexp.MustCompile(`:(xxxxx|\{\{[^{}]+\}\})@`)
	otherMask    = regexp.MustCompile(`\{\{[^{}]+\}\}`)
)

// checkedAddress returns the address that was typed for the variable name, with
// the saved password in place of its mask.
func checkedAddress(name, typed, saved string) (string, error) {
	password, hadPassword := "", false
	if was, err := url.Parse(saved); err == nil {
		password, hadPassword = was.User.Password()
	}
	if hadPassword {
		typed = passwordMask.ReplaceAllLiteralString(typed, url.UserPassword("", password).String()+"@")
	}
	if mask := otherMask.FindString(typed); mask != "" {
		return "", badRequest("%s stands for a secret in the address: type the secret itself in its place", mask)
	}
	if u, err := url.Parse(strings.TrimSpace(typed)); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", badRequest("%s must be a URL such as http://localhost:11434/v1", name)
	}
	return typed, nil
}

// saveSettings takes values by variable name. An empty one is forgotten.
func (srv *Server) saveSettings(w http.ResponseWriter, r *http.Request) error {
	changes, err := decode[map[string]string](r)
	if err != nil {
		return err
	}
	if err := checkModel(changes[modelVariable]); err != nil {
		return err
	}
	saved, err := settings.Saved()
	if err != nil {
		return err
	}
	for name, value := range changes {
		if strings.HasSuffix(name, "_BASE_URL") && value != "" {
			if changes[name], err = checkedAddress(name, value, saved[name]); err != nil {
				return err
			}
		}
	}
	if err := settings.Save(changes); err != nil {
		return withStatus(http.StatusBadRequest, err)
	}
	return srv.project(showSettings)(w, r)
}

// testModel sends one small prompt to the model that the body names, or else
// to the one in force.
func (srv *Server) testModel(w http.ResponseWriter, r *http.Request) error {
	body, err := decode[struct {
		Model string `json:"model"`
	}](r)
	if err != nil {
		return err
	}
	s, err := srv.settings(runRequest{Model: body.Model}.overrides())
	if err != nil {
		return err
	}
	if s.Model == "" {
		return badRequest("there is no model to test: name one, such as anthropic/claude-haiku-4-5")
	}
	if err := checkModel(s.Model); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), connectionTime)
	defer cancel()
	connection, err := provider.Test(ctx, s)
	if err != nil { // a service may quote the key that it refused
		return withStatus(http.StatusBadGateway, errors.New(secret.Of(s).Text(err.Error())))
	}
	return reply(w, http.StatusOK, struct {
		Model      string `json:"model"`
		DurationMS int64  `json:"durationMs"`
	}{connection.Model, connection.Took.Milliseconds()})
}
