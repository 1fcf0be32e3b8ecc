package objectid

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A call to the counter has up to three steps: read the clock; add; swap, or add
// again. The clock and the counter's start are read between them, so those two
// functions can pause a call while others run. This file tries every order of those
// steps. Finer orders, between two atomic operations, are left to the tests that
// race real goroutines.

type call struct {
	clock int64
	n     int
}

type race struct {
	assigned bool
	word     uint64
	start    uint32
	calls    []call
}

type outcome struct {
	ids          []ID
	began, ended int // places in the schedule; ended is 0 until the call returns
}

// play runs one step of the call that each entry of schedule names. It reports
// the calls that are left unfinished.
func (r race) play(schedule []int) (outcomes []outcome, unfinished []int) {
	var running int
	pauses := make([]func(struct{}) bool, len(r.calls))
	c := sequenceFor(identity{0x100000, 1}, r.assigned, systemSources())
	c.word.Store(r.word)
	c.now = func() int64 {
		now := r.calls[running].clock
		pauses[running](struct{}{})
		return now
	}
	c.start = func() uint32 {
		pauses[running](struct{}{})
		return r.start
	}

	outcomes = make([]outcome, len(r.calls))
	steps := make([]func() (struct{}, bool), len(r.calls))
	for place, i := range schedule {
		if steps[i] == nil {
			outcomes[i] = outcome{ids: make([]ID, r.calls[i].n), began: place}
			step, stop := iter.Pull(func(pause func(struct{}) bool) {
				pauses[i] = pause
				if ids := outcomes[i].ids; len(ids) == 1 {
					ids[0] = generatorOf(c).New()
				} else {
					generatorOf(c).Fill(ids)
				}
			})
			defer func() { running = i; stop() }()
			steps[i] = step
		}
		running = i
		if _, paused := steps[i](); !paused {
			outcomes[i].ended = place
		}
	}
	for i, o := range outcomes {
		if o.ended == 0 {
			unfinished = append(unfinished, i)
		}
	}
	return outcomes, unfinished
}

// explore checks every complete schedule that begins with schedule, and counts them.
func (r race) explore(t *testing.T, schedule []int) (count int) {
	outcomes, unfinished := r.play(schedule)
	for _, i := range unfinished {
		count += r.explore(t, append(slices.Clone(schedule), i))
	}
	if count > 0 {
		return count
	}

	var all []ID
	where := fmt.Sprint("schedule ", schedule, " gave ", outcomes)
	for i, o := range outcomes {
		all = append(all, o.ids...)
		require.True(t, slices.IsSortedFunc(o.ids, ID.Compare), where)
		require.GreaterOrEqual(t, o.ids[0].Timestamp().Unix(), r.calls[i].clock, where)
		for _, earlier := range outcomes {
			if earlier.ended < o.began {
				require.True(t, earlier.ids[len(earlier.ids)-1].Less(o.ids[0]), where)
			}
		}
	}
	Sort(all)
	require.Len(t, slices.Compact(slices.Clone(all)), len(all), where)
	latest := slices.MaxFunc(r.calls, func(a, b call) int { return int(a.clock - b.clock) }).clock
	require.Equal(t, latest, all[len(all)-1].Timestamp().Unix(), where)
	return 1
}

func TestEveryInterleaving(t *testing.T) {
	for name, r := range map[string]race{
		"a stale reading":               {word: 0x05_00_000010, calls: []call{{5, 1}, {6, 2}, {4, 1}}},
		"racing to open a second":       {word: 0x05_00_000010, calls: []call{{6, 1}, {6, 2}, {6, 1}}},
		"racing to open two seconds":    {word: 0x05_00_000010, calls: []call{{6, 2}, {7, 1}, {6, 1}}},
		"a lane meets a new second":     {word: 0x05_00_ffffff, start: 0xffffff, calls: []call{{5, 2}, {6, 2}, {6, 1}}},
		"the last lane meets it":        {word: 0x05_ff_fffffe, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"an assigned carry meets it":    {word: 0x05_fffffe, assigned: true, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"the carry is below its start":  {word: 0x05_fffffe, assigned: true, start: 2, calls: []call{{5, 4}, {6, 1}, {6, 2}}},
		"a dropped add makes the carry": {word: 0x05_ffffff, assigned: true, calls: []call{{6, 2}, {5, 1}, {6, 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.GreaterOrEqual(t, r.explore(t, nil), 90, "three calls of two steps have 90 orders")
		})
	}
}
