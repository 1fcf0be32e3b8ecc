package objectid

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

func sequenceFor(who identity, assigned bool, from sources) *sequence {
	if assigned {
		return newAssignedSequence(who, from)
	}
	return newLaneSequence(who, from)
}

func clockAt(unix *int64) func() clock.Reading {
	return func() clock.Reading { return clock.Reading{Second: *unix} }
}

// generatorAt returns a generator whose clock stands at unix and whose next value is value.
func generatorAt(unix int64, who identity, assigned bool, value uint64) *Generator {
	s := sequenceFor(who, assigned, sources{clock: clockAt(&unix), start: func() uint32 { return 0 }})
	s.nextValue.Store(value)
	return generatorOf(s)
}

// borrowProcessSequence gives the process a sequence that the test may spoil.
func borrowProcessSequence(t *testing.T) {
	s := process.original.currentSequence()
	Reseed()
	t.Cleanup(func() { process.original.own.Store(s) })
}

// assertBothMake checks the next IDs from New, and from one Fill, on generators
// that start returns.
func assertBothMake(t *testing.T, want []ID, start func() *Generator, name string) {
	t.Helper()
	g, got := start(), make([]ID, len(want))
	for i := range got {
		got[i] = g.New()
	}
	assert.Equal(t, want, got, name)
	start().Fill(got)
	assert.Equal(t, want, got, name)
}

func TestCarries(t *testing.T) {
	for name, c := range map[string]struct {
		machine       uint32
		assigned      bool
		value         uint64
		before, after string
	}{
		"into the lane":        {0x100000, false, 0x05_00_ffffff, "00000005100000ffffffffff", "00000005100040ffff000000"},
		"out of the last lane": {0x100000, false, 0x05_ff_ffffff, "00000005103fc0ffffffffff", "00000006100000ffff000000"},
		"highest machine":      {machines - 1, false, 0x05_fe_ffffff, "00000005ffffbfffffffffff", "00000005ffffffffff000000"},
		"highest, last lane":   {machines - 1, false, 0x05_ff_ffffff, "00000005ffffffffffffffff", "00000006ffc03fffff000000"},
		"assigned":             {0x100000, true, 0x05_ffffff, "00000005100000ffffffffff", "00000006100000ffff000000"},
		"assigned, highest":    {0xffffff, true, 0x05_ffffff, "00000005ffffffffffffffff", "00000006ffffffffff000000"},
	} {
		before, after := MustParse(c.before), MustParse(c.after)
		want := []ID{before.Prev(), before, after, after.Next()}
		start := func() *Generator { return generatorAt(5, identity{c.machine, 0xffff}, c.assigned, c.value-1) }
		assertBothMake(t, want, start, name)
	}
}

func TestTheEndOfTimePanicsAndNeverWraps(t *testing.T) {
	for last, assigned := range map[string]bool{"ffffffff001fc00000ffffff": false, "ffffffff0000000000ffffff": true} {
		for _, unix := range []int64{0, 5, lastSecond, 1 << 40} {
			g := generatorAt(unix, identity{}, assigned, 0)
			c := g.currentSequence()
			c.keepsIdentity = true
			c.nextValue.Store(c.limit - 1)
			require.Equal(t, last, g.New().Hex())
			for range 3 {
				dst := make([]ID, 2)
				assert.Panics(t, func() { g.New() })
				assert.Panics(t, func() { g.Fill(dst) })
				assert.Panics(t, func() { c.mustFit(c.add(headroom), headroom) })
				assert.Equal(t, make([]ID, 2), dst)
				assert.Equal(t, c.limit, c.nextValue.Load())
			}
		}
	}
}

func TestReseedEndsAHold(t *testing.T) {
	borrowProcessSequence(t)
	var zero Generator
	held := time.Now().Unix() + 50
	zero.currentSequence().startAt(uint64(held))
	require.Equal(t, held, zero.New().Timestamp().Unix())

	before := time.Now().Truncate(time.Second)
	Reseed()
	for _, id := range []ID{New(), zero.New()} {
		assert.WithinRange(t, id.Timestamp(), before, time.Now())
	}
}

func TestReseedDuringFirstUseWins(t *testing.T) {
	borrowProcessSequence(t)
	firstUse = sync.Once{}
	reseeded := process.original.own.Load()
	assert.Same(t, reseeded, startProcessSequence())
}

func TestARightClockEndsThePanics(t *testing.T) {
	h := &fakeHost{wall: lastSecond + year}
	h.runProcess(t)
	s := process.original.currentSequence()
	s.nextValue.Store(s.limit)
	var message any
	func() {
		defer func() { message = recover() }()
		New()
	}()
	assert.Contains(t, message, "correct the clock")

	h.wall = today
	assert.EqualValues(t, today, New().Timestamp().Unix())
}

func TestTheFirstSequencesMemoryIsUsedOnce(t *testing.T) {
	process.original.currentSequence()
	assert.NotZero(t, process.first.limit)
	assert.NotSame(t, &process.first, newProcessSequence(identity{}))
}
