//go:build !linux

package measure

import "time"

func adoptOrphans()          {}
func treeCPU() time.Duration { return 0 }
func childMemory() int64     { return 0 }

// Load returns the load average of the last minute.
func Load() string { return "unknown" }
