package host

import (
	"syscall"
	"time"
	"unsafe"
)

// The coarse clocks stand still between two ticks of the kernel, and then move together.
const realtimeCoarse, monotonicCoarse = 5, 6

// clockOffset returns the wall clock less the monotonic clock, to the nanosecond. It changes
// only when the clock is set or the machine sleeps. It is 0 if the clocks cannot be read.
//
// It is exact if no tick falls between its readings. If one falls in every try, the result
// is a little too low, and differs from call to call. That is always so under gVisor.
func clockOffset(read func(clock uintptr) time.Duration) (result time.Duration) {
	for range 4 {
		before, wall, after := read(monotonicCoarse), read(realtimeCoarse), read(monotonicCoarse)
		if result = wall - after; before == after {
			break
		}
	}
	return result
}

func readClock(clock uintptr) time.Duration {
	var now syscall.Timespec
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&now)), 0) // a failure leaves 0
	return time.Duration(now.Nano())
}
