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

	// Some platforms have 32 signed bits here. As unsigned, they last until 2106.
	return time.Unix(int64(uint32(tv.Sec)), int64(tv.Usec)*1000) //nolint:unconvert // Usec is 32 bits on some platforms
}
