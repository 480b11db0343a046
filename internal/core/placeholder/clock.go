package placeholder

import "time"

// Now returns the time on the test's clock, which is the real time until a step sets it.
func (v *Values) Now() time.Time {
	shift, _ := v.ClockShift()
	return time.Now().Add(shift)
}

// ClockShift returns how far the test's clock is ahead of the real one, and whether a step has touched it.
func (v *Values) ClockShift() (shift time.Duration, set bool) {
	if p := v.shift.Load(); p != nil {
		return *p, true
	}
	return 0, false
}

// ShiftClock puts the test's clock that far ahead of the real one. It goes on running.
func (v *Values) ShiftClock(shift time.Duration) { v.shift.Store(&shift) }
