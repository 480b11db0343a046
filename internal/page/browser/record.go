package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/secret"
)

// SaveTrace ends the trace that ContextOptions.Trace began, and writes it to
// path with no secrets, cookies or credentials in it.
func (c *Context) SaveTrace(path string, secrets *secret.Redactor) error {
	// The raw trace lies in a folder that goes with the driver's own.
	dir, err := os.MkdirTemp("", scratchPrefix(c.instance.driver.Pid()))
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	raw := filepath.Join(dir, "trace.zip")
	if err := within(openTimeout, func() error { return c.Tracing().Stop(raw) }); err != nil {
		return err
	}
	return scrubTrace(raw, path, secrets)
}

// StartVideo films the first page until save is called, which writes a WebM
// file to path.
func (c *Context) StartVideo(path string) (save func() error, err error) {
	cast, err := c.Page.Screencast()
	if err != nil {
		return nil, err
	}
	err = within(openTimeout, func() error { return cast.Start(playwright.ScreencastStartOptions{Path: &path}) })
	if err != nil && strings.Contains(err.Error(), "ffmpeg") {
		err = errors.New("videos need ffmpeg: put it on PATH, or run `OPENQA_VIDEO=1 openqa install --with-deps`")
	}
	if err != nil {
		return nil, err
	}
	return func() error { return within(openTimeout, cast.Stop) }, nil
}
