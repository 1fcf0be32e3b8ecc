package objectid

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

func TestTheWorkedExampleOfALongHold(t *testing.T) {
	now := int64(400)
	g := generatorOf(newLaneSequence(identity{}, sources{clock: clockAt(&now)}))
	g.started().word.Store(1000<<32 | 1<<counterBits) // the counter has just filled
	for _, want := range [][2]uint64{{1001, 0}, {1001, 1}, {1002, 0}, {1002, 1}} {
		s, value := g.reserve(maxRun)
		assert.Equal(t, want, [2]uint64{s.secondOf(value), value & s.laneMask >> counterBits}, now)
		now++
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

// A call that is paused in mayMoveTo must not undo the moves that others made meanwhile.
func TestAPausedMoveUndoesNoLaterOne(t *testing.T) {
	now, meanwhile := int64(100), func() {}
	s := newLaneSequence(identity{}, sources{clock: func() clock.Reading {
		reading := clock.Reading{Second: now}
		meanwhile()
		return reading
	}})
	meanwhile = func() {
		meanwhile = func() {}
		require.True(t, s.mayMoveTo(0x101))
		now += 2
		require.True(t, s.mayMoveTo(0x102))
	}
	require.True(t, s.mayMoveTo(0x101))
	assert.False(t, s.mayMoveTo(0x103), "the word has only just moved")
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
