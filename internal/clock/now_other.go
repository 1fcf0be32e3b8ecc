//go:build !linux || !amd64 || purego

package clock

import "time"

// Now reads the real wall clock, even under testing/synctest.
func Now() Reading {
	now := time.Now()
	if mayBeFake(now) {
		now = systemTime()
	}
	return ReadingOf(now)
}
