//go:build slow

package objectid

import (
	"bytes"
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
	"github.com/objectid/objectid/internal/stress/step"
)

// The tests below run racing calls in every order. Here a call pauses when it reads
// the clock, its offset or the counter's start. TestEveryAtomicStep, in internal/stress,
// runs them again with a pause at every atomic operation too.

var (
	interruptions = flag.Int("interruptions", 6, "how often a schedule may interrupt a call")
	stepped       = flag.Bool("stepped", false, "whether this is TestEveryAtomicStep's copy, in which step.Ticks gives the ticks")

	ticksRead int
)

// racer is the identity that a race starts with.
var racer = identity{0x100000, 1}

type call struct {
	clock int64 // its first reading; any later one is the race's latest
	n     int
}

type race struct {
	assigned bool
	zero     bool          // whether the generator is a zero one, and so uses the process's sequence
	jump     time.Duration // how far the clock's offset has moved
	maxHold  int64         // if not the default
	window   uint64        // its width, if one is open at the start
	value    uint64        // the sequence's next
	start    uint32
	calls    []call

	interruptions int // a lower limit than the flag's, for calls with many steps
}

// explore checks that IDs are unique and in order under every schedule, and passes
// them all, sorted, to check.
func (r race) explore(t *testing.T, check func(all []ID, latest int64) bool) {
	borrowProcessSequence(t)
	latest := slices.MaxFunc(r.calls, func(a, b call) int { return int(a.clock - b.clock) }).clock
	count := step.Explore(min(*interruptions, cmp.Or(r.interruptions, *interruptions)), func() ([]func(), func(step.Schedule)) {
		g := r.generator(latest)
		made, calls := make([][]ID, len(r.calls)), make([]func(), len(r.calls))
		for i, c := range r.calls {
			calls[i] = func() { made[i] = newOrFill(g, c.n) }
		}
		return calls, func(schedule step.Schedule) {
			all := slices.SortedFunc(slices.Values(slices.Concat(made...)), compare)
			if !r.inOrder(made, schedule) || len(slices.Compact(slices.Clone(all))) != len(all) || !check(all, latest) {
				require.Fail(t, "wrong IDs", "schedule %v gave %v", schedule, made)
			}
		}
	})
	t.Log(count, "schedules")
	assert.GreaterOrEqual(t, count, 90, "three calls of two steps have 90 orders")
}

func compare(a, b ID) int { return bytes.Compare(a[:], b[:]) }

func (r race) generator(latest int64) *Generator {
	hasRead := make([]bool, len(r.calls))

	// Ticks follow the clock. A call's first tick is from the time of its first reading.
	step.Ticks = func() uint64 {
		ticksRead++
		if i := step.Running(); !hasRead[i] {
			return uint64(r.calls[i].clock) * 1e9
		}
		return uint64(latest) * 1e9
	}
	s := sequenceFor(racer, r.assigned, sources{
		clock: func() clock.Reading {
			i, now := step.Running(), latest
			if !hasRead[i] {
				hasRead[i], now = true, r.calls[i].clock
				step.Pause()
			}
			return clock.Reading{Second: now}
		},
		start: func() uint32 { step.Pause(); return r.start },
		offset: func() time.Duration {
			step.Pause()
			return r.jump
		},
	})
	s.nextValue.Store(r.value)
	s.lastOffset.Store(0)
	s.maxHold = cmp.Or(r.maxHold, s.maxHold)

	if s.window.Width = r.window; r.window != 0 {
		s.window.Open(s.secondOf(r.value)*1e9, clock.Reading{})
	}
	if r.zero {
		process.original.own.Store(s)
		return new(Generator)
	}
	return generatorOf(s)
}

func (r race) inOrder(made [][]ID, schedule step.Schedule) bool {
	for i, ids := range made {
		if !slices.IsSortedFunc(ids, compare) || ids[0].Timestamp().Unix() < r.calls[i].clock {
			return false
		}
		for j, earlier := range made {
			if schedule.Before(j, i) && compare(earlier[len(earlier)-1], ids[0]) >= 0 {
				return false
			}
		}
	}
	return true
}

func endsOnTheClock(all []ID, latest int64) bool { return all[len(all)-1].Timestamp().Unix() == latest }

