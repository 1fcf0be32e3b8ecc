//go:build !js

package clock

import (
	"math"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSystemTimeAgreesWithTimeNow(t *testing.T) {
	before := time.Now().Truncate(time.Microsecond)
	reading := systemTime()
	if runtime.GOOS == "windows" { // where time.Now moves in steps of up to 15.6 ms, and so lags
		time.Sleep(50 * time.Millisecond)
	}
	assert.WithinRange(t, reading, before, time.Now())
}

func TestA32BitSecondLastsUntil2106(t *testing.T) {
	for want, tv := range map[string]syscall.Timeval{
		"1970-01-01T00:00:00Z":   {},
		"2038-01-19T03:14:07.5Z": {Sec: math.MaxInt32, Usec: 500_000},
		"2038-01-19T03:14:08Z":   {Sec: math.MinInt32},
		"2106-02-07T06:28:15Z":   {Sec: -1},
	} {
		assert.Equal(t, want, timeOf(tv).UTC().Format(time.RFC3339Nano))
	}
}
