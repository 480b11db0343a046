package pagecases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAHARFileIsRecordedWithoutSecretsAndReplayed(t *testing.T) {
	t.Parallel()
	const session, token, password = "s3ss10n0fada77", "t0k3n", "monstera-42"
	s := open(t, pageCase{
		HTML: `<label>Name <input id=user></label><label>Password <input id=pw type=password></label><button onclick="go()">Log in</button><p id=out></p><script>
			async function go() {
				const r = await fetch('/api/login', {method: 'POST', headers: {Authorization: 'Basic YWRhOnNlY3JldA'}, body: JSON.stringify({user: user.value, word: pw.value})})
				out.textContent = (await r.json()).greeting + ' ' + user.value
			}</script>`,
		Pages: map[string]page{"/api/login": {
			HTML: `{"greeting": "Hello", "accessToken": "` + token + `", "echo": "` + session + `"}`, Headers: map[string]string{"Set-Cookie": "sid=" + session},
		}},
	})
	steps := func(user, greeting string) {
		s.Steps = []any{
			map[string]any{"mock": "/api/**", "with": map[string]any{"har": "api.har"}},
			`Fill "Name" with "` + user + `" and "Password" with "` + password + `"`, `Click "Log in"`, greeting,
		}
	}
	file := filepath.Join(s.root, "tests", "api.har")

	steps("{{unique}}", `I see "Goodbye"`)
	s.Config = map[string]any{"wait": "1s"}
	s.mustFail()
	if _, err := os.Stat(file); err == nil {
		t.Fatal("a test that failed has recorded")
	}

	steps("{{unique}}", `I see "Hello {{unique}}"`)
	s.Config = nil
	s.mustPass("while recording")
	har, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, secret := range []string{session, token, password, "YWRhOnNlY3JldA"} {
		if strings.Contains(string(har), secret) {
			t.Errorf("the file has %q:\n%s", secret, har)
		}
	}

	s.write("tests/api.har", "\uFEFF"+strings.Replace(string(har), "Hello", "Welcome", 1))
	steps("{{unique}}", `I see "Welcome {{unique}}"`)
	s.mustPass("from the file")

	steps("bob", `I see "Log in"`)
	s.Says = "api.har has no answer to POST"
	s.mustFail()

	s.write("tests/api.har", "{}")
	s.Says = "api.har cannot be replayed: it is not a HAR file"
	s.mustFail()
}
