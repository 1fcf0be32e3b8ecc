//go:build !linux || !amd64 || purego

package clock

import "time"

// Now reads the real wall clock, even under testing/synctest.
func Now() Reading {
	if now := time.Now(); !mayBeFake(now) {
		return ReadingOf(now)
	}
	reading := ReadingOf(systemTime())
	reading.InBubble = true
	return reading
}
