//go:build !purego

package clock

// Width is a number of ticks that take 1 ms at most. These take that long at 262 MHz,
// and no amd64 processor counts so slowly.
var Width uint64 = 1 << 18

// Ticks reads the processor's time-stamp counter.
func Ticks() uint64
