package secret_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/secret"
)

func TestEveryEncodingIsRedacted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z][ -~é\n]{8,20}[a-z]`).Draw(t, "secret")
		user := rapid.StringMatching(`[a-z]{1,6}`).Draw(t, "user")
		quoted, _ := json.Marshal(value)
		crlf := strings.ReplaceAll(value, "\n", "\r\n")
		r := secret.New(map[string]string{"KEY": value})
		for _, form := range []string{
			value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), string(quoted),
			base64.StdEncoding.EncodeToString([]byte(user + ":" + value)), hex.EncodeToString([]byte(value)),
			crlf, url.QueryEscape(crlf), strconv.QuoteToASCII(string(quoted)), url.QueryEscape(url.QueryEscape(string(quoted))),
		} {
			if got := r.Text("x" + form + "y"); !strings.Contains(got, "{{env.KEY}}") || strings.Contains(got, form) {
				t.Fatalf("%q became %q", form, got)
			} else if again := r.Text(got); again != got {
				t.Fatalf("redacting %q again gave %q", got, again)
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

func TestTokensAreKnownByTheirShape(t *testing.T) {
	for text, want := range map[string]string{
		"/cb?code=4%2F0AX4XfWh&state=home":              "/cb?code={{hidden}}&state=home",
		"/cb#access_token=ya29.a0Af&token_type=bearer":  "/cb#access_token={{hidden}}&token_type=bearer",
		"/login?next=%2Freset%3Freset_token%3Dabc123":   "/login?next=%2Freset%3Freset_token%3D{{hidden}}",
		"/a.png?X-Amz-Signature=9f86d081&w=10":          "/a.png?X-Amz-Signature={{hidden}}&w=10",
		`{"refresh_token": "abcd1234efgh", "n": "x"}`:   `{"refresh_token": "{{hidden}}", "n": "x"}`,
		"postgres://shop:hunter2@localhost/shop":        "postgres://shop:{{hidden}}@localhost/shop",
		"got eyJhbGciOiJIUzI1.eyJzdWIiOiIx.c2ln back":   "got {{hidden}} back",
		"/countries?code=DE&key=name&show_password=off": "",
		`{"code": "E1234567", "password": ""}`:          "",
	} {
		if want == "" {
			want = text
		}
		if got := secret.New(nil).Text(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestNoPartOfASecretSurvivesACut(t *testing.T) {
	r := secret.New(map[string]string{"KEY": "correct horse battery staple"})
	if got := r.Text(`found "say correct…"`); got != `found "say {{env.KEY}}…"` {
		t.Errorf("a page's own ellipsis gave %s", got)
	}
	if got := r.Replayable("").Head("say correct horse battery", len("say correct")); got != "say " {
		t.Errorf("Head gave %q", got)
	}
}

func TestViewsKeepAStepUsable(t *testing.T) {
	r := secret.New(map[string]string{"APP_PASSWORD": "password", "KEY": "k3y-of-the-shed"})
	r.AddPassword("hunter2")
	const text = "Forgot password? k3y-of-the-shed hunter2 /?code=a1b2c3"
	for _, c := range []struct {
		view *secret.Redactor
		want string
	}{
		{r, "Forgot {{env.APP_PASSWORD}}? {{env.KEY}} {{typed password}} /?code={{hidden}}"},
		{r.Except(text), "Forgot password? {{env.KEY}} hunter2 /?code=a1b2c3"},
		{r.Replayable(`Click "Forgot password?"`), "Forgot password? {{env.KEY}} {{typed password}} /?code=a1b2c3"},
		{r.Credentials(""), "Forgot {{env.APP_PASSWORD}}? {{env.KEY}} hunter2 /?code=a1b2c3"},
	} {
		if got := c.view.Text(text); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	if got := r.Retype("{{typed password}}"); got != "hunter2" {
		t.Errorf("Retype gave %s", got)
	}
}

func TestScrubKeepsPathsAndWhatIsReplayed(t *testing.T) {
	r := secret.New(map[string]string{"KEY": "k3y-of-the-shed"})
	r.AddPassword("hunter2")
	const text = "hunter2 k3y-of-the-shed"
	v := struct {
		Said string
		Path string   `secret:"no"`
		Plan []string `secret:"replay"`
	}{text, text, []string{text}}
	secret.Scrub(r, &v)
	if v.Said != "{{typed password}} {{env.KEY}}" || v.Path != text || v.Plan[0] != "hunter2 {{env.KEY}}" {
		t.Errorf("got %+v", v)
	}
}
