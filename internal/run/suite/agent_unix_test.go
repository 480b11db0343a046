//go:build unix

package suite

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

func TestTheAgentIsKilled(t *testing.T) {
	w := newWorld(t)
	program := filepath.Join(t.TempDir(), "agent")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho $$ >> \"$0.pids\"\nexec '"+modeltest.AgentPath(t)+"' \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	started := func() (pids []int) {
		data, _ := os.ReadFile(program + ".pids")
		for field := range strings.FieldsSeq(string(data)) {
			pid, _ := strconv.Atoi(field)
			pids = append(pids, pid)
		}
		return pids
	}
	model := modeltest.Serve(t, modeltest.Anthropic, func(r modeltest.Request) modeltest.Reply {
		if r.Last().Role == "user" {
			return modeltest.Calls("browser_click", modeltest.Args{"ref": r.Ref("Sign in")})
		}
		if pids := started(); len(pids) == 1 { // it has acted, and is about to say that it is done
			_ = syscall.Kill(pids[0], syscall.SIGKILL)
		}
		return modeltest.Calls("finish", modeltest.Args{"ok": true})
	})
	w.settings.Vars, w.settings.Workers = model.Vars(), 1
	w.settings.Model, w.settings.Vars["OPENQA_AGENT_PATH"] = w.settings.Vars["OPENQA_MODEL"], program

	steps := []Step{{Line: 3, Text: "Get yourself through the door somehow"}}
	r := w.open()
	got := byName(r.Run(t.Context(), &Spec{File: "a.spec.yaml", Tests: []Test{{Name: "in hand", Steps: steps}, {Name: "next", Steps: steps}}}))
	r.Close()
	w.want(got["in hand"], results.Failed, "a.spec.yaml:3: ")
	w.want(got["in hand"], results.Failed, "openqa-agent stopped unexpectedly")
	w.want(got["next"], results.Passed, "")
	if lock, _ := os.ReadFile(filepath.Join(w.settings.Root, "a.lock.yaml")); !strings.Contains(string(lock), "next") || strings.Contains(string(lock), "in hand") {
		t.Errorf("want only the second test recorded, got:\n%s", lock)
	}
	if pids := started(); len(pids) != 2 || syscall.Kill(pids[1], 0) == nil {
		t.Errorf("the agents were %v; want two, and the last one gone", pids)
	}
}
