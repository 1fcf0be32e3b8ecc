//go:build !linux || !amd64 || purego

package clock

import "time"

// Unix returns the wall clock's second.
func Unix() int64 { return time.Now().Unix() }
