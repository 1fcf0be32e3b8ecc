package clock

import "time"

// Offset returns how far the wall clock has moved since the program started, beyond what
// the monotonic clock has. That changes when the clock is set, and on most systems when the
// machine sleeps. On macOS and Windows it also drifts slowly.
//
// last is the caller's latest result, or 0. Offset returns it if it can get no reading, as
// under testing/synctest.
func Offset(last time.Duration) time.Duration { return agreedOffset(last, readOffset) }

// agreedOffset reads until two offsets in a row agree, because a pause between the two
// clocks spoils a reading. last counts as the first, so one reading is usually enough.
func agreedOffset(last time.Duration, read func() (time.Duration, bool)) time.Duration {
	previous := last
	for range 5 {
		offset, ok := read()
		if !ok {
			break
		}
		if (offset - previous).Abs() <= time.Millisecond {
			return offset
		}
		previous = offset
	}
	return last
}

// readOffset needs no system call, since one result of time.Now holds both clocks.
func readOffset() (offset time.Duration, ok bool) {
	now := time.Now()
	wall, monotonic := time.Duration(now.UnixNano()-start.UnixNano()), now.Sub(start)
	return wall - monotonic, !mayBeFake(now)
}
