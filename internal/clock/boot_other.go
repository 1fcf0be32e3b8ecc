//go:build !linux

package clock

import "time"

// BootTime is always 0 here: only Linux's is read.
func BootTime() time.Duration { return 0 }
