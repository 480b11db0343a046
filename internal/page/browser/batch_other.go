//go:build !linux

package browser

// scheduleAsBatch does nothing: only Linux has such a way of scheduling.
func scheduleAsBatch() {}
