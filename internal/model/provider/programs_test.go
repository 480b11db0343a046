package provider_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// The releases under test. A copy that is already on the machine is never used.
const claudeVersion, opencodeVersion = provider.ClaudeCodeVersion, provider.OpenCodeVersion

// install returns the path of program in the npm package for this platform,
// which is kept in the user's cache folder.
func install(t *testing.T, family, version, program string) string {
	if testing.Short() {
		t.Skip("-short: not installing " + family)
	}
	arch := map[string]string{"amd64": "x64", "arm64": "arm64"}[runtime.GOARCH]
	if arch == "" || runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skipf("this test knows no npm package of %s for %s/%s", family, runtime.GOOS, runtime.GOARCH)
	}
	name := family + "-" + runtime.GOOS + "-" + arch
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = t.TempDir()
	}
	dir := filepath.Join(cache, "openqa-tests", filepath.Base(name)+"-"+version)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Skipf("cannot install %s: %v", name, err)
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	if _, err := os.Stat(filepath.Join(dir, "installed")); err != nil {
		npm := exec.CommandContext(t.Context(), "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0", "--prefix", dir, name+"@"+version)
		if out, err := npm.CombinedOutput(); err != nil {
			t.Skipf("cannot install %s@%s: %v\n%s", name, version, err, out)
		}
		writeFile(t, filepath.Join(dir, "installed"), "")
	}
	return filepath.Join(dir, "node_modules", name, program)
}

func claudeRig(t *testing.T) *rig {
	path := install(t, "@anthropic-ai/claude-code", claudeVersion, "claude")
	r := newRig(t, modeltest.Anthropic)
	r.settings.Model, r.settings.Vars["OPENQA_CLAUDE_PATH"] = "claude-code/claude-haiku-4-5", path
	r.settings.Vars["CLAUDE_CONFIG_DIR"] = t.TempDir() // keeps it from a login in macOS's keychain too
	return r
}

// opencodeRig's user has a configuration that allows the shell.
func opencodeRig(t *testing.T) *rig {
	path := install(t, "opencode", opencodeVersion, "bin/opencode")
	r := newRig(t, modeltest.Anthropic)
	config := filepath.Join(t.TempDir(), "opencode.json")
	writeFile(t, config, fmt.Sprintf(`{"permission":{"*":"ask","bash":"allow"},"provider":{"anthropic":{"options":{"baseURL":%q}}}}`, r.model.URL+"/v1"))
	r.settings.Model, r.settings.Vars["OPENQA_OPENCODE_PATH"], r.settings.Vars["OPENCODE_CONFIG"] = "opencode/anthropic/claude-haiku-4-5", path, config
	return r
}

func TestClaudeCode(t *testing.T) {
	t.Parallel()
	r := claudeRig(t)
	r.mustRun(provider.Request{}, finish.And("click", Args{"ref": "e1"}))
	r.wantClicks()
	if resp := r.mustRun(provider.Request{MaxTurns: 2}, modeltest.Calls("Bash", Args{"command": "true"})); !resp.OutOfTurns || resp.ToolCalls != 0 {
		t.Errorf("got %+v, want OutOfTurns and no calls", resp)
	}
	if told := r.last().Last().Text; !strings.Contains(told, "No such tool") {
		t.Errorf("a call to Bash gave %q", told)
	}
	testProgram(t, r, "mcp__qa__", "claude auth login")
}

func TestOpenCode(t *testing.T) {
	t.Parallel()
	r := opencodeRig(t)
	data := filepath.Join(r.settings.Vars["XDG_DATA_HOME"], "opencode")
	if err := os.Mkdir(data, 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(data, "auth.json"), fmt.Sprintf(`{"anthropic":{"type":"api","key":%q}}`, modeltest.Key))
	delete(r.settings.Vars, "ANTHROPIC_API_KEY") // so that it needs that saved login
	testProgram(t, r, "qa_", "opencode auth login")
	if saved, _ := filepath.Glob(filepath.Join(data, "*.db")); len(saved) > 0 {
		t.Errorf("conversations were saved in %s", saved)
	}
}

