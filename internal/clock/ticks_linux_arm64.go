//go:build !purego

package clock

// Width is a number of ticks that take 1 ms at most: here, a quarter of that.
var Width = ticksPerSecond() / 4000

// Ticks reads the processor's virtual counter.
func Ticks() uint64

func ticksPerSecond() uint64
