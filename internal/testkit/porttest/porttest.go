// Package porttest gives this module's tests an address for a server that they start later.
package porttest

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// Free returns a loopback address that nothing else takes until t ends. Its port lies below
// those that systems hand out, and holding the next one keeps other callers off it.
func Free(t testing.TB) string {
	for range 100 {
		port := 20000 + 2*rand.IntN(5000)
		claim, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port+1))
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if probe, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil && probe.Close() == nil {
			return probe.Addr().String()
		}
	}
	t.Fatal("there is no free port")
	return ""
}