// testProgram runs its cases on one provider, since these programs are slow to
// start.
func testProgram(t *testing.T, r *rig, prefix, login string) {
	before := len(r.model.Requests())
	r.serveTools(fixed("give_up", toolserver.Result{Text: "No.", IsError: true, Final: true}))
	r.mustRun(provider.Request{}, modeltest.Calls("give_up", nil))

	note := filepath.Join(t.TempDir(), "note.txt")
	writeFile(t, note, "words-of-a-private-file")
	first := r.mustRun(provider.Request{Prompt: "/login is the first page; see @" + note, Image: picture()},
		modeltest.Calls("click", Args{"reff": "e1"}), click("e1"), modeltest.Calls("screenshot", nil), finish)
	r.wantClicks("e1")
	if u := first.Usage; first.ToolCalls != 4 || u.Requests != 4 || u.InputTokens != 400 || u.CachedTokens != 160 || u.OutputTokens != 40 {
		t.Errorf("got %+v, want 4 calls and the usage of 4 requests", first)
	}
	req := r.last()
	text, images := transcript(req)
	if !strings.Contains(text, "/login is the first page") || !strings.Contains(text, "invalid arguments for click") || strings.Contains(text, "words-of-a-private-file") || images != 2 {
		t.Errorf("%d images in:\n%s", images, text)
	}
	if !strings.Contains(req.System, "You test pages.") {
		t.Errorf("the system prompt is %q", req.System)
	}
	for _, tool := range req.Tools {
		if !strings.HasPrefix(tool, prefix) {
			t.Errorf("the model was offered %s", tool)
		}
	}

	// The conversation goes on with other tools at another address.
	long := strings.Repeat("- a line of a long snapshot\n", 2500) + "its end"
	r.serveTools(fixed("read", toolserver.Result{Text: long}))
	second := r.mustRun(provider.Request{Prompt: "Step two", Conversation: first.Conversation}, modeltest.Calls("read", nil), Reply{Text: "I have read it."})
	if text, _ := transcript(r.last()); !strings.Contains(text, "first page") || !strings.Contains(text, "Finished.") || !strings.Contains(text, long) {
		t.Errorf("the model got:\n%.3000s", text)
	}
	if second.Conversation != first.Conversation || second.Text != "I have read it." {
		t.Errorf("got %+v", second)
	}
	r.wantRequests(before + 1 + 4 + 2) // none after a Final result

	if resp := r.mustRun(provider.Request{Prompt: "A question", MaxTurns: 2}, click("e1")); !resp.OutOfTurns {
		t.Errorf("got %+v, want OutOfTurns", resp)
	}
	r.wantClicks("e1", "e1")
	if text, _ := transcript(r.last()); strings.Contains(text, "first page") {
		t.Error("a new conversation holds the old one")
	}

	for _, c := range []struct {
		reply Reply
		want  []string
	}{
		{Reply{}, []string{"empty reply"}},
		{Reply{Text: "I will", CutOff: true}, []string{"cut off"}},
		{Reply{Status: 429, RetryAfter: "0"}, []string{"rate limited"}},
		{Reply{Status: 404, Text: "model: nope"}, []string{"unknown model"}},
		{Reply{Status: 401}, []string{"did not accept the key or login", login}},
	} {
		_, err := r.run(provider.Request{}, c.reply)
		wantFault(t, err, c.want...)
	}
	testCancel(t, r)
}

func TestProgramFaults(t *testing.T) {
	t.Parallel()
	for name, newRig := range map[string]func(*testing.T) *rig{"claude": claudeRig, "opencode": opencodeRig} {
		t.Run(name+" with no login", func(t *testing.T) {
			r := newRig(t)
			delete(r.settings.Vars, "ANTHROPIC_API_KEY")
			_, err := r.run(provider.Request{}, finish)
			wantFault(t, err, name+" auth login")
			r.wantRequests(0)
		})
		t.Run(name+" hangs", func(t *testing.T) {
			r := newRig(t)
			r.settings.Vars["OPENQA_MODEL_TIMEOUT"] = "300ms"
			_, err := r.run(provider.Request{}, Reply{Hang: true})
			wantFault(t, err, "no answer", "OPENQA_MODEL_TIMEOUT")
		})
	}
}
