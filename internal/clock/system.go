//go:build (!linux || !amd64 || purego) && !js

package clock

import (
	"syscall"
	"time"
)

// systemTime reads the clock without Go's runtime, which may be faking it.
func systemTime() time.Time {
	var tv syscall.Timeval
	_ = syscall.Gettimeofday(&tv) // fails only for a bad address

	second := int64(tv.Sec) //nolint:unconvert // Sec is 32 bits on some platforms
	if second < 0 {         // those bits last until 2106, if read as unsigned
		second += 1 << 32
	}
	return time.Unix(second, int64(tv.Usec)*1000) //nolint:unconvert // as for Sec
}
