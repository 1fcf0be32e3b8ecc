//go:build !linux || !amd64 || purego

package clock

import "time"

// Unix returns the wall clock's second.
func Unix() int64 {
	now := time.Now()
	if mayBeFake(now) {
		return systemTime().Unix()
	}
	return now.Unix()
}
