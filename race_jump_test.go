//go:build slow

package objectid

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
	"github.com/objectid/objectid/internal/stress/step"
)

// In race_test.go, each call has a reading that is fixed beforehand. Here the calls share
// one clock, and setting it is a call of its own, which can fall between any two steps.
type raceWithAJump struct {
	word    uint64
	earlier time.Duration // how far the clock was set before the race, unseen so far
	jump    time.Duration
}

const raceStart = 100 * time.Second

func (r raceWithAJump) prepare(t *testing.T, renewals *int) ([]func(), func(step.Schedule)) {
	var jumped time.Duration
	second := func() int64 { return int64((raceStart + jumped) / time.Second) }
	s := newLaneSequence(racer, sources{
		clock:  func() clock.Reading { step.Pause(); return clock.Reading{Second: second()} },
		offset: func() time.Duration { step.Pause(); return r.earlier + jumped },
		start:  func() uint32 { step.Pause(); return 0 },
	})
	s.word.Store(r.word)
	s.lastOffset.Store(0)
	g := generatorOf(s)

	// The last call comes after all the others, and so must sort above them all.
	made := [][]ID{{{}}, {{}, {}}, {{}}}
	began, ended := make([]int64, len(made)), make([]int64, len(made))
	call := func(i int) {
		if began[i] = second(); len(made[i]) == 1 {
			made[i][0] = g.New()
		} else {
			g.Fill(made[i])
		}
		ended[i] = second()
	}
	calls := []func(){func() { call(0) }, func() { call(1) }, func() { jumped = r.jump }}

	return calls, func(schedule step.Schedule) {
		call(2)
		ok := compare(made[0][0], made[2][0]) < 0 && compare(made[1][1], made[2][0]) < 0 && made[1][0].Next() == made[1][1] &&
			!slices.Contains(made[1], made[0][0]) &&
			(!schedule.Before(0, 1) || compare(made[0][0], made[1][0]) < 0) &&
			(!schedule.Before(1, 0) || compare(made[1][1], made[0][0]) < 0)
		for i, ids := range made {
			at := ids[0].Timestamp().Unix()
			isClone := identityIn(ids[0]) == racer && at > int64(raceStart/time.Second)
			ok = ok && !isClone && (r.jump < 0 || began[i] <= at && at <= ended[i])
		}
		if !ok {
			require.Fail(t, "wrong IDs", "schedule %v gave %v", schedule, made)
		}
		if identityIn(made[2][0]) != racer {
			*renewals++
		}
	}
}

func TestInterleavedJumps(t *testing.T) {
	const thisSecond, lastSecond, longAgo = 100 << 32, 99 << 32, 5 << 32
	for name, r := range map[string]raceWithAJump{
		"a second, within a second":        {word: thisSecond, jump: time.Second},
		"a second, as another starts":      {word: lastSecond, jump: time.Second},
		"30 seconds":                       {word: lastSecond, jump: 30 * time.Second},
		"an hour, after a silence":         {word: longAgo, jump: time.Hour},
		"a second, after a smaller step":   {word: lastSecond, earlier: 900 * time.Millisecond, jump: time.Second},
		"a second, after over a minute":    {word: longAgo, earlier: 61 * time.Second, jump: time.Second},
		"a second, after an unseen second": {word: lastSecond, earlier: time.Second, jump: time.Second},
		"a step back is no jump":           {word: lastSecond, jump: -50 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			renewals := 0
			count := step.Explore(*interruptions+1, func() ([]func(), func(step.Schedule)) { return r.prepare(t, &renewals) })
			t.Log(count, "schedules")
			if r.jump > 0 {
				assert.Equal(t, count, renewals)
			} else {
				assert.Zero(t, renewals)
			}
		})
	}
}
