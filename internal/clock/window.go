package clock

import "sync/atomic"

// margin is how many microseconds of a second must be left to open a window. It is
// ten times the widest window, so no window reaches the next second.
const margin = 10_000

// A Window is a short stretch of time that is known to lie within one second.
//
// It is measured by the processor's tick counter, which is cheaper to read than
// the clock. A cached clock would be stale after a pause, but the ticks go on.
//
//	tick   reading                                  the next second
//	 |        |<----------- 10 ms or more ----------->|
//	 |<--- the window, up to 1 ms --->|
//
// The zero Window covers nothing and never opens.
type Window struct {
	width uint64        // in ticks
	start atomic.Uint64 // a tick
}

// Init gives w a width, and leaves it closed at the tick now.
func (w *Window) Init(width, now uint64) {
	w.width = width
	w.start.Store(now + 1<<63) // as far from now as a tick can be
}

// Covers reports whether tick is in the window. The difference is unsigned, so a
// counter that went back is outside too.
func (w *Window) Covers(tick uint64) bool { return tick-w.start.Load() < w.width }

// Open starts the window at tick, if enough of the reading's second is left. The
// tick must be from before the reading. Then a caller that is paused at any point
// can only open a window that has already ended.
func (w *Window) Open(tick uint64, at Reading) {
	if w.width != 0 && at.Microsecond <= 1_000_000-margin {
		w.start.Store(tick)
	}
}
