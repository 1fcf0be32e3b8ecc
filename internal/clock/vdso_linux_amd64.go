//go:build !purego

package clock

import (
	"syscall"
	"time"
)

// Unix returns the wall clock's second.
//
// time.Now reads the monotonic clock as well. Here Gettimeofday reads the wall
// clock alone, through the vDSO, at half the cost. Unlike time.Now it stays on
// the goroutine's stack, which is why the purego tag opts out: see docs/design.md.
func Unix() int64 {
	var tv syscall.Timeval
	if syscall.Gettimeofday(&tv) != nil {
		return time.Now().Unix()
	}
	return tv.Sec
}