func TestInterleavedNewSeconds(t *testing.T) {
	for name, r := range map[string]race{
		"a stale reading":               {value: 0x05_00_000010, calls: []call{{5, 1}, {6, 2}, {4, 1}}},
		"racing to start a second":      {value: 0x05_00_000010, calls: []call{{6, 1}, {6, 2}, {6, 1}}},
		"racing to start two seconds":   {value: 0x05_00_000010, calls: []call{{6, 2}, {7, 1}, {6, 1}}},
		"a lane meets a new second":     {value: 0x05_00_ffffff, start: 0xffffff, calls: []call{{5, 2}, {6, 2}, {6, 1}}},
		"the last lane meets it":        {value: 0x05_ff_fffffe, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"an assigned carry meets it":    {value: 0x05_fffffe, assigned: true, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"the carry is below its start":  {value: 0x05_fffffe, assigned: true, start: 2, calls: []call{{5, 4}, {6, 1}, {6, 2}}},
		"a dropped add makes the carry": {value: 0x05_ffffff, assigned: true, calls: []call{{6, 2}, {5, 1}, {6, 1}}},
	} {
		t.Run(name, func(t *testing.T) { r.explore(t, endsOnTheClock) })
	}
}

// The sequence starts just short of a value that opens the window, and so does the next second.
func TestInterleavedWindows(t *testing.T) {
	if !*stepped {
		t.Skip("needs the ticks of TestEveryAtomicStep")
	}
	for _, calls := range [][]call{{{5, 1}, {5, 1}, {6, 1}}, {{5, 1}, {6, 1}, {6, 1}}, {{6, 1}, {6, 1}, {7, 1}}, {{5, 1}, {6, 2}, {6, 1}}} {
		race{window: 100, value: 0x05_00_00003f, start: 0x3f, calls: calls}.explore(t, endsOnTheClock)
	}
	assert.Positive(t, ticksRead, "the copy must use step.Ticks")
}

// hasOneNewIdentity reports whether the IDs of the latest second share an identity that
// the race did not start with, and the earlier ones have only that or the old one.
func hasOneNewIdentity(all []ID, latest int64) bool {
	renewed := identityIn(all[len(all)-1])
	return renewed != racer && endsOnTheClock(all, latest) && !slices.ContainsFunc(all, func(id ID) bool {
		return identityIn(id) != renewed && (identityIn(id) != racer || id.Timestamp().Unix() == latest)
	})
}

func keepsItsIdentity(all []ID, _ int64) bool {
	return !slices.ContainsFunc(all, func(id ID) bool { return identityIn(id) != racer })
}

// However many calls see a jump of the clock, they must agree on one new identity.
func TestInterleavedSwaps(t *testing.T) {
	for name, r := range map[string]race{
		"a step back":              {value: 0x100_00_000010, calls: []call{{5, 1}, {5, 2}, {5, 1}}},
		"a step back, zero":        {value: 0x100_00_000010, zero: true, calls: []call{{5, 1}, {5, 2}, {5, 1}}},
		"a jump ahead":             {value: 0x05_00_000010, jump: time.Hour, calls: []call{{3605, 1}, {3605, 2}, {3605, 1}}},
		"a jump ahead, zero":       {value: 0x05_00_000010, jump: time.Hour, zero: true, calls: []call{{3605, 1}, {3605, 2}, {3605, 1}}},
		"a reading from before it": {value: 0x05_00_000010, jump: time.Hour, calls: []call{{6, 1}, {3606, 2}, {3606, 1}}},
		"the least step back":      {value: 0x05_00_000010, jump: -leastStep, calls: []call{{6, 1}, {6, 2}, {6, 1}}},
		"the least jump ahead":     {value: 0x05_00_000010, jump: leastStep, calls: []call{{6, 1}, {7, 2}, {7, 1}}},
	} {
		r.interruptions = 3
		t.Run(name, func(t *testing.T) { r.explore(t, hasOneNewIdentity) })
	}
}

func TestInterleavedCallsThatNeedNoSwap(t *testing.T) {
	for name, r := range map[string]race{
		"a hold":                          {value: 0x20_00_000010, calls: []call{{5, 1}, {5, 3}, {5, 2}}},
		"a stale reading is no hold":      {value: 0x05_00_000010, maxHold: 1, calls: []call{{5, 1}, {9, 2}, {9, 1}}},
		"a long silence is no jump ahead": {value: 0x05_00_000010, calls: []call{{5, 1}, {3605, 2}, {3605, 1}}},
	} {
		t.Run(name, func(t *testing.T) { r.explore(t, keepsItsIdentity) })
	}
}

// In the tests above, each call has a reading that is fixed beforehand. Below, the calls share
// one clock, and two changes of that clock fall among them. A call can only notice a change
// when it reads the clock or its offset. So it is enough to try each change before each reading.

// A clockChange is a step of the wall clock, or time that passes.
type clockChange struct{ step, passed time.Duration }

// raceStart is so near the end of its second that a step can cross it unseen.
const raceStart = 100*time.Second + 960*time.Millisecond

var clockChanges = []clockChange{
	{passed: time.Second},
	{step: 60 * time.Millisecond}, // unseen alone, but two add up
	{step: leastStep},
	{step: 30 * time.Second},
	{step: time.Hour},
	{step: -60 * time.Millisecond},
	{step: -leastStep}, // within the second
	{step: -time.Second},
	{step: -30 * time.Second}, // two make the longest hold
}

type steppedRace struct {
	value   uint64 // the sequence's next
	changes [2]clockChange
	before  [2]int // which reading each change precedes, counted from 0
}

// A racingClock applies a race's changes as the calls read it.
type racingClock struct {
	race              steppedRace
	readings, applied int
	wall, offset      time.Duration
	shown             []int64 // each second that it has been on
}

func (c *racingClock) second() int64 { return int64(c.wall / time.Second) }

func (c *racingClock) read() {
	step.Pause()
	c.applyUpTo(c.readings)
	c.readings++
}

func (c *racingClock) applyUpTo(reading int) {
	for ; c.applied < len(c.race.changes) && c.race.before[c.applied] <= reading; c.applied++ {
		change := c.race.changes[c.applied]
		c.wall, c.offset = c.wall+change.step+change.passed, c.offset+change.step
		c.shown = append(c.shown, c.second())
	}
}

// prepare returns two racing calls and their check, which raises mostReadings to what they took.
func (r steppedRace) prepare(t *testing.T, mostReadings *int) ([]func(), func(step.Schedule)) {
	c := &racingClock{race: r, wall: raceStart, shown: []int64{int64(raceStart / time.Second)}}
	s := newLaneSequence(racer, sources{start: func() uint32 { return 0 }, clock: clock.Now})
	// Only now, so that making the sequence takes no reading.
	s.clock = func() clock.Reading { c.read(); return clock.Reading{Second: c.second()} }
	s.offset = func() time.Duration { c.read(); return c.offset }
	s.nextValue.Store(r.value)
	g := generatorOf(s)

	var made [4][]ID
	onTime := true
	call := func(i, n int) {
		began := c.applied
		made[i] = newOrFill(g, n)
		second := made[i][0].Timestamp().Unix()
		onTime = onTime && slices.Min(c.shown[began:]) <= second && second <= slices.Max(c.shown)
	}
	below := func(i, j int) bool { return compare(made[i][len(made[i])-1], made[j][0]) < 0 }

	return []func(){func() { call(0, 1) }, func() { call(1, 2) }}, func(schedule step.Schedule) {
		*mostReadings = max(*mostReadings, c.readings)

		// One call follows the race at once, and another in a second that is new for certain.
		c.applyUpTo(math.MaxInt)
		call(2, 1)
		c.wall = time.Duration(slices.Max(c.shown)+1) * time.Second
		c.shown = append(c.shown, c.second())
		call(3, 1)

		distinct := below(0, 1) || below(1, 0)
		racersInOrder := (below(0, 1) || !schedule.Before(0, 1)) && (below(1, 0) || !schedule.Before(1, 0))
		laterInOrder := below(0, 2) && below(1, 2) && below(2, 3)
		if !distinct || !racersInOrder || !laterInOrder || !onTime || !r.mayEndWith(identityIn(made[3][0])) {
			require.Fail(t, "wrong IDs", "%+v with schedule %v gave %v", r, schedule, made)
		}
	}
}

// mayEndWith reports whether the identity is right after both changes. It may be either if a
// call can read the offset between them, and see a step where the sum has none, or the reverse.
func (r steppedRace) mayEndWith(who identity) bool {
	first, second := r.changes[0].step, r.changes[1].step
	anySeen := max(first.Abs(), second.Abs()) >= leastStep
	sumSeen := (first + second).Abs() >= leastStep
	return anySeen != sumSeen || anySeen == (who != racer)
}

// explore tries both changes before every reading, and after the last.
func (r steppedRace) explore(t *testing.T) (count int) {
	mostReadings := 0
	for r.before[0] = 0; r.before[0] <= mostReadings; r.before[0]++ {
		for r.before[1] = r.before[0]; r.before[1] <= mostReadings; r.before[1]++ {
			count += step.Explore(*interruptions-1, func() ([]func(), func(step.Schedule)) { return r.prepare(t, &mostReadings) })
		}
	}
	return count
}

func TestInterleavedStepsOfTheClock(t *testing.T) {
	for name, value := range map[string]uint64{"within a second": 100 << 32, "as a second starts": 99 << 32} {
		t.Run(name, func(t *testing.T) {
			count := 0
			for _, first := range clockChanges {
				for _, second := range clockChanges {
					count += steppedRace{value: value, changes: [2]clockChange{first, second}}.explore(t)
				}
			}
			t.Log(count, "schedules")
		})
	}
}
