// Package literal reads the values of options from text, the same way in a
// file as in a variable. Each error says what the text must be, as in "a whole
// number", so that the caller can put it after "NAME must be".
package literal

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Bool reads true or false, yes or no, on or off, 1 or 0.
func Bool(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("true or false")
}

// Text reads any text, less the blanks around it.
func Text(text string) (string, error) { return strings.TrimSpace(text), nil }

// Words cuts text at commas and blanks.
func Words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// AtLeast returns a reader of whole numbers from least up.
func AtLeast(least int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), ".0"))
		if err != nil || n < least {
			return 0, fmt.Errorf("a whole number, %d or more", least)
		}
		return n, nil
	}
}

// Fraction reads a number from 0 to 1.
func Fraction(text string) (float64, error) {
	if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && n >= 0 && n <= 1 {
		return n, nil
	}
	return 0, errors.New("a number from 0 to 1")
}

// OneOf returns a reader of the given words, in any case.
func OneOf(words ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, strings.TrimSpace(text)) }); i >= 0 {
			return words[i], nil
		}
		return "", fmt.Errorf("%s or %s", strings.Join(words[:len(words)-1], ", "), words[len(words)-1])
	}
}

var units = strings.NewReplacer("_", "", " ", "",
	"milliseconds", "ms", "millisecond", "ms", "seconds", "s", "second", "s", "secs", "s", "sec", "s",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "hours", "h", "hour", "h")

// longest stands for no limit, and leaves room to be multiplied.
const longest = 30 * 24 * time.Hour

func duration(text string) (time.Duration, error) {
	text = units.Replace(strings.ToLower(text))
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return 0, errors.New("a duration such as 30s or 2m, or a number of milliseconds")
	}
	return min(d, longest), nil
}

// Timeout reads a duration, or a bare number of milliseconds. 0 is no limit,
// as it is in Playwright.
func Timeout(text string) (time.Duration, error) {
	d, err := duration(text)
	if d == 0 && err == nil {
		return longest, nil
	}
	return d, err
}

// Wait reads a duration, or a bare number of milliseconds. 0 is the shortest
// wait there is.
func Wait(text string) (time.Duration, error) {
	d, err := duration(text)
	return max(d, time.Millisecond), err
}

// Pattern reads a regular expression.
func Pattern(text string) (string, error) {
	if _, err := regexp.Compile(text); err != nil {
		return "", fmt.Errorf("a regular expression (%w)", err)
	}
	return text, nil
}

// bareHost matches a URL that lacks its scheme but is clearly not a path.
var bareHost = regexp.MustCompile(`^(?:localhost|www\.[\w.-]+|\d+(?:\.\d+){3}|\[[\da-fA-F:]+\]|[\w.-]+:\d+)(?::\d+)?(?:[/?#]|$)`)

// URL reads an address that a browser can open, or a path to join to one.
// "localhost:3000" gets the scheme http.
func URL(text string) (address string, absolute bool, err error) {
	if text = strings.TrimSpace(text); bareHost.MatchString(text) {
		text = "http://" + text
	}
	if strings.HasPrefix(text, "data:") {
		return text, true, nil
	}
	if u, err := url.Parse(text); err == nil {
		switch u.Scheme {
		case "":
			return text, false, nil
		case "file", "about":
			return text, true, nil
		case "http", "https":
			if u.Hostname() != "" {
				return text, true, nil
			}
		}
	}
	return "", false, errors.New("a URL such as http://localhost:3000, or a path such as /login")
}

// Origin returns the origin of a web address as a browser spells it, or "" if
// address is not one.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || usualPorts[u.Scheme] == "" {
		return ""
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPorts[u.Scheme])
}

var usualPorts = map[string]string{"http": ":80", "https": ":443"}
