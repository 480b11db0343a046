package dashboard

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// ownConfigFolder gives a test its own saved settings.
func ownConfigFolder(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("AppData", dir)
	if runtime.GOOS == "darwin" {
		t.Setenv("HOME", dir)
	}
}

func TestKeysAreSavedPrivatelyAndNeverSentBack(t *testing.T) {
	ownConfigFolder(t)
	const saved, fromEnvironment = "dummy-saved-key", "dummy-environment-key"
	r := newRig(t, nil)
	keyInForce := func() string {
		s, err := settings.Load(r.root, nil) // as the CLI does
		must(t, err)
		return s.Vars["OPENAI_API_KEY"]
	}
	answers := r.expect("PUT /api/settings", `{"OPENAI_API_KEY": "`+saved+`", "OPENQA_MODEL": "openai/small"}`, 200,
		`{"name":"OPENAI_API_KEY","secret":true,"saved":true,"overridden":false}`, `"value":"openai/small"`).body
	path, err := settings.SavedPath()
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if keyInForce() != saved || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key is %q, in a file of mode %v", keyInForce(), info.Mode())
	}

	t.Setenv("OPENAI_API_KEY", fromEnvironment)
	t.Setenv("OPENAI_BASE_URL", "http://user:dummy-password@127.0.0.1:1")
	answers += r.expect("GET /api/settings", "", 200, `{"name":"OPENAI_API_KEY","secret":true,"saved":true,"overridden":true}`).body
	if keyInForce() != fromEnvironment || strings.Contains(answers, "dummy") {
		t.Errorf("the key is %q, and the page got %s", keyInForce(), answers)
	}

	r.expect("PUT /api/settings", `{"OPENQA_SERVER_COMMAND": "true"}`, 400, "cannot be saved")
	r.expect("PUT /api/settings", `{"OPENQA_MODEL": "small"}`, 400, "PROVIDER/NAME")
	r.expect("PUT /api/settings", `{"OPENAI_BASE_URL": "nowhere"}`, 400, "must be a URL")
	r.expect("PUT /api/settings", `{"OPENAI_API_KEY": ""}`, 200, `{"name":"OPENAI_API_KEY","secret":true,"saved":false`)
}

func TestConnectionTestUsesTheSavedKey(t *testing.T) {
	ownConfigFolder(t)
	t.Setenv("OPENQA_AGENT_PATH", modeltest.AgentPath(t))
	model := modeltest.Serve(t, modeltest.Compatible, modeltest.Replies(
		modeltest.Calls("ping", struct{}{}),
		modeltest.Reply{Status: http.StatusBadRequest, Text: "this service refuses " + modeltest.Key},
	))
	r := newRig(t, nil)
	r.expect("POST /api/settings/test", "", 400, "model")
	body, err := json.Marshal(model.Vars())
	must(t, err)
	r.expect("PUT /api/settings", string(body), 200)
	r.expect("POST /api/settings/test", "", 200, "openai-compatible/")
	if a := r.expect("POST /api/settings/test", "", 502, "this service refuses"); strings.Contains(a.body, modeltest.Key) {
		t.Errorf("the error holds the key: %s", a.body)
	}
}

func TestEditingAMaskedAddressKeepsItsPassword(t *testing.T) {
	ownConfigFolder(t)
	r := newRig(t, nil)
	view := r.expect("PUT /api/settings", `{"OPENAI_BASE_URL": "http://ada:dummy%2Fword@127.0.0.1:1/v1"}`, 200).body
	shown := regexp.MustCompile(`"savedValue":"(.*?)"`).FindStringSubmatch(view)[1]
	r.expect("PUT /api/settings", `{"OPENAI_BASE_URL": "`+strings.Replace(shown, "v1", "v2", 1)+`"}`, 200)
	r.expect("PUT /api/settings", `{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1?token={{hidden}}"}`, 400, "type the secret itself")
	saved, err := settings.Saved()
	if want := "http://ada:dummy%2Fword@127.0.0.1:1/v2"; err != nil || saved["OPENAI_BASE_URL"] != want || strings.Contains(shown, "dummy") {
		t.Errorf("showed %q and saved %q, %v", shown, saved["OPENAI_BASE_URL"], err)
	}
}
