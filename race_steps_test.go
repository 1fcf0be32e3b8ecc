//go:build slow

package objectid

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
	"github.com/objectid/objectid/internal/stress/step"
)

// In race_test.go, each call has a reading that is fixed beforehand. Here the calls share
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
