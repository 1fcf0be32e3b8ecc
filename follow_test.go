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
	nudge        time.Duration // a part of the offset that does not change the second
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
	g.currentSequence().offset = h.offset
	g.currentSequence().lastOffset.Store(int64(h.offset()))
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

func TestASetClockGivesANewIdentity(t *testing.T) {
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
			{"the least step ahead", 1, 0, 100 * time.Millisecond, true},
			{"just under that", 1, 0, 100*time.Millisecond - 1, false},
			{"small steps in different seconds do not add up", 1, 0, 100*time.Millisecond - 1, false},
			{"the least step back", 1, 0, -100 * time.Millisecond, true},
			{"just under that, back", 1, 0, -100*time.Millisecond + 1, false},
			{"a step back while idle", 51, -50, 0, true},
			{"back by 50 seconds while idle, and later ahead by 30", hour, -50 + 30, 0, true},
			{"a step within a second waits for the next", 0, 0, 300 * time.Millisecond, false},
			{"the next second", 1, 0, 0, true},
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

func TestANewIdentityFollowsAHold(t *testing.T) {
	eachDefault(t, func(t *testing.T, h *fakeHost, next func() ID) {
		for _, aheadMeanwhile := range []int64{0, 30, 100} {
			before := next()
			h.wall -= 50
			held := next()
			assert.Equal(t, identityIn(before), identityIn(held))

			h.wall += aheadMeanwhile
			h.pass(51)
			id := next()
			assert.NotEqual(t, identityIn(held), identityIn(id), aheadMeanwhile)
			assert.True(t, held.Less(id), aheadMeanwhile)
		}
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

// The noted offset is made wrong here, since a test cannot set the system's clock.
func TestOnlyTheSystemsClockHasAnOffset(t *testing.T) {
	system, other := newLaneSequence(identity{}, sources{}), newLaneSequence(identity{}, sources{clock: clock.Now})
	assert.False(t, system.clockWasSet())
	system.lastOffset.Store(int64(time.Hour))
	other.lastOffset.Store(int64(time.Hour))
	assert.Eventually(t, system.clockWasSet, time.Minute, time.Millisecond)
	assert.False(t, other.clockWasSet())
}

func TestANewSecondAllocatesNothing(t *testing.T) {
	g := generatorOf(newLaneSequence(identity{}, sources{}))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		g.currentSequence().nextValue.Store(1)
		g.New()
	}))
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
			before := h.wall
			readings = 0
			for _, id := range newOrFill(g, 1+i%2) {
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

// closeAt does what a call does that sees a set clock, up to where it would make a successor.
func closeAt(t *testing.T, s *sequence, second uint32) {
	s.lastOffset.Store(math.MinInt64 / 2)
	require.Equal(t, closed, s.startSecond(second, 0, 1))
}

// The clock may be back by the time that a call makes the successor.
func TestWhereASuccessorStarts(t *testing.T) {
	for name, c := range map[string]struct {
		maxHold         time.Duration
		closedAt, clock int64
		want            int64
	}{
		"the clock has moved on":       {time.Minute, today + 1, today + 5, today + 5},
		"it is back, within the hold":  {time.Minute, today + 1, today - 59, today + 1},
		"it is back by more":           {time.Minute, today + 1, today - 60, today - 60},
		"it is back, with a huge hold": {math.MaxInt64, today + hour, 0, today + hour},
		"the last second of 2106":      {time.Minute, lastSecond, lastSecond, lastSecond},
		"after 2106":                   {time.Minute, lastSecond, lastSecond + year, lastSecond},
		"2106, with a huge hold":       {math.MaxInt64, lastSecond, today, lastSecond},
	} {
		for _, n := range []int{1, 3} {
			h := &fakeHost{wall: today}
			g := h.generator(t, WithMaxHold(c.maxHold))
			before := g.New()
			closeAt(t, g.currentSequence(), uint32(c.closedAt))

			h.wall = c.clock
			id := newOrFill(g, n)[0]
			assert.Equal(t, c.want, id.Timestamp().Unix(), name)
			assert.NotEqual(t, identityIn(before), identityIn(id), name)
			assert.True(t, id.Less(g.New()), name)
		}
	}
}

// newOrFill makes one ID with New, or more with Fill.
func newOrFill(g *Generator, n int) []ID {
	if n == 1 {
		return []ID{g.New()}
	}
	ids := make([]ID, n)
	g.Fill(ids)
	return ids
}

// A call that notes a second may lose the swap, and the sequence may then run on to its end.
func TestTheEndOfTimeIsNoClosedSequence(t *testing.T) {
	g := (&fakeHost{wall: lastSecond}).generator(t)
	s := g.currentSequence()
	s.raiseSuccessorSecond(today)
	s.nextValue.Store(s.limit)
	assert.Panics(t, func() { g.New() })
}

func TestCallsOnAClosedSequenceCannotWrapIt(t *testing.T) {
	g := (&fakeHost{wall: today}).generator(t)
	s := g.currentSequence()
	closeAt(t, s, today)
	for range 2 * headroom / maxRun {
		g.followClock(s, s.add(maxRun), maxRun, today)
		require.GreaterOrEqual(t, s.nextValue.Load(), closed)
	}
}

func TestAnOpenWindowGivesNothingFromAClosedSequence(t *testing.T) {
	r := newRig(t, forever)
	before := r.New()
	require.True(t, r.isOpen())
	s := r.currentSequence()
	s.raiseSuccessorSecond(6)
	s.nextValue.Store(closed)
	id := r.New()
	assert.EqualValues(t, 6, id.Timestamp().Unix())
	assert.NotEqual(t, identityIn(before), identityIn(id))
}

// Clones all see the jump, and a fleet that shares a clock ends its holds together.
func TestEachRenewalDrawsItsOwnIdentity(t *testing.T) {
	s := newLaneSequence(identity{}, sources{})
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { return s.successor().suffix }))
}

// A call may find the sequence far ahead only when it tries to start its own second.
func TestAWrongReadingByARacingCall(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	g.New()
	s := g.currentSequence()
	first := s.add(1)
	s.startSecond(today+year, 0, 1)
	h.pass(1)
	s, value := g.followClock(s, first, 1, h.wall)
	assert.EqualValues(t, h.wall, s.secondOf(value))
}

// The call that starts a second may have read the offset just before the clock was set.
func TestACallThatSeesASetClockTooLateLeavesItToTheNextSecond(t *testing.T) {
	h := &fakeHost{wall: today}
	g := h.generator(t)
	s := g.currentSequence()
	first := s.add(1)
	racing := g.New()
	h.nudge = leastStep
	got, value := g.followClock(s, first, 1, today)
	require.Same(t, s, got)
	assert.Equal(t, racing.Counter()+1, uint32(value&maxCounter))

	h.pass(1)
	assert.NotEqual(t, identityIn(racing), identityIn(g.New()))
}

// The call that loses the swap may have a reading that was wrong, or that is old by now.
func TestACallThatLosesTheSwapReadsTheClockAgain(t *testing.T) {
	for _, stale := range []int64{today + hour, today + 1} {
		h := &fakeHost{wall: today}
		g := h.generator(t)
		s := g.currentSequence()
		closeAt(t, s, today)
		winner := s.successor()
		g.replace(s, winner)
		h.pass(5)
		s, value := g.followClock(s, s.add(1), 1, stale)
		assert.Same(t, winner, s)
		assert.EqualValues(t, h.wall, s.secondOf(value))
	}
}

// A call may see a set clock, and be paused while others use its second and close a later one.
func TestALateCallDoesNotLowerTheSuccessorsSecond(t *testing.T) {
	g := (&fakeHost{wall: today}).generator(t)
	closeAt(t, g.currentSequence(), today+2)
	g.currentSequence().startSecond(today+1, 0, 1)
	assert.EqualValues(t, today+2, g.New().Timestamp().Unix())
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
