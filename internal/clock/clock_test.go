package clock

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestNowAgreesWithTimeNow(t *testing.T) {
	for range 10_000 {
		before, reading, after := time.Now().UnixMicro(), Now(), time.Now().UnixMicro()
		got := reading.Second*1e6 + reading.Microsecond
		require.LessOrEqual(t, before, got)
		require.LessOrEqual(t, got, after)
	}
}

// A pause can only add ticks, so a slow machine cannot fail this test.
func TestAWindowIsOverWithinAMillisecond(t *testing.T) {
	if Width == 0 {
		t.Skip("no window on", runtime.GOOS, runtime.GOARCH, "in this build")
	}
	for range 20 {
		var w Window
		w.Init(Width, Ticks())
		start := Ticks()
		require.False(t, w.Covers(start))
		w.Open(start, Reading{})
		require.True(t, w.Covers(start))
		for began := time.Now(); time.Since(began) < time.Millisecond; {
			runtime.Gosched()
		}
		require.False(t, w.Covers(Ticks()))
	}
}
