package measure

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// tick is the unit of processor time in /proc.
const tick = 10 * time.Millisecond

// adoptOrphans keeps a process whose parent ends, as a browser's parts do, in
// this one's tree. Nobody waits for it, so its time stays readable.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

type process struct {
	pid int
	cpu time.Duration // with that of the children that it has waited for
}

// tree lists this process, and then all below it.
func tree() []process {
	var all []process
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		// The fields after the program's name, which may hold anything: see proc_pid_stat(5).
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < 15 { // it has just ended
			continue
		}
		p := process{pid: pid}
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			p.cpu += time.Duration(ticks) * tick
		}
		parent, _ := strconv.Atoi(fields[1])
		if children[parent] = append(children[parent], p); pid == os.Getpid() {
			all = append(all, p)
		}
	}
	for i := 0; i < len(all); i++ {
		all = append(all, children[all[i].pid]...)
	}
	return all
}

func treeCPU() (total time.Duration) {
	for _, p := range tree() {
		total += p.cpu
	}
	return total
}

// childMemory returns the bytes that the processes below this one hold, with
// a shared page counted once.
func childMemory() (total int64) {
	for _, p := range tree()[1:] {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.pid))
		_, rest, _ := strings.Cut(string(rollup), "\nPss:")
		var kilobytes int64
		_, _ = fmt.Sscan(rest, &kilobytes) // a process that has ended holds none
		total += kilobytes << 10
	}
	return total
}

// Load returns the load average of the last minute.
func Load() string {
	averages, _ := os.ReadFile("/proc/loadavg")
	first, _, _ := strings.Cut(string(averages), " ")
	return first
}
