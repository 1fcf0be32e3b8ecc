//go:build !linux || !(amd64 || arm64) || purego

package clock

import (
	"runtime"
	"time"
)

// Width is a number of ticks that take 1 ms at most: here, a quarter of that. It is
// zero where a window would save nothing, or could outlast its second.
var Width = func() uint64 {
	switch runtime.GOOS {
	case "windows": // time.Now is two loads from memory, and both move in steps of up to 15.6 ms
		return 0
	case "js", "wasip1", "plan9": // a host may round the monotonic clock, or make it up
		return 0
	}
	return uint64(250 * time.Microsecond)
}()

var start = time.Now()

// Ticks counts nanoseconds on the monotonic clock. That is one clock to read, where
// time.Now reads two. It may stop while the machine sleeps, and a window then takes
// the sleep for a step of the wall clock.
//
// Under testing/synctest the ticks are fake, so no window opens there. They miss an
// earlier window too, unless a test sets the fake clock to an instant within it.
func Ticks() uint64 { return uint64(time.Since(start)) }
