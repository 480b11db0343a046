package suite

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// leakyApp takes a secret in a form, and then shows it in every place that a page has.
func leakyApp(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if r.Method != http.MethodPost {
		_, _ = io.WriteString(w, `<form method=post><label>Key <textarea name=v></textarea></label>
			<label>Password <input type=password name=pw></label><button>Send</button></form>`)
		return
	}
	value := r.FormValue("v") + r.FormValue("pw")
	quoted, _ := json.Marshal(value)
	http.SetCookie(w, &http.Cookie{Name: "last", Value: url.QueryEscape(value)})
	_, _ = strings.NewReplacer(
		"TEXT", html.EscapeString(value), "JSON", string(quoted), "PATH", html.EscapeString(url.PathEscape(value)),
		"BASE64", base64.StdEncoding.EncodeToString([]byte("ada:"+value)),
		"WORDS", strings.Repeat("leaf ", 13), "LETTERS", strings.Repeat("x", 185), // a cut falls inside what follows these
	).WriteString(w, `<title>TEXT</title><h1>Sent</h1><h2>TEXT</h2>
		<div>WORDS TEXT <a href="/LETTERS/PATH" title="WORDS TEXT" data-testid="TEXT" id="TEXT" onclick="return false">Open</a></div>
		<table><tr><td>TEXT<td><button name="TEXT">Keep</button></table>
		<p style="text-transform: uppercase">TEXT</p><pre>BASE64</pre><img alt="TEXT" src="/PATH.png">
		<input aria-label="TEXT" placeholder="TEXT"><textarea>TEXT</textarea><select><option>TEXT</select>
		<p role=alert>WORDS WORDS WORDS TEXT</p><iframe></iframe><div id=host></div>
		<script>
		const v = JSON
		host.attachShadow({mode: "open"}).append(v)
		frames[0].document.body.append(v)
		localStorage.v = v
		console.error(v, {v})
		history.replaceState(0, "", "/cb?" + new URLSearchParams({v, code: "0auth-c0de"}) + "#access_token=0auth-t0ken")
		fetch("/api", {method: "PUT", headers: {"X-Echo": encodeURI(v)}, body: v})
		throw new Error(v)
		</script>`)
}

// randomSecret returns a secret of random words between separators, the last
// of which it is sure to hold. No escaping changes a word, so a leak in any form shows.
func randomSecret(random *rand.Rand, separators []string) (secret string, words []string) {
	for i := range 6 {
		words = append(words, fmt.Sprintf("zq%07x", random.IntN(1<<28)))
		secret += words[i] + separators[random.IntN(len(separators))]
	}
	return secret + separators[len(separators)-1] + "end", words
}

