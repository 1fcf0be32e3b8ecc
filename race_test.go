//go:build slow

package objectid

import (
	"bytes"
	"cmp"
	"flag"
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
