//go:build go1.25 || goexperiment.synctest

package stress

import (
	"syscall"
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

// Fake ticks stand still, so a window that opened on them would never end.
func TestFakeTimeAcrossRealSeconds(t *testing.T) {
	var tv syscall.Timeval
	if syscall.Gettimeofday(&tv) != nil {
		t.Skip("this platform has no Gettimeofday to tell the real time")
	}
	realSecond := func() int64 {
		var tv syscall.Timeval
		_ = syscall.Gettimeofday(&tv) // it worked above
		return int64(uint32(tv.Sec))
	}
	inBubble(t, func() {
		_, err := underLoad(realSecond, *turns)
		assert.NoError(t, err)
	})
}
