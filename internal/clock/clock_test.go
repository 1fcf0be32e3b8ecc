package clock

import (
	"math"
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
		w := Window{Width: Width}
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

func TestTheEndsOfAWindow(t *testing.T) {
	for _, start := range []uint64{1, 1 << 40, math.MaxUint64 - 10} { // the last one wraps
		w := Window{Width: 1000}
		w.Open(start, Reading{})
		for later, want := range map[int64]bool{0: true, 999: true, 1000: false, 1 << 50: false, -1: false, -1 << 30: false} {
			require.Equal(t, want, w.Covers(start+uint64(later)), "%d after %d", later, start)
		}
		w.Close()
		require.False(t, w.IsOpen() || w.Covers(start) || w.Covers(0))
	}
}

func TestWhenAWindowOpens(t *testing.T) {
	for at, want := range map[Reading]bool{
		{Microsecond: 990_000}: true,
		{Microsecond: 990_001}: false,
		{InBubble: true}:       false,
	} {
		w := Window{Width: 1000}
		w.Open(7, at)
		require.Equal(t, want, w.IsOpen(), at)
	}
}

// RDTSC gives its count in two halves. The lower one alone would wrap within seconds.
func TestTicksHaveAllTheirBits(t *testing.T) {
	if runtime.GOARCH != "amd64" || Width == 0 {
		t.Skip("only amd64 reads its ticks in halves")
	}
	for last := uint64(0); last <= math.MaxUint32; time.Sleep(10 * time.Millisecond) {
		tick := Ticks()
		require.Greater(t, tick, last)
		last = tick
	}
}
