//go:build !js

package clock

import (
	"syscall"
	"time"
)

// systemTime reads the clock without Go's runtime, which may be faking it.
func systemTime() time.Time {
	var tv syscall.Timeval
	_ = syscall.Gettimeofday(&tv) // fails only for a bad address
	return timeOf(tv)
}

func timeOf(tv syscall.Timeval) time.Time {
	second := int64(tv.Sec) //nolint:unconvert // Sec is 32 bits on some platforms
	if second < 0 {         // those bits wrap in 2038, but last until 2106 if read as unsigned
		second += 1 << 32
	}
	return time.Unix(second, int64(tv.Usec)*1000) //nolint:unconvert // as for Sec
}
