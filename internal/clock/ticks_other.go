//go:build !linux || !(amd64 || arm64) || purego

package clock

import "time"

// Width is a number of ticks that take 1 ms at most: here, a quarter of that. It is
// zero where the ticks are coarse, since a window could outlast its second there.
var Width = func() uint64 {
	if TicksAreCoarse {
		return 0
	}
	return uint64(250 * time.Microsecond)
}()

// Ticks counts nanoseconds on the monotonic clock. That is one clock to read, where
// time.Now reads two. It may stop while the machine sleeps, and a window then takes
// the sleep for a step of the wall clock.
//
// Under testing/synctest the ticks are fake, so no window opens there. They miss an
// earlier window too, unless a test sets the fake clock to an instant within it.
func Ticks() uint64 { return uint64(time.Since(start)) }
