package suite

import (
	"sync"

	"github.com/openqa-go/openqa/internal/core/results"
)

// A Host gives a Spec's tests their place in a test framework.
type Host interface {
	// Foresee returns what Run will call the test name, and where its code is.
	// sure is false if Run may leave some tests out.
	Foresee(name string) (goTest, goPackage string, sure bool)

	// Run calls test, unless it leaves the test out, and returns after it. It
	// is called from several goroutines at once.
	Run(name string, test func(Reporter))

	// Report takes the result of steps that belong to no test, such as afterAll.
	Report(test *results.Test)
}

// A Reporter follows one test.
type Reporter interface {
	Name() string // the test's name in the framework, if any
	Step(step *results.Step)
	Done(test *results.Test) // the last call, which need not return
}

// A collectingHost runs every test, and keeps the results.
type collectingHost struct {
	mu    sync.Mutex
	tests []results.Test
}

func (*collectingHost) Foresee(string) (string, string, bool) { return "", "", true }
func (h *collectingHost) Run(_ string, test func(Reporter))   { test(h) }
func (*collectingHost) Name() string                          { return "" }
func (*collectingHost) Step(*results.Step)                    {}

func (*collectingHost) Report(*results.Test) {} // Run leaves nothing out, so these have passed

func (h *collectingHost) Done(test *results.Test) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tests = append(h.tests, *test)
}
