// Package clock reads the wall clock in the cheapest exact way that a platform has. It
// also tells when a reading is recent enough to use again, and how far the clock was set.
package clock

import (
	"runtime"
	"time"
)

// TicksAreCoarse reports whether [Ticks] may stand still for a millisecond or more. On
// Windows they move in steps of up to 15.6 ms. On the others, a host may round them, or
// make them up.
const TicksAreCoarse = runtime.GOOS == "windows" || runtime.GOOS == "plan9" || runtime.GOARCH == "wasm"

// start is the time at which the program started.
var start = time.Now()

// A Reading is the wall clock's time.
type Reading struct {
	Second      int64 // since 1970
	Microsecond int64 // within that second
	InBubble    bool  // under testing/synctest, where the reading is real but ticks may be fake
}

// ReadingOf converts a time.
func ReadingOf(t time.Time) Reading {
	return Reading{Second: t.Unix(), Microsecond: int64(t.Nanosecond() / 1000)}
}
