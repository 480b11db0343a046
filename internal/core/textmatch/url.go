package textmatch

import (
	"net/url"
	"slices"
	"strings"
)

// fitsURL is fitsText for addresses. It compares a path on its slashes.
func fitsURL(actual, match, expected string) (bool, error) {
	u, err := url.Parse(actual)
	if err != nil {
		return fitsText(actual, match, expected)
	}
	route, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
	if !strings.HasPrefix(route, "/") || route == "/" {
		route = ""
	}
	isPath := strings.HasPrefix(expected, "/") && !strings.ContainsAny(expected, "?#")
	switch {
	case match == "":
		return sameURL(u, route, expected), nil
	case match == "regexp":
		if held, err := fitsText(actual, match, expected); held || err != nil {
			return held, err
		}
		return fitsText(u.Path, match, expected)
	case isPath:
		return hasSegments(u.Path, match, expected) || route != "" && hasSegments(route, match, expected), nil
	}
	decoded, _ := url.QueryUnescape(actual)
	return slices.ContainsFunc([]string{actual, decoded, u.RequestURI()}, func(form string) bool {
		held, _ := fitsText(form, match, expected)
		return held
	}), nil
}

// refutesURL reports whether an address makes a negated check false.
func refutesURL(actual, match, expected string) (bool, error) {
	if match != "contains" && match != "shows" {
		return fitsURL(actual, match, expected)
	}
	decoded, _ := url.QueryUnescape(actual)
	return refutesText(actual+"\n"+decoded, "contains", expected)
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

func hasSegments(path, match, expected string) bool {
	path, expected = strings.TrimSuffix(path, "/")+"/", strings.TrimSuffix(expected, "/")+"/"
	if decoded, err := url.PathUnescape(expected); err == nil {
		expected = decoded
	}
	switch {
	case expected == "/" && match == "ends_with":
		return path == "/"
	case match == "starts_with":
		return strings.HasPrefix(path, expected)
	case match == "ends_with":
		return strings.HasSuffix(path, expected)
	}
	return strings.Contains(path, expected)
}
