package browser

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// scheduleAsBatch has this process, and those that it starts, scheduled as batch
// work. They keep their share of the processors, but no longer interrupt each
// other at every message, of which a test sends hundreds. A failure only costs time.
func scheduleAsBatch() {
	seen := map[int]bool{}
	for known := -1; known < len(seen); { // a thread may start another meanwhile
		known = len(seen)
		threads, _ := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			seen[id] = true
			if way, err := unix.SchedGetAttr(id, 0); err == nil && way.Policy == unix.SCHED_NORMAL {
				way.Policy = unix.SCHED_BATCH
				_ = unix.SchedSetAttr(id, way, 0)
			}
		}
	}
}
