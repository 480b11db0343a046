package helpers

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A matcher judges a text.
type matcher struct {
	says string
	fits func(text string) bool
}

var typography = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "−", "-", "\u00ad", "", "\u200b", "", "\ufeff", "")

// fold evens out white space and typography.
func fold(text string) string { return strings.Join(strings.Fields(typography.Replace(text)), " ") }

func equals(want string) matcher {
	return matcher{`is "` + want + `"`, func(text string) bool { return fold(text) == fold(want) }}
}

// contains wants whole words and numbers: "1 plant" is not in "11 plants", nor "$4" in "$4.50".
func contains(want string) matcher {
	return matcher{`contains "` + want + `"`, func(text string) bool { return len(places(fold(text), fold(want))) > 0 }}
}

// shows is contains, except that "Not paid" does not show "paid".
func shows(want string) matcher {
	denied := regexp.MustCompile(`(?i)(\b(not|no|never|no longer|not yet)|n't) $|\b(non|un)-$`)
	return matcher{`shows "` + want + `"`, func(text string) bool {
		var lines []string
		for _, line := range strings.Split(text, "\n") {
			if line = fold(line); line != "" {
				lines = append(lines, line)
			}
		}
		blocks := strings.Join(lines, "\n")
		return slices.ContainsFunc(places(fold(blocks), fold(want)), func(at int) bool { return !denied.MatchString(blocks[max(0, at-12):at]) })
	}}
}

func startsWith(want string) matcher {
	return matcher{`starts with "` + want + `"`, func(text string) bool { return slices.Contains(places(fold(text), fold(want)), 0) }}
}

func endsWith(want string) matcher {
	return matcher{`ends with "` + want + `"`, func(text string) bool {
		return slices.Contains(places(fold(text), fold(want)), len(fold(text))-len(fold(want)))
	}}
}

func matches(pattern string) matcher {
	return matcher{"matches " + pattern, func(text string) bool { return regexp.MustCompile(pattern).MatchString(fold(text)) }}
}

var anyText = matcher{"has a text", func(text string) bool { return fold(text) != "" }}

var anything = matcher{"is there", func(string) bool { return true }}

// anyCase matches whatever the case.
func anyCase(match func(string) matcher, want string) matcher {
	m := match(strings.ToLower(want))
	return matcher{m.says, func(text string) bool { return m.fits(strings.ToLower(text)) }}
}

// splitsWord matches two texts with a NUL between them, if that lies within a word or a number.
var splitsWord = regexp.MustCompile(`[\d\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Devanagari}\pM]\x00[\d\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Devanagari}\pM]`)

var splitsNumberAtStart = regexp.MustCompile(`(\d[.,:/-]|(^|[^\pL\pN])(-\p{Sc}?|\p{Sc}-|\.))\x00\p{Sc}?\d`)

var splitsNumberAtEnd = regexp.MustCompile(`\d\x00[.,:/-]\d`)

// places returns where part stands in text, as whole words and numbers.
func places(text, part string) (all []int) {
	cut := func(at int) string { return text[max(0, at-8):at] + "\x00" + text[at:min(len(text), at+8)] }
	for at := range text {
		if part == "" || !strings.HasPrefix(text[at:], part) {
			continue
		}
		start, end := cut(at), cut(at+len(part))
		if !splitsWord.MatchString(start) && !splitsWord.MatchString(end) && !splitsNumberAtStart.MatchString(start) && !splitsNumberAtEnd.MatchString(end) {
			all = append(all, at)
		}
	}
	return all
}

func inOrder(parts ...string) matcher { return order(parts, true) }

// outOfOrder still wants each of the parts.
func outOfOrder(parts ...string) matcher { return order(parts, false) }

func order(parts []string, want bool) matcher {
	return matcher{fmt.Sprintf("has %q (in that order: %t)", parts, want), func(text string) bool {
		text = fold(text)
		last, ordered := -1, true
		for i, part := range parts {
			found := slices.DeleteFunc(places(text, fold(part)), func(at int) bool {
				// "Fern" does not count within "Fern food", nor twice in one place.
				return i > 0 && parts[i-1] == part && at <= last || slices.ContainsFunc(parts, func(other string) bool {
					return len(other) > len(part) && slices.ContainsFunc(places(text, fold(other)), func(from int) bool { return from <= at && at < from+len(other) })
				})
			})
			if len(found) == 0 {
				return false
			}
			ordered, last = ordered && found[0] > last, found[0]
		}
		return ordered == want
	}}
}

