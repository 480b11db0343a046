package browser

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheDriverIsBatchWorkAtTheUsualPriority(t *testing.T) {
	usual, err := unix.SchedGetAttr(os.Getppid(), 0)
	if err != nil || usual.Policy != unix.SCHED_NORMAL {
		t.Skipf("the tests are scheduled in a way of their own: %+v, %v", usual, err)
	}
	pool := newPool(t, Options{})
	open(t, pool)
	if got, err := unix.SchedGetAttr(pool.current.driver.Pid(), 0); err != nil || got.Policy != unix.SCHED_BATCH || got.Nice != usual.Nice {
		t.Errorf("the driver is scheduled as %+v, %v", got, err)
	}
}
