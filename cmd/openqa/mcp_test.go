package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/openqa-go/openqa/examples/shop"
)

func TestMCP(t *testing.T) {
	t.Parallel()
	app := httptest.NewServer(shop.New(shop.Options{}))
	defer app.Close()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another site was reached") }))
	defer elsewhere.Close()
	const password = "monstera-42"
	cmd := exec.Command("openqa", "mcp") // TestMain has put it on PATH
	cmd.Dir, cmd.Stderr = t.TempDir(), t.Output()
	cmd.Env = []string{"XDG_CONFIG_HOME=" + cmd.Dir, "OPENQA_MODEL=none", "OPENQA_WAIT=30s", "APP_PASSWORD=" + password}
	for _, name := range []string{"PATH", "HOME", "OPENQA_BROWSER_PATH", "PLAYWRIGHT_DRIVER_PATH", "PLAYWRIGHT_NODEJS_PATH", "PLAYWRIGHT_BROWSERS_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("openqa.yaml", "url: "+app.URL)
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}

	type args = map[string]any
	call := func(tool string, a args, fails bool, want string) *mcp.CallToolResult {
		t.Helper()
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: a})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError != fails || !strings.Contains(text, want) || strings.Contains(text, password) {
			t.Fatalf("%s %v: failed is %t, and want %q in:\n%s", tool, a, result.IsError, want, text)
		}
		return result
	}
	call("look", nil, true, "no session")
	call("open", args{"url": elsewhere.URL}, true, "outside the app")
	call("run", args{"paths": []string{elsewhere.URL}}, true, "")
	call("open", args{"url": "/login"}, false, "Opened")
	call("step", args{"step": `Fill the "Username" field with "ada"`}, false, "PASS")
	call("step", args{"step": `Fill the "Password" field with "{{env.APP_PASSWORD}}"`}, false, "PASS")
	if seen := call("look", args{"screenshot": true}, false, `the "Log in" button`); len(seen.Content) != 2 || seen.StructuredContent.(args)["elements"] == nil {
		t.Errorf("look gave no picture, or no elements: %+v", seen)
	}
	call("step", args{"step": `Click the "Log in" button`}, false, "PASS")
	call("step", args{"step": `I see "Welcome back"`}, false, "PASS")
	call("save", args{"file": "tests/login.spec.yaml", "name": "Logs in"}, false, "Saved 4 steps")
	write("tests/bad.spec.yaml", "tests:\n  - name: Bad\n    steps:\n      - Wave\n")
	call("run", nil, true, "1 passed, 1 failed")
	call("failures", nil, false, "open tests/bad.spec.yaml:4")
	call("prove", args{"paths": []string{"tests/bad.spec.yaml"}}, true, "UNPROVED")
	if err := client.Close(); err != nil {
		t.Errorf("the server did not end well: %v", err)
	}
}
