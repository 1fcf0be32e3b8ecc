package clock

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOffsetAgreesWithTheFineClocks(t *testing.T) {
	const monotonic = 1
	before, wall, after := read(monotonic), time.Duration(time.Now().UnixNano()), read(monotonic)
	assert.GreaterOrEqual(t, Offset(), wall-after)
	assert.LessOrEqual(t, Offset(), wall-before)
}

func TestOffsetStandsStill(t *testing.T) {
	want := Offset()
	var wg sync.WaitGroup
	for range 8 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for range 20_000 {
				if got := Offset(); got != want {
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
		assert.Equal(t, someOffset, offset(read), pausedAt)
		assert.Equal(t, []int{3, 6, 6, 3}[pausedAt], *readings)
	}
}

func TestClocksThatNeverStandStillGiveALowOffset(t *testing.T) {
	read, readings := ticking(7, func(int) bool { return true })
	assert.Equal(t, someOffset-7, offset(read))
	assert.Equal(t, 12, *readings)
}

func TestAnUnreadableClockIsZero(t *testing.T) {
	const noSuchClock = 999
	assert.Zero(t, read(noSuchClock))
}
