package browser

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/openqa-go/openqa/internal/core/testconfig"
)

func TestASpareContextIsGivenOnlyIfItSuits(t *testing.T) {
	pool := newPool(t, Options{})
	anticipated := func() *Context {
		pool.Anticipate()
		opened := pool.current.spare.opened
		c := <-opened
		opened <- c
		return c
	}
	used := open(t, pool)
	if spare := anticipated(); spare == used || open(t, pool) != spare {
		t.Error("the same options did not get the spare context")
	}

	spare := anticipated()
	german, err := pool.NewContext(t.Context(), ContextOptions{Config: testconfig.Config{Locale: "de-DE"}})
	if err != nil {
		t.Fatal(err)
	}
	if language, _ := german.Page.Evaluate("navigator.language"); language != "de-DE" || !spare.Page.IsClosed() {
		t.Errorf("other options got the language %v, and the spare is closed: %t", language, spare.Page.IsClosed())
	}

	open(t, pool)
	kill(t, browserPID(t, anticipated()))
	if _, err := open(t, pool).Page.Evaluate("1"); err != nil {
		t.Errorf("after a crash: %v", err)
	}
}

func TestAContextIsExpectedOnlyAfterTwoAlike(t *testing.T) {
	pool := newPool(t, Options{})
	for i, want := range []bool{false, true} {
		open(t, pool)
		if pool.Expect(); (pool.current.spare != nil) != want {
			t.Errorf("after %d contexts, there is a spare: %t", i+1, !want)
		}
	}
}

func TestChromiumKeepsPlaywrightsSwitchesBesideOurs(t *testing.T) {
	program := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho \"$@\" > \"$0.args\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	_, _ = newPool(t, Options{Path: program}).NewContext(t.Context(), ContextOptions{}) // it is no browser
	if args, _ := os.ReadFile(program + ".args"); !regexp.MustCompile(`--disable-features=\S+,RenderDocument .*--enable-features=\S+,NetworkServiceInProcess2 `).Match(args) {
		t.Errorf("it was started with %s", args)
	}
}
