// Package heallog keeps the record of attempts to heal, and applies or undoes
// one at a person's request.
package heallog

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// FileName is the log's name in the report folder.
const FileName = "healing_stats.json"

// Path returns where a project's log is.
func Path(s *settings.Settings) string { return filepath.Join(s.ReportDir, FileName) }

// NewID returns the id for an attempt. Applying or undoing it adds an entry
// with the same id.
func NewID() string { return strings.ToLower(rand.Text()[:8]) }

// Append adds entries to the log, safely beside other processes. A log that is
// not a JSON array is first renamed, so that nothing in it is lost.
func Append(s *settings.Settings, heals ...results.Heal) error {
	if len(heals) == 0 {
		return nil
	}
	return atomicfile.Locked(filepath.Join(s.StateDir, "locks", "heals.lock"), func() error {
		var entries []json.RawMessage // raw, to keep the fields of other versions
		data, err := os.ReadFile(Path(s))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(bytes.TrimSpace(data)) > 0 && json.Unmarshal(data, &entries) != nil {
			if err := os.Rename(Path(s), Path(s)+".damaged-"+NewID()); err != nil {
				return err
			}
		}
		for _, h := range heals {
			entry, err := json.Marshal(h)
			if err != nil {
				return err
			}
			entries = append(entries, entry)
		}
		if data, err = json.MarshalIndent(entries, "", "  "); err != nil {
			return err
		}
		return atomicfile.Write(Path(s), append(data, '\n'), 0o644)
	})
}

// List returns a project's attempts, each as it was last logged, oldest first.
// Standing says what has become of them.
func List(s *settings.Settings) ([]results.Heal, error) {
	heals, err := Read(Path(s))
	if errors.Is(err, fs.ErrNotExist) {
		return []results.Heal{}, nil
	}
	return heals, err
}

// Read is List for a log, a JSON report, or a report folder that holds either.
func Read(path string) ([]results.Heal, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if heals, err := Read(filepath.Join(path, FileName)); !errors.Is(err, fs.ErrNotExist) {
			return heals, err
		}
		path = filepath.Join(path, "latest.json")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var entries []results.Heal
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		entries, err = inReport(data)
	} else {
		err = json.Unmarshal(data, &entries)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is neither a %s nor a latest.json that this openqa can read: %w", path, FileName, err)
	}
	heals, place := []results.Heal{}, map[string]int{}
	for _, h := range entries {
		if i, seen := place[h.ID]; seen && h.ID != "" {
			heals[i] = h
		} else {
			place[h.ID], heals = len(heals), append(heals, h)
		}
	}
	return heals, nil
}

func inReport(data []byte) ([]results.Heal, error) {
	var run results.Run
	if err := json.Unmarshal(data, &run); err != nil {
		return nil, err
	}
	if run.Version < 1 || run.Version > results.Version {
		return nil, fmt.Errorf("its format version is %d", run.Version)
	}
	var heals []results.Heal
	for _, test := range run.Tests {
		for _, step := range test.Steps {
			heals = append(heals, step.Heals...)
		}
	}
	return heals, nil
}

// Find returns the attempt whose id is, or starts with, id.
func Find(heals []results.Heal, id string) (results.Heal, error) {
	found := slices.DeleteFunc(slices.Clone(heals), func(h results.Heal) bool {
		return id == "" || !strings.HasPrefix(h.ID, id)
	})
	switch len(found) {
	case 0:
		return results.Heal{}, fmt.Errorf("no heal has the id %q; `openqa heal` lists them", id)
	case 1:
		return found[0], nil
	}
	return results.Heal{}, fmt.Errorf("%d heals have an id that starts with %q: give more of it", len(found), id)
}
