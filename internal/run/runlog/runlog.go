// Package runlog carries results from test binaries to whoever reports them.
// Each process appends events, as JSON lines, to a file of its own in the
// run's folder, so a kill loses at most the line in hand.
package runlog

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// Kind is what an Event tells.
type Kind string

// The kinds of Event, with the field that each sets.
const (
	Opened      Kind = "opened"      // Run: a process joined the run
	Planned     Kind = "planned"     // Test, with no result yet
	Started     Kind = "started"     // Test; sent again for each retry
	StepDone    Kind = "step"        // Step
	TestDone    Kind = "done"        // Test, complete
	Paused      Kind = "paused"      // a failed test waits for a person to resume it
	NotReady    Kind = "not-ready"   // no browser could be started
	Interrupted Kind = "interrupted" // the process was told to stop
	Refused     Kind = "refused"     // Error: the process could run none of its tests
)

// An Event is one line of the log.
type Event struct {
	Kind  Kind          `json:"kind"`
	Time  time.Time     `json:"time"`
	Key   string        `json:"key,omitempty"` // the same in all events of one test
	Run   *results.Run  `json:"run,omitempty"`
	Test  *results.Test `json:"test,omitempty"`
	Step  *results.Step `json:"step,omitempty"`
	Error string        `json:"error,omitempty"`
}

// RunsFolder is the folder under ReportDir that holds one folder per run, with
// its log and artifacts. Their names sort by age.
const RunsFolder = "runs"

const logSuffix = ".jsonl"

// Dir returns the folder of a run.
func Dir(s *settings.Settings, id string) string { return filepath.Join(s.ReportDir, RunsFolder, id) }

// NewID returns the ID of a run that starts now.
func NewID() string {
	return strings.ReplaceAll(time.Now().UTC().Format("20060102-150405.000-"), ".", "") + strings.ToLower(rand.Text()[:4])
}

var goWorkDir = regexp.MustCompile(`^go-build\d+$`)

// ProcessID returns the ID of the run that this test binary is part of when
// nobody gave it one. The binaries of one `go test` command agree on it
// through that command's work folder, from which they run.
var ProcessID = sync.OnceValue(func() string {
	id := NewID()
	program, err := os.Executable()
	work := filepath.Dir(filepath.Dir(program))
	if err != nil || !goWorkDir.MatchString(filepath.Base(work)) {
		return id
	}
	path := filepath.Join(work, "openqa-run")
	mine := path + "-" + id
	if atomicfile.Write(mine, []byte(id), 0o644) == nil {
		_ = os.Link(mine, path) // only the first succeeds
	}
	if agreed, err := os.ReadFile(path); err == nil {
		return string(agreed)
	}
	return id
})

// A Writer appends one process's events. It is safe for concurrent use, and a
// nil Writer discards them.
type Writer struct {
	mu   sync.Mutex
	file *os.File
	torn bool // the last write left part of a line
}

// Create joins the run id.
func Create(s *settings.Settings, id string) (*Writer, error) {
	if !filepath.IsLocal(id) || strings.ContainsAny(id, `/\`) {
		return nil, fmt.Errorf("OPENQA_RUN_ID is %q, which cannot be a folder's name", id)
	}
	dir := Dir(s, id)
	w := &Writer{}
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		w.file, err = os.OpenFile(filepath.Join(dir, strings.ToLower(rand.Text()[:8])+logSuffix), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	}
	if err != nil {
		return nil, fmt.Errorf("could not save results: %w", err)
	}
	return w, nil
}

// Refuse logs why this process can run no test of the run id, so that no
// older run is reported in its place.
func Refuse(s *settings.Settings, id, why string) error {
	w, err := Create(s, id)
	if err != nil {
		return err
	}
	return errors.Join(w.Write(Event{Kind: Refused, Error: why}), w.Close())
}

// Write appends e, with the present time.
func (w *Writer) Write(e Event) error {
	if w == nil {
		return nil
	}
	e.Time = time.Now()
	line, err := json.Marshal(e)
	if err != nil {
		return fmt.Errorf("could not save results: %w", err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.torn {
		line = append([]byte{'\n'}, line...)
	}
	_, err = w.file.Write(append(line, '\n'))
	if w.torn = err != nil; w.torn {
		return fmt.Errorf("could not save results: %w", err)
	}
	return nil
}

// Close closes the log's file.
func (w *Writer) Close() error {
	if w == nil {
		return nil
	}
	return w.file.Close()
}
