package provider

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// A ledger counts the tokens that the providers of one run have used.
type ledger interface {
	spent() (int, error)
	add(tokens int) error
}

// counters holds a *counter for each *settings.Settings that has no RunID.
var counters sync.Map

// ledgerFor returns a file that a run's processes share or, with no RunID, a
// counter that the providers made from s share.
func ledgerFor(s *settings.Settings) ledger {
	if s.RunID != "" {
		return ledgerFile(filepath.Join(s.StateDir, "tokens", fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.RunID)))))
	}
	c, _ := counters.LoadOrStore(s, new(counter))
	return c.(*counter)
}

type counter struct{ n atomic.Int64 }

func (c *counter) spent() (int, error) { return int(c.n.Load()), nil }

func (c *counter) add(tokens int) error {
	c.n.Add(int64(tokens))
	return nil
}

// A ledgerFile has a number on each line. Appending one needs no lock.
type ledgerFile string

func (f ledgerFile) spent() (int, error) {
	data, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		f.pruneOthers()
		return 0, nil
	}
	total := 0
	for line := range strings.FieldsSeq(string(data)) {
		n, _ := strconv.Atoi(line)
		total += n
	}
	return total, err
}

func (f ledgerFile) add(tokens int) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, tokens)
	return errors.Join(err, file.Close())
}

// pruneOthers removes the ledgers of runs that are long over.
func (f ledgerFile) pruneOthers() {
	dir := filepath.Dir(string(f))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
