package objectid

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

const (
	today = 1_700_000_000
	hour  = 60 * 60
	day   = 24 * hour
	year  = 365 * day
)

// A fakeHost has a wall clock and a monotonic clock that a test moves, in seconds.
type fakeHost struct {
	wall, uptime int64
	nudge        time.Duration // a part of the offset that is under a second
	offsetReads  int
}

func (h *fakeHost) pass(seconds int64) { h.wall, h.uptime = h.wall+seconds, h.uptime+seconds }

func (h *fakeHost) offset() time.Duration {
	h.offsetReads++
	return time.Duration(h.wall-h.uptime)*time.Second + h.nudge
}

func (h *fakeHost) sources() sources { return sources{clock: clockAt(&h.wall), offset: h.offset} }

// generator returns one that has the options, and runs on h.
func (h *fakeHost) generator(t *testing.T, options ...Option) *Generator {
	g, err := NewGenerator(append(options, WithClock(func() time.Time { return time.Unix(h.wall, 0) }))...)
	require.NoError(t, err)
	g.started().offset = h.offset
	g.started().lastOffset.Store(int64(h.offset()))
	return g
}

// runProcess puts the process itself on h, until the test ends.
func (h *fakeHost) runProcess(t *testing.T) {
	borrowProcessSequence(t)
	process.original.own.Store(newLaneSequence(identity{0xe0395a, 0x172f}, h.sources()))
}

func identityIn(id ID) identity { return identityOf(id.Machine(), id.PID()) }

// eachDefault runs test on each way to make an ID that has the default limit on a hold.
func eachDefault(t *testing.T, test func(t *testing.T, h *fakeHost, next func() ID)) {
	for name, start := range map[string]func(*testing.T, *fakeHost) func() ID{
		"New":   func(*testing.T, *fakeHost) func() ID { return New },
		"NewOf": func(*testing.T, *fakeHost) func() ID { return func() ID { return NewOf[int]().ID() } },
		"Fill": func(*testing.T, *fakeHost) func() ID {
			return func() (id ID) { ids := []ID{{}, {}}; Fill(ids); return ids[0] }
		},
		"a zero Generator":  func(*testing.T, *fakeHost) func() ID { return new(Generator).New },
		"a random identity": func(t *testing.T, h *fakeHost) func() ID { return h.generator(t, WithRandomIdentity()).New },
	} {
		t.Run(name, func(t *testing.T) {
			h := &fakeHost{wall: today}
			h.runProcess(t)
			test(t, h, start(t, h))
		})
	}
}

func TestOneWrongReadingDatesNoLaterID(t *testing.T) {
	eachDefault(t, func(t *testing.T, h *fakeHost, next func() ID) {
		for _, wrong := range []int64{today + day, today + 70*year, lastSecond + year} {
			before := next()
			h.wall = wrong
			next()
			h.wall = today
			after := next()
			assert.EqualValues(t, today, after.Timestamp().Unix(), wrong)
			assert.NotEqual(t, identityIn(before), identityIn(after), "the old identity has used this second")
			assert.Equal(t, identityIn(after), identityIn(next()))
		}
	})
}

func TestAHoldLastsAMinuteAtMost(t *testing.T) {
	eachDefault(t, func(t *testing.T, h *fakeHost, next func() ID) {
		for range 2 { // a new identity has the same limit
			before := next()
			h.wall -= 60
			held := next()
			assert.Equal(t, before.Timestamp(), held.Timestamp())
			assert.Equal(t, identityIn(before), identityIn(held))
			assert.True(t, before.Less(held))

			h.wall--
			after := next()
			assert.Equal(t, h.wall, after.Timestamp().Unix())
			assert.NotEqual(t, identityIn(before), identityIn(after))
		}
	})
}

func TestAJumpOfASecondGivesANewIdentity(t *testing.T) {
	eachDefault(t, func(t *testing.T, h *fakeHost, next func() ID) {
		last := next()
		for _, c := range []struct {
			name         string
			passed, jump int64
			nudge        time.Duration
			renewed      bool
		}{
			{"a day's silence", day, 0, 0, false},
			{"a restore after an hour", 0, hour, 0, true},
			{"a silence after that", day, 0, 0, false},
			{"a restore after 30 seconds", 0, 30, 0, true},
			{"the least jump", 0, 1, 0, true},
			{"just under that", 0, 1, -1, false},
			{"small steps in different seconds do not add up", 0, 1, -1, false},
			{"a step back", 51, -50, 0, false},
			{"a jump that is larger than that step", 0, 100, 0, true},
			{"another step back", 51, -50, 0, false},
			{"a jump that is smaller than that step", 0, 30, 0, true},
		} {
			h.pass(c.passed)
			h.wall, h.nudge = h.wall+c.jump, h.nudge+c.nudge
			id := next()
			assert.Equal(t, c.renewed, identityIn(id) != identityIn(last), c.name)
			assert.Equal(t, h.wall, id.Timestamp().Unix(), c.name)
			assert.True(t, last.Less(id), c.name)
			last = id
		}
	})
}

func TestAJumpAheadDuringAHold(t *testing.T) {
	eachDefault(t, func(t *testing.T, h *fakeHost, next func() ID) {
		next()
		h.wall -= 50
		held := next()
		h.wall += 100
		id := next()
		assert.NotEqual(t, identityIn(held), identityIn(id))
		assert.True(t, held.Less(id))
	})
}

