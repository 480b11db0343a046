package browser

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheBrowserIsBatchWorkAtItsParentsPriority(t *testing.T) {
	own, err := unix.SchedGetAttr(os.Getpid(), 0)
	if err != nil || own.Policy != unix.SCHED_NORMAL {
		t.Skipf("this process is scheduled in a way of its own: %+v, %v", own, err)
	}
	pool := newPool(t, Options{})
	open(t, pool)
	if got, err := unix.SchedGetAttr(pool.current.driver.Pid(), 0); err != nil || got.Policy != unix.SCHED_BATCH || got.Nice != own.Nice {
		t.Errorf("the driver is scheduled as %+v, %v", got, err)
	}
}
