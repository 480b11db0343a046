//go:build unix

package provider_test

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// standIn makes a shell script r's program, and returns the script's folder.
func standIn(r *rig, script string) string {
	dir := r.t.TempDir()
	path := filepath.Join(dir, "program")
	writeFile(r.t, path, "#!/bin/sh\ndir=$(dirname \"$0\")\n"+script+"\n")
	for _, name := range []string{"OPENQA_AGENT_PATH", "OPENQA_CLAUDE_PATH", "OPENQA_OPENCODE_PATH"} {
		r.settings.Vars[name] = path
	}
	return dir
}

// The tests in this file are not parallel: a script cannot be run while a
// process forked by another test still holds it open for writing.

func TestChildGetsNoAppSecrets(t *testing.T) {
	t.Setenv("FROM_THE_SHELL", "planted")
	for _, model := range []string{"anthropic/m", "claude-code/m", "opencode/anthropic/m"} {
		r := newRig(t, modeltest.Anthropic)
		dir := standIn(r, `env > "$dir/env"; echo "out of luck" >&2; exit 7`)
		r.settings.Model = model
		r.settings.Env = []settings.Variable{{Name: "USERNAME", Secret: true}, {Name: "ANTHROPIC_API_KEY", Secret: true}}
		for _, name := range []string{"APP_PASSWORD", "DATABASE_URL", "ANTHROPIC_PASSWORD", "OPENAI_API_KEY", "USERNAME"} {
			r.settings.Vars[name] = "planted"
		}
		r.settings.Vars["OPENQA_AGENT_ENV"], r.settings.Vars["AWS_PROFILE"] = "AWS_REGION, AWS_PROFILE", "wanted"

		_, err := r.run(provider.Request{}, finish)
		wantFault(t, err, "stopped unexpectedly", "exit status 7", "out of luck", "install")
		data, _ := os.ReadFile(filepath.Join(dir, "env"))
		if env := string(data); strings.Contains(env, "planted") || !strings.Contains(env, "ANTHROPIC_API_KEY="+modeltest.Key) || !strings.Contains(env, "AWS_PROFILE=wanted") {
			t.Errorf("%s got:\n%s", model, env)
		}
	}
}

func TestChildStartsLazilyAndIsReplacedWhenItDies(t *testing.T) {
	r := newRig(t, modeltest.Anthropic)
	dir := standIn(r, `echo $$ >> "$dir/pids"; exec '`+modeltest.AgentPath(t)+`' "$@"`)
	pids := func() (pids []int) {
		data, _ := os.ReadFile(filepath.Join(dir, "pids"))
		for field := range strings.FieldsSeq(string(data)) {
			pid, _ := strconv.Atoi(field)
			pids = append(pids, pid)
		}
		return pids
	}
	unused, err := provider.New(r.settings)
	if err != nil || unused.(io.Closer).Close() != nil || len(pids()) != 0 {
		t.Fatalf("New started %v: %v", pids(), err)
	}

	first := r.mustRun(provider.Request{}, finish)
	r.serveTools(blocking("crash", func() { _ = syscall.Kill(pids()[0], syscall.SIGKILL) }))
	_, err = r.run(provider.Request{}, modeltest.Calls("crash", nil))
	wantFault(t, err, "openqa-agent stopped unexpectedly", "killed")

	if resp := r.mustRun(provider.Request{Conversation: first.Conversation}, finish); resp.Conversation == first.Conversation {
		t.Error("a lost conversation kept its id")
	}
	_ = r.provider.(io.Closer).Close()
	if got := pids(); len(got) != 2 || syscall.Kill(got[1], 0) == nil {
		t.Errorf("started %v; want two, and the last gone after Close", got)
	}
}

func TestLocate(t *testing.T) {
	onPath, gobin := t.TempDir(), t.TempDir()
	s := &settings.Settings{Root: filepath.Dir(gobin), Vars: map[string]string{"PATH": onPath, "GOBIN": gobin, "GOPATH": t.TempDir()}}
	for name, install := range map[string]string{"google/m": "go install ./cmd/openqa-agent", "claude-code/m": "@anthropic-ai/claude-code", "opencode/a/m": "opencode-ai"} {
		model, _ := provider.ParseModel(name)
		_, err := provider.Locate(s, model)
		wantFault(t, err, "not found", install)
	}

	model, _ := provider.ParseModel("google/m")
	want := func(dir string) {
		t.Helper()
		path := filepath.Join(dir, "openqa-agent")
		writeFile(t, path, "#!/bin/sh\n")
		if got, err := provider.Locate(s, model); got != path {
			t.Errorf("got %q, %v; want %q", got, err, path)
		}
	}
	want(gobin)
	want(onPath)
	s.Vars["OPENQA_AGENT_PATH"] = filepath.Join(filepath.Base(gobin), "openqa-agent")
	want(gobin)
	s.Vars["OPENQA_AGENT_PATH"] = "missing"
	_, err := provider.Locate(s, model)
	wantFault(t, err, "OPENQA_AGENT_PATH", "not a program")
}
