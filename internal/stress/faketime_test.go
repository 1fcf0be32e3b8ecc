//go:build go1.25 || goexperiment.synctest

package stress

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// Generators without WithClock must ignore a fake clock, both under it and after it.
func TestFakeTimeStaysOut(t *testing.T) {
	before, outside := time.Now().Truncate(time.Second), generator(t, objectid.WithRandomIdentity())
	var ids []objectid.ID
	var fake objectid.ID
	inBubble(t, func() {
		objectid.Reseed() // so that the next call must read the clock
		ids = append(ids, objectid.New())
		time.Sleep(50 * 365 * 24 * time.Hour)
		objectid.Reseed()
		ids = append(ids, objectid.New(), outside.New(), generator(t, objectid.WithMaxHold(time.Second)).New())
		fake = generator(t, objectid.WithClock(time.Now)).New()
	})
	for _, id := range append(ids, objectid.New(), outside.New()) {
		require.WithinRange(t, id.Timestamp(), before, time.Now())
	}
	require.Equal(t, 2049, fake.Timestamp().Year())
}

// Many services set time.Local at start-up. A child does so here, since the runtime's
// timers read it at any time.
func TestFakeTimeStaysOutInAnyLocalZone(t *testing.T) {
	cmd := child(t, testsInUTC)
	cmd.Args = append(cmd.Args, "-test.v", "-test.run=^TestFakeTimeStaysOut$")
	require.NoError(t, cmd.Run(), "%s", cmd.Stdout)
	assert.Contains(t, fmt.Sprint(cmd.Stdout), "--- PASS")
}

// Fake ticks stand still, so a window that opened on them would never end.
func TestFakeTimeAcrossRealSeconds(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("needs a goroutine outside the bubble to run beside a busy one")
	}
	ask, answer := make(chan struct{}), make(chan int64)
	defer close(ask)
	go func() {
		for range ask {
			answer <- unixNow()
		}
	}()
	realSecond := func() int64 { ask <- struct{}{}; return <-answer }

	inBubble(t, func() {
		_, err := checkTrueTime(realSecond, realSecond()+3)
		assert.NoError(t, err)
	})
}
