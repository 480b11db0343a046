package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Locked runs do while no other goroutine or process holds the lock at path,
// which is created if need be. A process that dies lets go of it.
func Locked(path string, do func() error) (err error) {
	lock := flock.New(path)
	if err = os.MkdirAll(filepath.Dir(path), 0o755); err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return fmt.Errorf("lock %s: %w", path, err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	return do()
}
