// Package clock reads the wall clock in the cheapest exact way that a platform has,
// and tells when a reading is recent enough to use again.
package clock

import "time"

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
