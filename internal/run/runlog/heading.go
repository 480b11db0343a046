package runlog

import (
	"net/url"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// decisiveFlags are the settings, besides the base URL, without which a test
// that is run again may end otherwise. None of them holds a secret.
var decisiveFlags = []string{
	"project", "browser", "device", "viewport", "locale", "timezone", "wait", "timeout",
	"strict", "fail-on", "ignore-errors", "ignore-https-errors", "origins", "no-heal", "heal-threshold",
}

// Heading returns a run that has the settings s, and no results yet.
func Heading(s *settings.Settings) *results.Run {
	request := results.Request{Kind: results.KindRun, URL: masked(s, s.URLOverride)}
	request.URLMasked = request.URL != s.URLOverride
	for _, flag := range decisiveFlags {
		variable := "OPENQA_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
		if value := s.Vars[variable]; value != "" {
			request.Options = append(request.Options, results.Option{Flag: flag, Variable: variable, Value: value})
		}
	}
	base, _ := BaseURL(s, "")
	return &results.Run{Version: results.Version, Request: request, BaseURL: base, Model: s.Model, Frozen: s.Frozen, Shard: s.Shard}
}

// BaseURL returns, fit to be shown, the base URL of a spec whose `url` is
// specURL, and where that came from. For a spec that starts at a page below
// the project's base URL, it is the project's.
func BaseURL(s *settings.Settings, specURL string) (address, source string) {
	address, source, _ = s.BaseURL(specURL) // the tests report a bad one
	if source == s.URLSource {
		address, _, _ = s.BaseURL("")
	}
	return masked(s, address), source
}

func masked(s *settings.Settings, address string) string {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		address = u.Redacted()
	}
	return secret.Of(s).Text(address)
}