func atLeast(limit string) matcher { return byNumber("is at least", limit, 0, 1) }

func atMost(limit string) matcher { return byNumber("is at most", limit, -1, 0) }

func moreThan(limit string) matcher { return byNumber("is more than", limit, 1) }

func fewerThan(limit string) matcher { return byNumber("is less than", limit, -1) }

func byNumber(says, limit string, signs ...int) matcher {
	return matcher{says + " " + limit, func(text string) bool {
		got, ok := number(text)
		want, known := number(limit)
		return ok && known && slices.Contains(signs, cmp.Compare(got, want))
	}}
}

// number returns the number in text, if it holds exactly one.
func number(text string) (float64, bool) {
	found := regexp.MustCompile(`(^-|[^\pL\pN]-)?\p{Sc}?((?:\d{1,3}(?:,\d{3})+\b|\d+)(?:\.\d+)?)`).FindAllStringSubmatch(fold(text), -1)
	if len(found) != 1 {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(found[0][2], ",", ""), 64)
	if found[0][1] != "" {
		n = -n
	}
	return n, err == nil
}

// route returns the path in a fragment such as "#/active", or "".
func route(u *url.URL) string {
	path, _, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
	if !strings.HasPrefix(path, "/") || path == "/" {
		return ""
	}
	return path
}

// urlIs compares the host, the query and the fragment only if want has them.
func urlIs(want string) matcher {
	return matcher{"is the address " + want, func(text string) bool {
		u, err := url.Parse(text)
		if err != nil || u.Host == "" {
			return text == want
		}
		address := want
		if rest, ok := strings.CutPrefix(want, u.Host); ok {
			address = "/" + strings.TrimPrefix(rest, "/")
		}
		w, err := url.Parse(address)
		if err != nil || w.Opaque != "" || w.Host != "" && (!strings.EqualFold(w.Host, u.Host) || w.Scheme != u.Scheme) || w.RawQuery != "" && w.Query().Encode() != u.Query().Encode() {
			return false
		}
		same := func(path string) bool { return strings.Trim(w.Path, "/") == strings.Trim(path, "/") }
		if route(u) != "" && !strings.Contains(want, "#") {
			return w.Host == "" && same(route(u))
		}
		return (same(u.Path) || w.Path+w.Host == "") && (!strings.Contains(want, "#") || w.Fragment == u.Fragment)
	}}
}

func urlContains(want string) matcher { return urlPart(want, contains(want), strings.Contains) }

func urlStartsWith(want string) matcher { return urlPart(want, startsWith(want), strings.HasPrefix) }

func urlEndsWith(want string) matcher { return urlPart(want, endsWith(want), strings.HasSuffix) }

// urlPart compares a path on its slashes: "/pots" is in neither "/pots-old" nor "/login?next=/pots".
func urlPart(want string, asText matcher, asPath func(path, part string) bool) matcher {
	return matcher{asText.says, func(text string) bool {
		u, err := url.Parse(text)
		if err != nil {
			return false
		}
		if !strings.HasPrefix(want, "/") || strings.ContainsAny(want, "?#") {
			decoded, _ := url.QueryUnescape(text)
			return slices.ContainsFunc([]string{text, decoded, u.RequestURI()}, asText.fits)
		}
		part, _ := url.PathUnescape(strings.TrimSuffix(want, "/"))
		has := func(path string) bool {
			path = strings.TrimSuffix(path, "/")
			return asPath(path+"/", part+"/") && (part != "" || path == "")
		}
		return has(u.Path) || route(u) != "" && has(route(u))
	}}
}

func urlMatches(pattern string) matcher {
	m := matches(pattern)
	return matcher{m.says, func(text string) bool {
		u, err := url.Parse(text)
		return m.fits(text) || err == nil && m.fits(u.Path)
	}}
}
