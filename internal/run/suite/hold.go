package suite

import (
	"context"
	"slices"
)

// HoldFixtures puts off the teardown of the reused fixtures that s shares with
// other specs, for tests that have yet to join the run. Call it before Run, and
// release once those have ended.
func (s *Schedule) HoldFixtures() (release func(context.Context)) {
	var held []sharedTeardown
	s.teardowns = slices.DeleteFunc(s.teardowns, func(t sharedTeardown) bool {
		if t.fixture.File != "" {
			held = append(held, t)
		}
		return t.fixture.File != ""
	})
	return func(ctx context.Context) { s.undo(ctx, held, false) }
}