func TestTheOffsetIsReadOnceASecond(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	h.offsetReads = 0
	for range 3 {
		g.New()
		g.Fill(make([]ID, 2))
		g.New()
		h.pass(1)
	}
	assert.Equal(t, 3, h.offsetReads)
}

func TestOnlyTheSystemsClockHasAnOffset(t *testing.T) {
	assert.EqualValues(t, clock.Offset(), newLaneSequence(identity{}, sources{}).lastOffset.Load())
	assert.Zero(t, newLaneSequence(identity{}, sources{clock: clock.Now}).lastOffset.Load())
}

func TestLookingForAJumpAllocatesNothing(t *testing.T) {
	s := newLaneSequence(identity{}, sources{})
	assert.Zero(t, testing.AllocsPerRun(10, func() { s.jumpedAhead() }))
}

func TestAClockThatMovesAtEveryReading(t *testing.T) {
	for name, step := range map[string]int64{"back": -hour, "ahead": hour} {
		h, readings := &fakeHost{wall: today}, 0
		from := sources{offset: h.offset, clock: func() clock.Reading {
			readings++
			require.Less(t, readings, 4, name)
			h.wall += step
			return clock.Reading{Second: h.wall}
		}}
		g := generatorOf(newLaneSequence(identity{}, from))
		for i := range 10 {
			ids, before := make([]ID, 3), h.wall
			if readings = 0; i%2 == 0 {
				g.Fill(ids)
			} else {
				ids = []ID{g.New()}
			}
			for _, id := range ids {
				assert.GreaterOrEqual(t, id.Timestamp().Unix(), min(before+step, h.wall), name)
				assert.LessOrEqual(t, id.Timestamp().Unix(), max(before+step, h.wall), name)
			}
		}
	}
}

func TestZeroGeneratorsChangeTheirIdentityTogether(t *testing.T) {
	h := &fakeHost{wall: today}
	h.runProcess(t)
	var zero Generator
	for _, step := range []int64{0, -hour, day} {
		h.wall += step
		first, second := zero.New(), New()
		assert.Equal(t, first.Next(), second, step)
	}
}

func TestGeneratorsThatAskForOrderKeepIt(t *testing.T) {
	for name, c := range map[string]struct {
		option        Option
		keepsIdentity bool
	}{
		"WithIdentity":       {WithIdentity([3]byte{1}, 2), true},
		"WithAfter":          {WithAfter(MinAt(time.Unix(today-day, 0))), true},
		"WithAfter no ID":    {WithAfter(ID{}), true},
		"a huge WithMaxHold": {WithMaxHold(math.MaxInt64), false},
	} {
		h := &fakeHost{wall: today}
		g := h.generator(t, c.option)
		last := g.New()
		for _, step := range []int64{-hour, 70 * year, -70 * year, 100 * year, -200 * year} {
			h.wall += step
			id := g.New()
			assert.True(t, last.Less(id), "%s after %d", name, step)
			assert.Equal(t, c.keepsIdentity || step < 0, identityIn(id) == identityIn(last), "%s after %d", name, step)
			last = id
		}
	}
}

// The clock may be back by the time that the new sequence makes its first ID.
func TestANewIdentityStartsOnTheSecondOfTheJump(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t, WithMaxHold(math.MaxInt64))
	g.New()
	g.replace(g.started(), g.started().renewed(today+hour))
	assert.EqualValues(t, today+hour, g.New().Timestamp().Unix())
}

// Clones all see the jump, and a fleet that shares a clock ends its holds together.
func TestEachRenewalDrawsItsOwnIdentity(t *testing.T) {
	s := newLaneSequence(identity{}, sources{})
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { return s.renewed(today).suffix }))
}

// A call may find the word far ahead only when it tries to start its own second.
func TestAWrongReadingByARacingCall(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	g.New()
	s := g.started()
	first := s.add(1)
	s.startSecond(today+year, 0, 1)
	h.pass(1)
	s, value := g.settle(s, first, 1, h.wall)
	assert.EqualValues(t, h.wall, s.secondOf(value))
}

// A racing call may have used the second from before the jump under the old identity.
func TestANewIdentityStartsAfterTheJump(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	s := g.started()
	first := s.add(1)
	g.New()
	h.wall++
	s, value := g.settle(s, first, 1, today)
	assert.EqualValues(t, today+1, s.secondOf(value))
}

// The call that changes the identity may be paused before it shares the new sequence.
func TestACallThatLosesTheSwapStillTellsTheTime(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	g.New()
	s := g.started()
	h.wall += hour
	winner := s.renewed(today + hour)
	h.pass(5)
	first := s.add(1)
	g.replace(s, winner)
	s, value := g.settle(s, first, 1, h.wall)
	assert.Same(t, winner, s)
	assert.EqualValues(t, h.wall, s.secondOf(value))
}

// The counters start alike here, so only their identities keep the two processes apart.
func TestAPIDThatIsReusedAfterAStepBack(t *testing.T) {
	h, seen := &fakeHost{wall: today, uptime: day}, map[ID]bool{}
	start := func() *Generator {
		facts, from := someHost, h.sources()
		facts.ClockOffset, from.start = h.offset(), func() uint32 { return 0 }
		return generatorOf(newLaneSequence(withPID(machineOf(facts), 4001), from))
	}
	run := func(g *Generator, seconds int) {
		for range seconds {
			id := g.New()
			require.False(t, seen[id], "%v again", id)
			seen[id] = true
			h.pass(1)
		}
	}
	first := start()
	run(first, 10)
	h.wall -= hour
	run(first, 30)
	run(start(), hour)
}
