package cli

import (
	"context"
	"maps"
	"os"
	"runtime"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/background"
	"github.com/openqa-go/openqa/internal/app/prompt"
	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// hasDisplay reports whether a browser could show a window.
func hasDisplay() bool {
	return runtime.GOOS != "linux" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// liveSettings returns the settings, and the same with a window unless HEADLESS has its own say.
func liveSettings(c *cli.Context) (s, headed *settings.Settings, err error) {
	if c.NArg() > 1 {
		return nil, nil, usageError(c, errOneTarget, false)
	}
	if s, err = loadSettings(c); err != nil {
		return nil, nil, err
	}
	if headed = new(*s); s.Vars["HEADLESS"] == "" {
		headed.Headless = false
	}
	return s, headed, nil
}

// notOpened ends a command whose session did not open.
func notOpened(c *cli.Context, answer live.Answer) error {
	if c.Context.Err() != nil {
		return c.Context.Err()
	}
	_ = printAnswer(c, answer) // as text, it cannot fail
	return exitOf(answer.Status)
}

func livePrompt(c *cli.Context) error {
	s, headed, err := liveSettings(c)
	if err != nil {
		return err
	}
	o := live.Options{Target: c.Args().First()}
	var session *live.Session
	answer := live.Answer{Status: live.Broken}
	if isTerminal(c.App.Reader) && hasDisplay() && s.Headless != headed.Headless {
		session, answer = live.Open(c.Context, headed, o)
	}
	if session == nil && answer.Status == live.Broken { // the prompt works without a window too
		session, answer = live.Open(c.Context, s, o)
	}
	if session == nil {
		return notOpened(c, answer)
	}
	p := prompt.New(s, c.App.Reader, c.App.Writer)
	p.Tell(answer)
	outcome := p.Run(c.Context, session)
	if p.Tell(session.Close()); c.Context.Err() != nil {
		return c.Context.Err()
	}
	return exitOf(outcome.Worst)
}

func liveRecord(c *cli.Context) error {
	_, s, err := liveSettings(c)
	if err != nil {
		return err
	}
	p := prompt.New(s, c.App.Reader, c.App.Writer)
	ctx, finish := context.WithCancel(c.Context)
	defer finish()
	session, answer := live.Open(c.Context, s, live.Options{Target: c.Args().First(), OnRecord: func(news live.Answer) {
		if p.Tell(news); news.Message == live.WindowClosed && (c.IsSet("save") || !isTerminal(c.App.Reader)) {
			finish()
		}
	}})
	if session == nil {
		return notOpened(c, answer)
	}
	answer.Message += "\nRecording. Alt-click something to check it, or type the number of an offered check."
	p.Tell(answer)

	// The other commands reach it too, unless a background session has their ear.
	lasting := context.WithoutCancel(c.Context)
	if srv, err := background.Listen(c.Context, s); err == nil {
		var serving sync.WaitGroup
		serving.Go(func() { srv.Serve(lasting, session, 0) })
		defer srv.Close()
		defer serving.Wait()
	}
	outcome := p.Run(ctx, session)
	if !outcome.Quit { // its input may be nothing at all
		select {
		case <-ctx.Done():
		case <-session.Done():
		}
	}
	if c.IsSet("save") && session.Do(lasting, live.Request{Command: live.Steps}).Steps != nil {
		answer = session.Do(lasting, live.Request{Command: live.Save, Text: c.String("save"), Name: c.String("name")})
		p.Tell(answer)
		outcome.Worst = answer.Status
	}
	p.Tell(session.Close())
	return exitOf(outcome.Worst)
}

// pauseAtPrompt sets o so that a test that fails in this process lands in the
// prompt, if that is asked for and there is an input to read. It returns the
// settings to run with, since the prompt needs no window.
func pauseAtPrompt(c *cli.Context, s *settings.Settings, o *suite.Options, printer *progress) *settings.Settings {
	if !s.PauseOnFailure || isNullDevice(c.App.Reader) {
		return s
	}
	if !hasDisplay() {
		s = new(*s)
		s.PauseOnFailure, s.Vars = false, maps.Clone(s.Vars)
		s.Vars["OPENQA_PAUSE_ON_FAILURE"] = "false"
	}
	p := prompt.New(s, c.App.Reader, c.App.Writer)
	o.Prepare = inspect.Prepare
	o.Pause = func(ctx context.Context, test *suite.Paused) {
		printer.update(func() { // which keeps the other tests' lines and prompts back
			session, answer := live.Attach(s, test)
			if p.Tell(answer); session != nil {
				p.Run(ctx, session)
				p.Tell(session.Close())
			}
		})
	}
	return s
}

func isNullDevice(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err != nil || info.Mode()&os.ModeCharDevice != 0 && !isTerminal(file)
}
