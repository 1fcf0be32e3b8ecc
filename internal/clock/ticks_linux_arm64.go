//go:build !purego

package clock

// Width is a number of ticks that take 1 ms at most: here, a quarter of that.
//
// It trusts the frequency that firmware reports, as Linux's own clock does by default.
// No fixed number would do. The architecture sets no lowest frequency, and counters run
// at anything from about 1 MHz to 1 GHz. The 1,000 ticks that are safe on the slowest
// last a microsecond on the fastest, which is too short to save a reading.
var Width = ticksPerSecond() / 4000

// Ticks reads the processor's virtual counter.
func Ticks() uint64

func ticksPerSecond() uint64
