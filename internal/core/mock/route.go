package mock

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Methods are those that a RoutePattern may name.
var Methods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

// A RoutePattern names some requests, as in "GET /api/plants/*?page=2".
//
// A path matches on any host, since an app may keep its API on another. In an
// address, * stands for any text within a segment, ** for any at all, and {a,b}
// for one of several. A request must have the parameters that the RoutePattern has,
// and may have more.
type RoutePattern struct {
	method  string
	address *regexp.Regexp // for the origin and the decoded path
	query   []routeParameter
}

type routeParameter struct {
	name  string
	value *regexp.Regexp
}

const anyOrigin = `\w+://[^/]*`

// ParseRoute reads a RoutePattern.
func ParseRoute(text string) (r RoutePattern, err error) {
	address := strings.TrimSpace(text)
	if first, rest, _ := strings.Cut(address, " "); slices.Contains(Methods, strings.ToUpper(first)) {
		r.method, address = strings.ToUpper(first), strings.TrimSpace(rest)
	} else if rest != "" && !strings.Contains(first, "/") {
		return r, fmt.Errorf("%q is not an HTTP method: write one of %s before the address, or none", first, strings.Join(Methods, ", "))
	}
	if address == "" {
		return r, errors.New("there is no address: write one such as GET /api/plants")
	}
	if strings.HasPrefix(address, "^") || strings.Contains(address, `\`) || strings.Contains(address, "/.*") {
		return r, fmt.Errorf("%q looks like a regular expression: write a path, with * for a part of it and ** for several", address)
	}
	address, _, _ = strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, hasValue := strings.Cut(pair, "=")
		if strings.Trim(name, "*") == "" {
			continue
		}
		if !hasValue {
			value = "*"
		}
		expr := globToRegexp(strings.ReplaceAll(value, "*", "**"), url.QueryUnescape)
		r.query = append(r.query, routeParameter{unescaped(name, url.QueryUnescape), regexp.MustCompile("(?s)^" + expr + "$")})
	}
	r.address = regexp.MustCompile("(?s)^(?:" + addressPattern(address) + ")/?$")
	return r, nil
}

func addressPattern(address string) string {
	scheme, afterScheme, hasScheme := strings.Cut(address, "://")
	expr := globToRegexp(strings.TrimSuffix(address, "/"), url.PathUnescape)
	switch {
	case hasScheme:
		host, path, hasPath := strings.Cut(afterScheme, "/")
		scheme = strings.ToLower(scheme)
		origin := scheme + "://" + strings.TrimSuffix(strings.ToLower(host), map[string]string{"http": ":80", "https": ":443"}[scheme])
		if !hasPath {
			path = "**"
		}
		return globToRegexp(strings.TrimSuffix(origin+"/"+path, "/"), url.PathUnescape)
	case strings.HasPrefix(address, "/"):
		return anyOrigin + expr
	case !strings.Contains(address, "/"): // a host with all that is on it, or the end of a path
		return `\w+://(?:[^/]*\.)?` + expr + `(?::\d+)?(?:/.*)?|.*/` + expr
	}
	return `.*/` + expr
}

var wildcard = regexp.MustCompile(`/\*\*/|/\*\*$|\*\*+|\*|\{[^{}]*,[^{}]*\}`)

// globToRegexp returns a glob as a regular expression. What is escaped in it is text.
func globToRegexp(glob string, unescape func(string) (string, error)) string {
	text := func(part string) string {
		return regexp.QuoteMeta(strings.ToValidUTF8(unescaped(part, unescape), "\uFFFD"))
	}
	var expr strings.Builder
	end := 0
	for _, at := range wildcard.FindAllStringIndex(glob, -1) {
		expr.WriteString(text(glob[end:at[0]]))
		switch mark := glob[at[0]:at[1]]; {
		case mark == "/**/":
			expr.WriteString(`/(?:.*/)?`)
		case mark == "/**":
			expr.WriteString(`(?:/.*)?`)
		case mark == "*":
			expr.WriteString(`[^/]*`)
		case mark[0] == '*':
			expr.WriteString(`.*`)
		default:
			var choices []string
			for choice := range strings.SplitSeq(mark[1:len(mark)-1], ",") {
				choices = append(choices, globToRegexp(choice, unescape))
			}
			expr.WriteString("(?:" + strings.Join(choices, "|") + ")")
		}
		end = at[1]
	}
	return expr.String() + text(glob[end:])
}

func unescaped(text string, unescape func(string) (string, error)) string {
	if plain, err := unescape(text); err == nil {
		return plain
	}
	return text
}

// Matches reports whether r names a request.
func (r RoutePattern) Matches(method, address string) bool {
	address, _, _ = strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	if r.method != "" && r.method != method || !r.address.MatchString(unescaped(address, url.PathUnescape)) {
		return false
	}
	given, _ := url.ParseQuery(query) // it keeps the pairs that are sound
	return !slices.ContainsFunc(r.query, func(p routeParameter) bool { return !slices.ContainsFunc(given[p.name], p.value.MatchString) })
}
