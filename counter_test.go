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

// generatorAt returns a generator whose clock stands at unix and whose word holds word.
func generatorAt(unix int64, who identity, assigned bool, word uint64) *Generator {
	s := sequenceFor(who, assigned, sources{clock: clockAt(&unix), start: func() uint32 { return 0 }})
	s.word.Store(word)
	return generatorOf(s)
}

// borrowProcessSequence gives the process a sequence that the test may spoil.
func borrowProcessSequence(t *testing.T) {
	s := process.original.started()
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
		word          uint64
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
		start := func() *Generator { return generatorAt(5, identity{c.machine, 0xffff}, c.assigned, c.word-1) }
		assertBothMake(t, want, start, name)
	}
}

func TestTheEndOfTimePanicsAndNeverWraps(t *testing.T) {
	for last, assigned := range map[string]bool{"ffffffff001fc00000ffffff": false, "ffffffff0000000000ffffff": true} {
		for _, unix := range []int64{0, 5, lastSecond, 1 << 40} {
			g := generatorAt(unix, identity{}, assigned, 0)
			c := g.started()
			c.word.Store(c.limit - 1)
			require.Equal(t, last, g.New().Hex())
			for range 3 {
				dst := make([]ID, 2)
				assert.Panics(t, func() { g.New() })
				assert.Panics(t, func() { g.Fill(dst) })
				assert.Panics(t, func() { mustFit(c, c.add(headroom+1), headroom+1) })
				assert.Equal(t, make([]ID, 2), dst)
				assert.Equal(t, c.limit, c.word.Load())
			}
		}
	}
}

func TestALongHoldEntersNoLane(t *testing.T) {
	for name, c := range map[string]struct {
		now  int64
		word uint64
		want string
	}{
		"a minute ahead":      {0x100 - 60, 0x100_01_000000, "000001001000400001000000"},
		"over a minute":       {0x100 - 61, 0x100_01_000000, "000001011000000001000000"},
		"already in a lane":   {0x100 - 61, 0x100_07_001234, "000001011000000001000000"},
		"room in the counter": {0x100 - 61, 0x100_00_fffffd, "000001001000000001fffffd"},
		"the last second":     {0x100, 0xffffffff_01_000000, "ffffffff1000400001000000"},
	} {
		first := MustParse(c.want)
		start := func() *Generator { return generatorAt(c.now, identity{0x100000, 1}, false, c.word) }
		assertBothMake(t, []ID{first, first.Next(), first.Next().Next()}, start, name)
	}

	// A Fill that would only end in a lane moves as a whole.
	for _, word := range []uint64{0x100_00_ffffff, 0x100_ff_ffffff} {
		ids := make([]ID, 2)
		generatorAt(0, identity{0x100000, 1}, false, word).Fill(ids)
		for _, id := range ids {
			assert.Equal(t, [3]byte{0x10}, id.Machine())
			assert.EqualValues(t, 0x101, id.Timestamp().Unix())
		}
	}
}

func TestAHugeFillInALongHold(t *testing.T) {
	if testing.Short() {
		t.Skip("needs 200 MB")
	}
	ids := make([]ID, maxRun+2)
	generatorAt(0, identity{0x100000, 1}, false, 0x100_00_000005).Fill(ids)
	assert.Equal(t, "000001011000000001000000", ids[0].Hex())
	assert.Equal(t, "000001011000000001ffffff", ids[maxRun-1].Hex())
	assert.Equal(t, "000001011000400001000001", ids[maxRun+1].Hex(), "the word has only just moved, so it borrows a lane")
}

// hold steps the clock back, and takes perSecond values in each second until the
// word is on the clock again. It returns how long that took, and whether any value
// was in a lane during the long part of the hold.
func hold(t *testing.T, back int64, perSecond uint64) (seconds int64, borrowed bool) {
	const held, callsPerSecond = 1_700_000_000, 100
	now := held - back
	g := generatorOf(newLaneSequence(identity{}, sources{clock: clockAt(&now)}))
	g.started().word.Store(held << 32)
	var last uint64
	for ; seconds < 100*back; seconds, now = seconds+1, now+1 {
		for range callsPerSecond {
			s, first := g.reserve(perSecond / callsPerSecond)
			require.Greater(t, first, last)
			last = first + perSecond/callsPerSecond - 1
			borrowed = borrowed || last&s.laneMask != 0 && int64(last>>32) > now+longHold
		}
		if int64(last>>32) == now {
			break
		}
	}
	return seconds, borrowed
}

func TestEveryLongHoldEnds(t *testing.T) {
	for _, perSecond := range []uint64{17e6, 20e6, 40e6} {
		seconds, _ := hold(t, 70, perSecond)
		assert.InDelta(t, 76, seconds, 6, "%d a second", perSecond)
	}
	seconds, borrowed := hold(t, 600, 200e6)
	assert.LessOrEqual(t, seconds, int64(2*600))
	assert.True(t, borrowed)

	seconds, borrowed = hold(t, 600, 8e6)
	assert.LessOrEqual(t, seconds, int64(2*600))
	assert.False(t, borrowed, "a counter that takes two seconds to fill needs no lane")
}

func TestLanesAreBorrowedOnlyAroundTheLastMove(t *testing.T) {
	for since, wantSecond := range map[int64]uint64{-50: 0x102, -1: 0x101, 0: 0x101, 1: 0x101, 2: 0x102} {
		now := int64(100)
		g := generatorOf(newLaneSequence(identity{}, sources{clock: clockAt(&now)}))
		g.started().word.Store(0x100_01_000000)
		g.reserve(maxRun)
		now += since
		_, value := g.reserve(1)
		assert.Equal(t, wantSecond, value>>32, since)
	}
}

