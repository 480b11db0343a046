package provider

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// The releases of the agent programs that openqa is tested with.
const (
	ClaudeCodeVersion = "2.1.358"
	OpenCodeVersion   = "1.19.5"
)

var programs = map[string]struct{ variable, install string }{
	agentProgram: {"OPENQA_AGENT_PATH", "put the one from openqa's release archive beside openqa, or run `go install ./cmd/openqa-agent` in a clone of openqa"},
	"claude":     {"OPENQA_CLAUDE_PATH", "run `npm install -g @anthropic-ai/claude-code@" + ClaudeCodeVersion + "`"},
	"opencode":   {"OPENQA_OPENCODE_PATH", "run `npm install -g opencode-ai@" + OpenCodeVersion + "`"},
}

// Locate returns the absolute path of the program that runs m, or an error
// that says how to install it.
func Locate(s *settings.Settings, m Model) (string, error) {
	name, program := m.Kind.Program, programs[m.Kind.Program]
	if path := s.Vars[program.variable]; path != "" {
		if !filepath.IsAbs(path) { // tests run in their package's folder
			path = filepath.Join(s.Root, path)
		}
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fault.New(fault.Model, "%s is %q, which is not a program", program.variable, path).
				WithHint("correct or unset it; to install %s, %s", name, program.install)
		}
		return filepath.Abs(found)
	}

	var dirs []string
	if self, err := os.Executable(); err == nil && name == agentProgram {
		dirs = append(dirs, filepath.Dir(self))
	}
	dirs = append(dirs, filepath.SplitList(systemVar(s, "PATH"))...)
	if name == agentProgram {
		dirs = append(dirs, goBins(s)...)
	}
	for _, dir := range dirs {
		if found, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			return found, nil
		}
	}
	return "", fault.New(fault.Model, "%s needs the program %s, which was not found", m, name).
		WithHint("%s, or set %s to its path", program.install, program.variable)
}

// goBins returns the folders where `go install` may have put a program.
func goBins(s *settings.Settings) []string {
	gobin, gopath := systemVar(s, "GOBIN"), systemVar(s, "GOPATH")
	if out, err := exec.Command("go", "env", "GOBIN", "GOPATH").Output(); err == nil { // it knows of `go env -w`
		bin, path, _ := strings.Cut(string(out), "\n")
		gobin, gopath = cmp.Or(gobin, strings.TrimSpace(bin)), cmp.Or(gopath, strings.TrimSpace(path))
	}
	dirs := []string{gobin}
	for _, dir := range filepath.SplitList(gopath) {
		dirs = append(dirs, filepath.Join(dir, "bin"))
	}
	return dirs
}

func systemVar(s *settings.Settings, name string) string {
	if value, ok := s.Lookup(name); ok {
		return value
	}
	return os.Getenv(name)
}

// system is what any program needs to find its files and reach the network.
var system = strings.Fields(`PATH HOME USER LOGNAME SHELL LANG LC_ALL TZ TMPDIR TEMP TMP
	XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_STATE_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
	HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy
	SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS NPM_CONFIG_REGISTRY npm_config_registry
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE USERNAME HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES`)

// optional is what each provider reads besides its key and base URL.
var optional = map[string]string{
	Anthropic:  "ANTHROPIC_CUSTOM_HEADERS",
	OpenAI:     "OPENAI_ORG_ID OPENAI_PROJECT_ID OPENAI_CUSTOM_HEADERS",
	Compatible: "OPENAI_CUSTOM_HEADERS",
	Google:     "GOOGLE_GENAI_USE_VERTEXAI GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_LOCATION GOOGLE_APPLICATION_CREDENTIALS GOOGLE_VERTEX_BASE_URL",
	ClaudeCode: "CLAUDE_CONFIG_DIR CLAUDE_CODE_GIT_BASH_PATH ANTHROPIC_CUSTOM_HEADERS",
	OpenCode:   "OPENCODE_CONFIG OPENCODE_CONFIG_DIR",
}

// environ returns the environment of m's program. It is a list of what is
// allowed, since an app's secret can have any name.
func environ(s *settings.Settings, m Model) []string {
	env := map[string]string{}
	for _, name := range system {
		env[name] = systemVar(s, name)
	}
	for _, name := range strings.Fields(optional[m.Kind.Name]) {
		env[name] = s.Vars[name]
	}
	for _, v := range s.Env {
		if v.Secret {
			delete(env, v.Name)
		}
	}
	own := append(strings.Fields(strings.ReplaceAll(s.Vars["OPENQA_AGENT_ENV"], ",", " ")), m.keys()...)
	for _, name := range append(own, m.Kind.BaseURL) {
		env[name] = s.Vars[name]
	}
	// The tools are on loopback, and their token is not for a proxy's eyes.
	direct := strings.TrimPrefix(cmp.Or(env["NO_PROXY"], env["no_proxy"])+",127.0.0.1,localhost", ",")
	env["NO_PROXY"], env["no_proxy"] = direct, direct

	var list []string
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if env[name] != "" {
			list = append(list, name+"="+env[name])
		}
	}
	return list
}

// keys returns the variables that can hold m's key.
func (m Model) keys() []string {
	if m.Kind.Name != OpenCode {
		return m.Kind.Keys
	}
	vendor, _, _ := strings.Cut(m.Name, "/")
	if vendor == Google {
		return []string{"GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"}
	}
	return []string{strings.ToUpper(strings.ReplaceAll(vendor, "-", "_")) + "_API_KEY"}
}
