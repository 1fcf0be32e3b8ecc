//go:build !linux || !amd64 || purego

package clock

import "time"

// IsGettimeofday reports whether Now is a call of syscall.Gettimeofday.
const IsGettimeofday = false

// Now reads the real wall clock, even under testing/synctest.
func Now() Reading {
	if now := time.Now(); !mayBeFake(now) {
		return ReadingOf(now)
	}
	reading := ReadingOf(systemTime())
	reading.InBubble = true
	return reading
}
