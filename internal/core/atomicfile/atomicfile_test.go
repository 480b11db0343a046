package atomicfile

import (
	"errors"
	"io/fs"
	"testing"
)

func TestAFileInUseIsTriedAgain(t *testing.T) {
	busy := errors.New("in use")
	for _, last := range []error{nil, fs.ErrNotExist} {
		answers := []error{busy, busy, last, busy}
		err := whileInUse(func() (err error) {
			err, answers = answers[0], answers[1:]
			return err
		}, func(err error) bool { return errors.Is(err, busy) })
		if !errors.Is(err, last) || len(answers) != 1 {
			t.Errorf("got %v with %d answers left, want %v with 1", err, len(answers), last)
		}
	}
}
