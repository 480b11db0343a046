package browser

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// asBatch calls start so that the processes that it starts, and their children,
// are scheduled as batch work. They keep their share of the processors, but do
// not interrupt each other at every message, of which a browser sends thousands.
func asBatch(start func()) {
	runtime.LockOSThread() // a child has the policy of the thread that starts it
	defer runtime.UnlockOSThread()
	if usual, err := unix.SchedGetAttr(0, 0); err == nil && usual.Policy == unix.SCHED_NORMAL {
		batch := *usual
		batch.Policy = unix.SCHED_BATCH
		if unix.SchedSetAttr(0, &batch, 0) == nil { // a refusal only costs time
			defer func() { _ = unix.SchedSetAttr(0, usual, 0) }()
		}
	}
	start()
}
