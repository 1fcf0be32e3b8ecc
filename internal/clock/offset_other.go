//go:build !linux

package clock

import "time"

// Offset is always 0 here: only Linux's is read.
func Offset() time.Duration { return 0 }
