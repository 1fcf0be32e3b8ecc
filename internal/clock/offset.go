package clock

import "time"

// Offset returns how far the wall clock has moved since the program started, beyond what
// the monotonic clock has. That changes when the clock is set, and on most systems when the
// machine sleeps. On macOS and Windows it also drifts slowly.
//
// last is the caller's latest result, or 0. Offset returns it if it can get no reading, as
// under testing/synctest.
func Offset(last time.Duration) time.Duration {
	offset, now := readOffset()
	switch {
	case agree(offset, last):
		return offset
	case mayBeFake(now):
		return last
	}
	return confirmOffset(offset, last, readOffset)
}

// readOffset needs no system call, since one result of time.Now holds both clocks.
func readOffset() (offset time.Duration, now time.Time) {
	now = time.Now()
	return time.Duration(now.UnixNano()-start.UnixNano()) - now.Sub(start), now
}

// confirmOffset reads until two offsets in a row agree, because a pause between the two
// clocks spoils a reading. If none do, it returns last.
func confirmOffset(offset, last time.Duration, read func() (time.Duration, time.Time)) time.Duration {
	for range 4 {
		previous := offset
		if offset, _ = read(); agree(offset, previous) {
			return offset
		}
	}
	return last
}

func agree(a, b time.Duration) bool { return (a - b).Abs() <= time.Millisecond }