// With many goroutines, some resume seconds after they read the clock or took their values.
func TestPausedCallersDoNotLengthenAHold(t *testing.T) {
	now := int64(100)
	g := generatorOf(newLaneSequence(identity{}, sources{clock: clockAt(&now)}))
	s := g.started()
	s.word.Store(0x100_01_000000)
	oldValue := s.add(1)
	g.reserve(maxRun)
	now += 2
	g.reserve(maxRun)
	require.EqualValues(t, 0x102, s.secondOf(s.word.Load()))

	_, value := g.settle(s, s.add(1), 1, now-3)
	assert.EqualValues(t, 0x102, s.secondOf(value), "an old reading")
	g.settle(s, oldValue, 1, now-2)
	_, value = g.reserve(1)
	assert.EqualValues(t, 0x102, s.secondOf(value), "after an old value")
}

// Only its first part may end a hold. A later one would sort below the parts before it.
func TestAHugeFillKeepsOneSequence(t *testing.T) {
	if testing.Short() {
		t.Skip("needs 200 MB")
	}
	readings := []int64{0x100, 5}
	g, err := NewGenerator(WithMaxHold(time.Second), WithClock(func() time.Time {
		now := readings[0]
		readings = readings[min(1, len(readings)-1):]
		return time.Unix(now, 0)
	}))
	require.NoError(t, err)
	ids := make([]ID, maxRun+1)
	g.Fill(ids)
	assert.True(t, ids[maxRun-1].Less(ids[maxRun]), "%v", ids[maxRun-1:])
	assert.EqualValues(t, 5, g.New().Timestamp().Unix(), "the next call ends the hold")
}

func TestTheRestOfAHugeFill(t *testing.T) {
	if testing.Short() {
		t.Skip("needs 200 MB")
	}
	ids := make([]ID, maxRun+2)
	generatorAt(0x100, identity{0x100000, 1}, false, 0x100_00_000000).Fill(ids)
	assert.Equal(t, "000001001000400001000001", ids[maxRun+1].Hex(), "the present second has lanes")

	ticking, second := generatorAt(0, identity{}, false, 0), int64(0)
	ticking.started().clock = func() clock.Reading { second += 5; return clock.Reading{Second: second} }
	ticking.Fill(ids)
	assert.EqualValues(t, 10, ids[maxRun].Timestamp().Unix(), "each part reads the clock")

	nearTheEnd := generatorAt(5, identity{}, true, lastSecond<<counterBits)
	assert.Panics(t, func() { nearTheEnd.Fill(ids) })
}

// A fleet that shares a clock ends its holds together.
func TestEachRenewalDrawsItsOwnIdentity(t *testing.T) {
	s := newLaneSequence(identity{}, sources{})
	one, other := generatorOf(s), generatorOf(s)
	one.endHold(s)
	other.endHold(s)
	assert.NotEqual(t, one.started().suffix, other.started().suffix)
}

func TestAStaleReadingIsNoLongHold(t *testing.T) {
	s := generatorAt(0x100, identity{}, false, 0x100_01_000000).started()
	assert.Equal(t, uint64(0x100_01_000000), s.followClock(s.add(1), 1, 0x100-61))
}

// The second machine is the first one's twelfth lane.
func TestTwoHostsHeldForAWeek(t *testing.T) {
	const held, week = 1_700_000_000, 7 * 24 * 60 * 60
	owners := map[[9]byte]uint32{} // of each second and identity
	for _, machine := range []uint32{0x8529df, 0x852cdf} {
		now := int64(held)
		g := generatorOf(newLaneSequence(identity{machine, 5000}, sources{clock: clockAt(&now)}))
		g.New()
		for now -= week; now < held; now++ {
			s, first := g.reserve(1000)
			for _, value := range []uint64{first, first + 999} {
				var id ID
				id.set(s.idAt(value))
				if owner, used := owners[[9]byte(id[:])]; !used {
					owners[[9]byte(id[:])] = machine
				} else if owner != machine {
					require.Fail(t, "both hosts use one counter", "%v", id)
				}
			}
		}
	}
	assert.GreaterOrEqual(t, len(owners), 2*week*1000/maxRun)
}

func TestReseedEndsAHold(t *testing.T) {
	borrowProcessSequence(t)
	for _, wrong := range []int64{time.Now().AddDate(1, 0, 0).Unix(), 1 << 33} {
		var zero Generator
		zero.started().followClock(0, 1, clampSecond(wrong))
		require.EqualValues(t, clampSecond(wrong), zero.New().Timestamp().Unix())

		before := time.Now().Truncate(time.Second)
		Reseed()
		for _, id := range []ID{New(), zero.New()} {
			assert.WithinRange(t, id.Timestamp(), before, time.Now())
		}
	}
}

func TestReseedDuringFirstUseWins(t *testing.T) {
	borrowProcessSequence(t)
	firstUse = sync.Once{}
	reseeded := process.original.own.Load()
	assert.Same(t, reseeded, startProcessSequence())
}

func TestTheEndOfTimeNamesItsCures(t *testing.T) {
	borrowProcessSequence(t)
	s := process.original.own.Load()
	s.word.Store(s.limit)
	var message any
	func() {
		defer func() { message = recover() }()
		New()
	}()
	assert.Regexp(t, "Reseed.*WithMaxHold", message)
	Reseed()
	assert.NotPanics(t, func() { New() })

	g := generatorAt(5, identity{}, false, s.limit)
	g.maxHold = 1
	assert.EqualValues(t, 5, g.New().Timestamp().Unix())
}

func TestTheFirstSequencesMemoryIsUsedOnce(t *testing.T) {
	process.original.started()
	assert.NotZero(t, process.first.limit)
	assert.NotSame(t, &process.first, newProcessSequence(identity{}))
}
