package clock

import "sync/atomic"

// margin is how many microseconds of a second must be left to open a window. It is
// ten times the widest window, so no window reaches the next second.
const margin = 10_000

// A Window is a short stretch of time that is known to lie within one second.
//
// It is measured in ticks, which are cheaper to read than the clock. A cached clock
// would be stale after a pause, but the ticks go on.
//
//	tick   reading                                  the next second
//	 |        |<----------- 10 ms or more ----------->|
//	 |<--- the window, up to 1 ms --->|
//
// If the ticks are wrong, a timestamp can be late, but IDs stay unique and in order. The
// processor's counter must run while it idles, and agree between cores. That holds wherever
// Linux uses it as its own clock.
//
// A Window starts closed.
type Window struct {
	Width uint64        // in ticks; a window with no width covers nothing
	start atomic.Uint64 // a tick, or 0 when closed
}

// IsOpen reports whether the ticks are worth reading.
func (w *Window) IsOpen() bool { return w.start.Load() != 0 }

// Covers reports whether tick is in the window. The difference is unsigned, so a
// counter that went back is outside too.
func (w *Window) Covers(tick uint64) bool {
	start := w.start.Load()
	return start != 0 && tick-start < w.Width
}

// Open starts the window at tick, if enough of the reading's second is left. The
// tick must be from before the reading. Then a caller that is paused at any point
// can only open a window that has already ended.
func (w *Window) Open(tick uint64, at Reading) {
	if !at.InBubble && at.Microsecond <= 1_000_000-margin {
		w.start.Store(tick)
	}
}

// Close spares later calls from reading the ticks.
func (w *Window) Close() { w.start.Store(0) }
