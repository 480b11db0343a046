//go:build !linux

package browser

// asBatch calls start. Only Linux has a way of scheduling for batch work.
func asBatch(start func()) { start() }
