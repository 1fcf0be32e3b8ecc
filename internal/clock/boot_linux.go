package clock

import (
	"math"
	"syscall"
	"time"
	"unsafe"
)

const clockBoottime = 7 // CLOCK_BOOTTIME, which counts from boot, and during sleep too

// BootTime returns when the host booted, as the wall clock now has it, counted from 1970.
// It moves only when the wall clock is set. It is 0 if it cannot be read.
func BootTime() time.Duration { return bootTime(Now, uptime) }

// bootTime reads the wall clock first, so a pause between the two readings can only
// make the result too early. The latest of three results is the least disturbed.
func bootTime(wall func() Reading, uptime func() (time.Duration, bool)) time.Duration {
	latest := time.Duration(math.MinInt64)
	for range 3 {
		now := wall()
		up, ok := uptime()
		if !ok {
			return 0
		}
		latest = max(latest, time.Duration(now.Second)*time.Second+time.Duration(now.Microsecond)*time.Microsecond-up)
	}
	return latest
}

func uptime() (time.Duration, bool) {
	var up syscall.Timespec
	_, _, errno := syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockBoottime, uintptr(unsafe.Pointer(&up)), 0)
	return time.Duration(up.Nano()), errno == 0
}
