package browser

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/mxschmitt/playwright-go"
)

const (
	frameMS = 40   // a video has 25 frames a second
	holdMS  = 1000 // how long its last frame stays
)

// StartVideo films the first page of a context with ContextOptions.Video until
// save is called, which writes a WebM file to path. Playwright's own recorder
// will not do, since frames that show a secret must be left out.
func (c *Context) StartVideo(path string) (save func() error, err error) {
	ffmpeg := findFFmpeg()
	if ffmpeg == "" {
		return nil, errors.New("videos need ffmpeg: put it on PATH, or run `OPENQA_VIDEO=1 openqa install --with-deps`")
	}
	cast, err := c.Page.Screencast()
	if err != nil {
		return nil, err
	}
	f := &film{}
	if err := within(openTimeout, func() error { return cast.Start(playwright.ScreencastStartOptions{OnFrame: f.add}) }); err != nil {
		return nil, err
	}
	return func() error {
		c.rest()
		_ = within(closeTimeout, cast.Stop) // a page that has closed was filmed until then
		return encode(ffmpeg, f.without(c.exposure()), path)
	}, nil
}

// A film is the frames of a page, in order.
type film struct {
	mu     sync.Mutex
	frames []playwright.OnFrame
}

func (f *film) add(frame playwright.OnFrame) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if n := len(f.frames); n > 0 && int64(frame.Timestamp/frameMS) <= int64(f.frames[n-1].Timestamp/frameMS) {
		f.frames = f.frames[:n-1]
	}
	f.frames = append(f.frames, frame)
}

func (f *film) without(exposed exposure) []playwright.OnFrame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.frames), func(frame playwright.OnFrame) bool { return exposed("", frame.Timestamp) })
}

func encode(ffmpeg string, frames []playwright.OnFrame, path string) error {
	if len(frames) == 0 {
		return errors.New("the browser gave no picture that was safe to keep")
	}
	last := frames[len(frames)-1]
	last.Timestamp += holdMS
	size, err := jpeg.DecodeConfig(bytes.NewReader(last.Data))
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	width, height := size.Width&^1, size.Height&^1
	cmd := exec.Command(ffmpeg, "-loglevel", "error", "-f", "matroska", "-i", "pipe:0", "-y", "-an", "-r", fmt.Sprint(1000/frameMS),
		"-vf", fmt.Sprintf("scale=%d:%d", width, height), "-c:v", "libvpx-vp9", "-pix_fmt", "yuv420p",
		"-deadline", "realtime", "-cpu-used", "8", "-crf", "20", "-b:v", "1M", path)
	cmd.Stdin = bytes.NewReader(matroska(append(frames, last)))
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("ffmpeg failed: %w: %.300s", err, out)
	}
	return nil
}

// matroska packs JPEG frames with their times, in the one format that
// Playwright's small build of ffmpeg is sure to read. The ids are RFC 9559's.
func matroska(frames []playwright.OnFrame) []byte {
	element := func(id string, content ...[]byte) []byte {
		all := slices.Concat(content...)
		return append(binary.BigEndian.AppendUint64([]byte(id), 1<<56|uint64(len(all))), all...)
	}
	number := func(id string, n float64) []byte { return element(id, binary.BigEndian.AppendUint64(nil, uint64(n))) }
	const (
		header, docType, segment, info, timeScale = "\x1a\x45\xdf\xa3", "\x42\x82", "\x18\x53\x80\x67", "\x15\x49\xa9\x66", "\x2a\xd7\xb1"
		tracks, track, trackNumber, trackType     = "\x16\x54\xae\x6b", "\xae", "\xd7", "\x83"
		codec, video, width, height               = "\x86", "\xe0", "\xb0", "\xba"
		cluster, time, block                      = "\x1f\x43\xb6\x75", "\xe7", "\xa3"
		keyFrameOfTrackOne                        = "\x81\x00\x00\x80"
	)
	parts := [][]byte{
		element(info, number(timeScale, 1e6)),
		element(tracks, element(track, number(trackNumber, 1), number(trackType, 1), element(codec, []byte("V_MJPEG")),
			element(video, number(width, 1), number(height, 1)))), // each JPEG says its own size
	}
	for _, frame := range frames {
		parts = append(parts, element(cluster, number(time, max(frame.Timestamp-frames[0].Timestamp, 0)), element(block, []byte(keyFrameOfTrackOne), frame.Data)))
	}
	return append(element(header, element(docType, []byte("matroska"))), element(segment, parts...)...)
}