// written returns every file under root by name, and every file in a zip.
func written(t *testing.T, root fs.FS) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			for inner, content := range written(t, archive) {
				files[name+"/"+inner] = content
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAnySecretAnywhereOnAPageIsInNoFileOrPrompt(t *testing.T) {
	seed := rand.Uint64()
	t.Log("seed", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	awkward := []string{" ", `"`, "'", "&", "<", "+", "/", `\`, "%", "%41", "#", "=", "é", "語", "🌿", "&amp;", "  "}
	for _, c := range []struct {
		name, step string
		separators []string
	}{
		{"a variable of several lines", `Fill "Key" with "{{env.CARD}}"`, append(awkward, "=\n")},
		{"a password that is no variable", `Fill "Password" with "{{made up}}"`, awkward},
	} {
		t.Run(c.name, func(t *testing.T) {
			value, words := randomSecret(random, c.separators)
			app := httptest.NewServer(http.HandlerFunc(leakyApp))
			defer app.Close()
			model := modeltest.New(func(turn *modeltest.Turn) {
				turn.Call("browser_snapshot", nil)
				turn.Call("browser_click", modeltest.Args{"ref": turn.Ref(`link "Open"`)})
				turn.Call("browser_click", modeltest.Args{"ref": turn.Ref(`button "Keep"`)})
				turn.Call("finish", modeltest.Args{"ok": true})
			})
			w := newWorld(t)
			w.options.Provider, w.settings.URL, w.settings.Trace = model, app.URL, true
			row := Row{Values: map[string]string{"made up": value}}
			if strings.Contains(c.step, "env.") {
				w.settings.Vars["CARD"], row = value, Row{}
			}
			steps := []Step{{Line: 1, Text: c.step}, {Line: 2, Text: `Click "Send"`}, {Line: 3, Text: "Deal with the receipt"}, {Line: 4, Text: `Click "Open"`}}
			w.settings.Config.Retries = new(0)
			w.settings.Config.Timeout = 5 * time.Minute
			got := w.run(Spec{Tests: []Test{
				{Name: "passes", Steps: steps, Data: []Row{row}},
				{Name: "fails", Config: testconfig.Config{Wait: time.Second}, Steps: append(steps[:2:2], Step{Line: 5, Text: `The alert says "Saved"`}), Data: []Row{row}},
			}})
			w.want(got["passes"], results.Passed, "")
			w.want(got["fails"], results.Failed, ":5:")

			files := written(t, os.DirFS(w.settings.Root))
			report, _ := json.Marshal(got)
			files["the results"], files["the prompts"] = string(report), model.Seen()
			for _, needed := range []string{"a.lock.yaml", got["fails"].Trace + "/trace.network"} {
				if files[needed]+files[filepath.ToSlash(filepath.Join("reports", needed))] == "" {
					t.Errorf("%s was not written", needed)
				}
			}
			encoded := base64.StdEncoding.EncodeToString([]byte("ada:" + value))[8:20]
			for name, content := range files {
				content = strings.ToLower(content)
				for _, part := range slices.Concat(words, []string{encoded, "0auth-c0de", "0auth-t0ken"}) {
					if strings.HasPrefix(part, "0auth") && strings.Contains(name, "trace.zip/resources/") {
						continue // the app's own source
					}
					if i := strings.Index(content, strings.ToLower(part)); i >= 0 {
						t.Errorf("%q is in %s: %q", value, name, content[max(0, i-80):min(len(content), i+60)])
						break
					}
				}
			}
		})
	}
}

func TestALiteralPasswordIsHiddenAndWarnedOfOnce(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(leakyApp))
	defer app.Close()
	w := newWorld(t)
	w.settings.URL, w.settings.Vars["APP_PASSWORD"] = app.URL, "from-the-env"
	types := func(password string) []Step {
		return append([]Step{{Line: 1, Text: `Fill "Password" with "` + password + `"`}, {Line: 2, Text: `Click "Send"`}}, sees(password)...)
	}
	got := w.run(Spec{Tests: []Test{{Name: "a", Steps: types("hunter2!")}, {Name: "b", Steps: types("hunter2!")}, {Name: "c", Steps: types("{{env.APP_PASSWORD}}")}}})
	for _, test := range got {
		w.want(test, results.Passed, "")
	}
	report, _ := json.Marshal(got)
	if n := strings.Count(string(report), "this password is written out"); n != 1 || strings.Contains(string(report), "hunter2") {
		t.Errorf("%d warnings in %s", n, report)
	}
}

func TestCommonValuesChangeNoVerdictAndNoPath(t *testing.T) {
	w := newWorld(t)
	w.settings.Screenshots = "all"
	w.settings.Vars = map[string]string{"WHO": "runs", "N": "1", "APP_PASSWORD": "User", "SITE": w.app.URL}
	steps := slices.Concat([]Step{{Line: 1, Text: "Go to {{env.SITE}}/?page={{env.N}}"}}, login("{{env.WHO}}"), []Step{{Line: 3, Text: "Reload the page"}}, sees("Hello runs"))
	test := w.run(Spec{Tests: []Test{{Name: "a", Steps: steps}}})["a"]
	w.want(test, results.Passed, "")
	first := test.Steps[0]
	if _, err := os.Stat(filepath.Join(w.settings.ReportDir, first.Screenshot)); err != nil || first.URL != w.app.URL+"/?page=1" {
		t.Errorf("the page is %s, its picture %q (%v)", first.URL, first.Screenshot, err)
	}
}
