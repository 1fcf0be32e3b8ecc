package clock

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBootTimeAgreesWithTheKernel(t *testing.T) {
	stat, err := os.ReadFile("/proc/stat")
	require.NoError(t, err)
	_, rest, _ := strings.Cut(string(stat), "\nbtime ")
	var second float64
	_, err = fmt.Sscan(rest, &second)
	require.NoError(t, err)
	assert.InDelta(t, second+0.5, BootTime().Seconds(), 0.6)
}

func TestAPauseDoesNotMoveTheBootTime(t *testing.T) {
	const booted = 1000*time.Second + 250*time.Millisecond
	for pausedAt := range 6 {
		up, readings := time.Minute, 0
		read := func() time.Duration {
			if readings == pausedAt {
				up += time.Hour
			}
			readings++
			return up
		}
		wall := func() Reading { return ReadingOf(time.Unix(0, 0).Add(booted + read())) }
		assert.Equal(t, booted, bootTime(wall, func() (time.Duration, bool) { return read(), true }), pausedAt)
	}
}

func TestAnUnreadableBootTimeStandsStill(t *testing.T) {
	assert.Zero(t, bootTime(Now, func() (time.Duration, bool) { return 0, false }))
}
