package literal

import (
	"testing"
	"time"
)

func TestTimeout(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"1500": 1500 * time.Millisecond, "30_000": 30 * time.Second, "1m30s": 90 * time.Second, "1.5 seconds": 1500 * time.Millisecond,
		"2 MIN": 2 * time.Minute, "250ms": 250 * time.Millisecond, "0": longest,
		"-1": 0, "soon": 0, "": 0, "NaN": 0, "1,5s": 0,
	} {
		if got, err := Timeout(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("Timeout(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestURL(t *testing.T) {
	for _, c := range []struct {
		text, want string
		absolute   bool
	}{
		{" https://app.test/a#b ", "https://app.test/a#b", true},
		{"localhost:3000/a", "http://localhost:3000/a", true},
		{"127.0.0.1", "http://127.0.0.1", true},
		{"/login", "/login", false},
		{"index.html", "index.html", false},
		{"htp://app.test", "", false},
		{"http:/app.test", "", false},
		{"http://app.test:port", "", false},
	} {
		if got, absolute, err := URL(c.text); got != c.want || absolute != c.absolute || (err != nil) != (c.want == "") {
			t.Errorf("URL(%q) = %q, %t, %v", c.text, got, absolute, err)
		}
	}
}

func TestOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"HTTP://user:pass@App.test:80/a?b#c": "http://app.test", "https://app.test:443": "https://app.test",
		"https://app.test:80": "https://app.test:80", "http://[::1]:8080/": "http://[::1]:8080",
		"about:blank": "", "file://host/a": "", "/login": "", "http://app.test:port": "",
	} {
		if got := Origin(address); got != want {
			t.Errorf("Origin(%q) = %q, want %q", address, got, want)
		}
	}
}
