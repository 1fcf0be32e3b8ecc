package objectid

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

// forever is a window's width that no test outlasts.
const forever = 1 << 62

// A rig is a generator with real ticks, and a clock that the test sets.
type rig struct {
	*Generator
	reading   clock.Reading
	reads     int
	afterRead func()
}

// newRig returns a rig on second 5, whose next call tries to open the window.
func newRig(t *testing.T, width uint64) *rig {
	if clock.Width == 0 {
		t.Skip("this platform has no window")
	}
	r := &rig{reading: clock.Reading{Second: 5}, afterRead: func() {}}
	s := newLaneSequence(identity{}, sources{clock: func() clock.Reading {
		r.reads++
		defer r.afterRead()
		return r.reading
	}})
	s.window.Width = width
	s.nextValue.Store(0x05_00_000000)
	r.Generator = generatorOf(s)
	return r
}

// readsIn returns how often n calls of New read the clock.
func (r *rig) readsIn(n int) int {
	before := r.reads
	for range n {
		r.New()
	}
	return r.reads - before
}

func (r *rig) isOpen() bool { return r.currentSequence().window.IsOpen() }

func TestNewOpensTheWindowOnEvery64thValue(t *testing.T) {
	r := newRig(t, forever)
	r.currentSequence().add(1)
	assert.Equal(t, 63, r.readsIn(63))
	assert.False(t, r.isOpen())
	assert.Equal(t, 2, r.readsIn(1))
	assert.Zero(t, r.readsIn(1000))

	r.reading.Second = 9
	ids := make([]ID, 1)
	r.Fill(ids)
	assert.EqualValues(t, 9, ids[0].Timestamp().Unix(), "Fill always reads the clock")
}

func TestTheFirstCallAfterAWindowClosesIt(t *testing.T) {
	r := newRig(t, clock.Width)
	r.New()
	require.True(t, r.isOpen())
	time.Sleep(2 * time.Millisecond)
	r.reading.Second = 9
	assert.EqualValues(t, 9, r.New().Timestamp().Unix())
	assert.False(t, r.isOpen())
}

func TestNoWindowOpensOnAHeldSecond(t *testing.T) {
	r := newRig(t, forever)
	r.reading.Second = 4
	assert.GreaterOrEqual(t, r.readsIn(200), 200)
	assert.False(t, r.isOpen())
	r.reading.Second = 5
	r.readsIn(windowEvery)
	assert.True(t, r.isOpen())
}

func TestNoWindowOpensWhileTheSequenceIsBehind(t *testing.T) {
	r := newRig(t, forever)
	r.reading.Second = 6
	r.currentSequence().openWindow()
	assert.False(t, r.isOpen())
}

func TestACallerPausedBeforeItOpensTheWindow(t *testing.T) {
	r := newRig(t, clock.Width)
	r.afterRead = func() { time.Sleep(2 * time.Millisecond) }
	r.currentSequence().openWindow()
	require.True(t, r.isOpen())
	r.reading.Second = 9
	assert.EqualValues(t, 9, r.New().Timestamp().Unix())
}

func TestTheWindowStopsAtTheEndOfTime(t *testing.T) {
	r := newRig(t, forever)
	r.New()
	r.currentSequence().nextValue.Store(r.currentSequence().limit)
	r.currentSequence().keepsIdentity = true
	assert.Panics(t, func() { r.New() })
}

func TestReseedClosesTheWindow(t *testing.T) {
	borrowProcessSequence(t)
	process.original.own.Store(newRig(t, forever).currentSequence())
	require.EqualValues(t, 5, New().Timestamp().Unix())
	before := time.Now().Truncate(time.Second)
	Reseed()
	assert.WithinRange(t, New().Timestamp(), before, time.Now())
}

func TestWhoUsesTheWindow(t *testing.T) {
	own, err := NewGenerator(WithRandomIdentity())
	require.NoError(t, err)
	assert.Equal(t, clock.Width, process.original.currentSequence().window.Width)
	assert.Equal(t, clock.Width, own.currentSequence().window.Width)

	reads := 0
	g, err := NewGenerator(WithClock(func() time.Time { reads++; return time.Unix(5, 0) }))
	require.NoError(t, err)
	for range 200 {
		g.New()
	}
	assert.Equal(t, 200, reads)
}
