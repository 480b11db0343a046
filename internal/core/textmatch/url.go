package textmatch

import (
	"net/url"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// CompareURL is Compare for addresses. An expected path is compared with the
// path, on its slashes, so that "/pots" is in neither "/pots-old" nor
// "/login?next=/pots". The query and the fragment count only where expected
// has them, except that a fragment which is a route ("#/active") is a path.
func CompareURL(actual string, match plan.Match, expected string) (bool, error) {
	u, err := url.Parse(actual)
	if err != nil {
		return Compare(actual, match, expected)
	}
	route, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
	if !strings.HasPrefix(route, "/") || route == "/" {
		route = ""
	}
	isPath := strings.HasPrefix(expected, "/") && !strings.ContainsAny(expected, "?#")
	switch {
	case match == plan.Equals:
		return sameURL(u, route, expected), nil
	case match == plan.Regexp:
		if held, err := Compare(actual, match, expected); held || err != nil {
			return held, err
		}
		return Compare(u.Path, match, expected)
	case isPath:
		return hasSegments(u.Path, match, expected) || route != "" && hasSegments(route, match, expected), nil
	}
	decoded, _ := url.QueryUnescape(actual)
	return slices.ContainsFunc([]string{actual, decoded, u.RequestURI()}, func(form string) bool {
		held, _ := Compare(form, match, expected)
		return held
	}), nil
}

func sameURL(u *url.URL, route, expected string) bool {
	if rest, ok := strings.CutPrefix(expected, u.Host); ok && u.Host != "" {
		expected = "/" + strings.TrimPrefix(rest, "/")
	}
	want, err := url.Parse(expected)
	switch {
	case err != nil || expected == "":
		return false
	case want.Opaque != "" || u.Opaque != "":
		return want.String() == u.String()
	case want.Host != "" && (!strings.EqualFold(want.Host, u.Host) || want.Scheme != u.Scheme):
		return false
	case want.RawQuery != "" && want.Query().Encode() != u.Query().Encode():
		return false
	}
	samePath := strings.Trim(want.Path, "/") == strings.Trim(u.Path, "/") || want.Path == "" && want.Host == ""
	if strings.Contains(expected, "#") {
		return samePath && want.Fragment == u.Fragment
	}
	if route != "" {
		return want.Host == "" && strings.Trim(want.Path, "/") == strings.Trim(route, "/")
	}
	return samePath
}

func hasSegments(path string, match plan.Match, expected string) bool {
	path, expected = strings.TrimSuffix(path, "/")+"/", strings.TrimSuffix(expected, "/")+"/"
	if decoded, err := url.PathUnescape(expected); err == nil {
		expected = decoded
	}
	switch {
	case expected == "/" && match == plan.EndsWith:
		return path == "/"
	case match == plan.StartsWith:
		return strings.HasPrefix(path, expected)
	case match == plan.EndsWith:
		return strings.HasSuffix(path, expected)
	}
	return strings.Contains(path, expected)
}
