// Package atomicfile writes files so that a reader, a kill or a full disk
// never leaves half of one.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// Write replaces the file at path with data, creating its folder if need be.
// A file that already holds data is left untouched.
func Write(path string, data []byte, perm fs.FileMode) error {
	if old, err := Read(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := replace(path, data, perm); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".openqa-*.tmp")
	if err != nil {
		return err
	}
	_, err = tmp.Write(data)
	if err = errors.Join(err, tmp.Chmod(perm), tmp.Close()); err == nil {
		err = whileInUse(func() error { return os.Rename(tmp.Name(), path) }, inUse)
	}
	if err != nil {
		_ = os.Remove(tmp.Name())
	}
	return err
}

// Read returns the file at path, which another process may be replacing.
func Read(path string) (data []byte, err error) {
	err = whileInUse(func() error {
		data, err = os.ReadFile(path)
		return err
	}, inUse)
	return data, err
}

// inUse reports whether err is how Windows refuses to replace a file that is
// being read, or to read one that is being replaced.
func inUse(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// whileInUse repeats try for about two seconds, as long as its error is busy.
func whileInUse(try func() error, busy func(error) bool) error {
	err := try()
	for wait := time.Millisecond; busy(err) && wait < 2*time.Second; wait *= 2 {
		time.Sleep(wait)
		err = try()
	}
	return err
}
