package host

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func needCoarseClocks(t *testing.T) {
	for range 100 {
		if before, after := readClock(monotonicCoarse), readClock(monotonicCoarse); before == after {
			return
		}
	}
	t.Skip("the coarse clocks never stand still here, as under gVisor")
}

func TestOffsetAgreesWithTheFineClocks(t *testing.T) {
	needCoarseClocks(t)
	const monotonic = 1
	before, wall, after := readClock(monotonic), time.Duration(time.Now().UnixNano()), readClock(monotonic)
	assert.GreaterOrEqual(t, clockOffset(readClock), wall-after)
	assert.LessOrEqual(t, clockOffset(readClock), wall-before)
}

func TestOffsetStandsStill(t *testing.T) {
	needCoarseClocks(t)
	want := clockOffset(readClock)
	var wg sync.WaitGroup
	for range 8 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for range 20_000 {
				if got := clockOffset(readClock); got != want {
					assert.Equal(t, want, got)
					return
				}
			}
		}()
	}
	wg.Wait()
}

const someOffset = 1000*time.Second + 1

// ticking returns clocks that move on by a tick before each reading that ticks chooses.
func ticking(tick time.Duration, ticks func(reading int) bool) (read func(uintptr) time.Duration, readings *int) {
	var now time.Duration
	readings = new(int)
	return func(clock uintptr) time.Duration {
		if ticks(*readings) {
			now += tick
		}
		*readings++
		return now + map[uintptr]time.Duration{realtimeCoarse: someOffset}[clock]
	}, readings
}

func TestAPauseDoesNotMoveTheOffset(t *testing.T) {
	for pausedAt := range 4 {
		read, readings := ticking(time.Hour, func(reading int) bool { return reading == pausedAt })
		assert.Equal(t, someOffset, clockOffset(read), pausedAt)
		assert.Equal(t, []int{3, 6, 6, 3}[pausedAt], *readings)
	}
}

func TestClocksThatNeverStandStillGiveALowOffset(t *testing.T) {
	read, readings := ticking(7, func(int) bool { return true })
	assert.Equal(t, someOffset-7, clockOffset(read))
	assert.Equal(t, 12, *readings)
}

func TestAnUnreadableClockIsZero(t *testing.T) {
	const noSuchClock = 999
	assert.Zero(t, readClock(noSuchClock))
}
