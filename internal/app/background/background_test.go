package background

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func TestOnlyItsUserReachesASession(t *testing.T) {
	ctx := t.Context()
	s, err := settings.Load(t.TempDir(), map[string]string{"OPENQA_MODEL": "none"})
	if err != nil {
		t.Fatal(err)
	}
	session, answer := live.Open(ctx, s, live.Options{Target: browsertest.Serve(t, map[string]string{"/": "<p>Hello"})})
	if session == nil {
		t.Fatal(answer)
	}
	defer session.Close()
	srv, err := Listen(ctx, s)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		srv.Serve(ctx, session, 0)
		srv.Close()
	}()
	if _, err := Listen(ctx, s); err == nil {
		t.Error("a second session took the place")
	}
	if info, err := os.Stat(srv.folder.card()); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the token: %v, %v", info, err)
	}
	look := live.Request{Command: live.Look}
	if answer, err := exchange(ctx, card{srv.listener.Addr().String(), "a guess"}, look); err == nil {
		t.Errorf("a wrong token was answered: %s", answer)
	}
	if answer := Send(ctx, s, look); !strings.Contains(answer.String(), "Hello") {
		t.Errorf("its user got: %s", answer)
	}

	left, _ := os.ReadFile(srv.folder.card())
	Send(ctx, s, live.Request{Command: live.Close})
	if err := os.WriteFile(srv.folder.card(), left, 0o600); err != nil { // as if it had been killed
		t.Fatal(err)
	}
	if answer := Send(ctx, s, look); !strings.Contains(answer.Error, "no session is open") {
		t.Errorf("a dead session's file led to: %s", answer)
	}
}
