package runlog

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// Tail calls each with the events of the run id as they are written, from
// its start. When ctx ends it delivers what is left, and returns.
func Tail(ctx context.Context, s *settings.Settings, id string, each func(Event)) error {
	r := newReader(Dir(s, id))
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		last := ctx.Err() != nil
		if err := r.read(each); err != nil || last {
			return err
		}
		select {
		case <-ctx.Done():
		case <-tick.C:
		}
	}
}

// A reader remembers how far it has read each log of a run.
type reader struct {
	dir     string
	offsets map[string]int64
}

func newReader(dir string) *reader { return &reader{dir: dir, offsets: map[string]int64{}} }

// read delivers the events that are new since it last ran.
func (r *reader) read(each func(Event)) error {
	entries, err := os.ReadDir(r.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), logSuffix) {
			continue
		}
		if err := r.readFile(entry.Name(), each); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readFile(name string, each func(Event)) error {
	file, err := os.Open(filepath.Join(r.dir, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Seek(r.offsets[name], io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewReader(file)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil // the rest of this line is yet to come
		} else if err != nil {
			return err
		}
		r.offsets[name] += int64(len(line))
		// A full disk tears a line. Its test then counts as unfinished.
		var e Event
		if json.Unmarshal(line, &e) == nil && e.complete() {
			each(e)
		}
	}
}

// complete reports whether e has the field that its Kind promises.
func (e Event) complete() bool {
	switch e.Kind {
	case Opened:
		return e.Run != nil
	case Planned, Started, TestDone:
		return e.Test != nil
	case StepDone:
		return e.Step != nil
	default:
		return true
	}
}
