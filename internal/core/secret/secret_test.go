package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/secret"
)

func TestEveryEncodingIsRedacted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z][ -~é]{8,20}[a-z]`).Draw(t, "secret")
		user := rapid.StringMatching(`[a-z]{1,6}`).Draw(t, "user")
		quoted, _ := json.Marshal(value)
		r := secret.New(map[string]string{"KEY": value})
		for _, form := range []string{
			value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), string(quoted),
			base64.StdEncoding.EncodeToString([]byte(user + ":" + value)),
		} {
			if got := r.Text("x" + form + "y"); !strings.Contains(got, "{{env.KEY}}") || strings.Contains(got, form) {
				t.Fatalf("%q became %q", form, got)
			}
		}
	})
}

func TestShortSecretsSpareLabelsAndRefs(t *testing.T) {
	for _, c := range []struct{ value, text, want string }{
		{"e1", `button "File1" [ref=e1] typed "e1"`, `button "File1" [ref=e1] typed "{{env.KEY}}"`},
		{"test", `Latest test: ?k=test&x=%22test`, `Latest {{env.KEY}}: ?k={{env.KEY}}&x=%22{{env.KEY}}`},
		{"", "nothing", "nothing"},
	} {
		if got := secret.New(map[string]string{"KEY": c.value}).Text(c.text); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestScrubReachesNestedTextsButNoEnumeration(t *testing.T) {
	type status string
	v := struct {
		Status status
		Inner  []*struct{ Text string }
	}{"password", []*struct{ Text string }{{"a password"}, nil}}
	secret.Scrub(secret.New(map[string]string{"KEY": "password"}), &v)
	if v.Status != "password" || v.Inner[0].Text != "a {{env.KEY}}" {
		t.Errorf("got %s and %s", v.Status, v.Inner[0].Text)
	}
}
