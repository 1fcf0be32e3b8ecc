//go:build !purego

package clock

import (
	"syscall"
	"time"
)

// IsGettimeofday reports whether Now is a call of syscall.Gettimeofday.
const IsGettimeofday = true

// Now reads the real wall clock, even under testing/synctest.
//
// time.Now reads the monotonic clock as well. Here Gettimeofday reads the wall
// clock alone, through the vDSO, at half the cost. Unlike time.Now, it stays on the
// goroutine's stack. That has about 870 bytes to spare, and the vDSO needs under 100.
// Only a kernel built with -fstack-check needs more, and Linux now forbids that flag.
// On such an old kernel, any caller of Go's syscall.Gettimeofday is at risk, and the
// purego tag opts out. Profiles show the call as runtime._VDSO.
func Now() Reading {
	var tv syscall.Timeval
	if syscall.Gettimeofday(&tv) != nil {
		return ReadingOf(time.Now())
	}
	return Reading{Second: tv.Sec, Microsecond: tv.Usec}
}
