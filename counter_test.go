package objectid

import (
	"bytes"
	"flag"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
	"github.com/objectid/objectid/internal/stress/step"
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
	s := sequenceFor(who, assigned, sources{now: clockAt(&unix), start: func() uint32 { return 0 }})
	s.word.Store(word)
	return generatorOf(s)
}

// borrowProcessSequence gives the process a sequence that the test may spoil.
func borrowProcessSequence(t *testing.T) {
	s := processGenerator.sequence()
	Reseed()
	t.Cleanup(func() { processGenerator.own.Store(s) })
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
			c := g.sequence()
			c.word.Store(c.limit - 1)
			require.Equal(t, last, g.New().Hex())
			for range 3 {
				dst := make([]ID, 2)
				assert.Panics(t, func() { g.New() })
				assert.Panics(t, func() { g.Fill(dst) })
				assert.Panics(t, func() { c.checkLimit(c.add(headroom+1), headroom+1) })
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
	assert.Equal(t, "000001021000000001000001", ids[maxRun+1].Hex())
}

func TestTheRestOfAHugeFill(t *testing.T) {
	if testing.Short() {
		t.Skip("needs 200 MB")
	}
	ids := make([]ID, maxRun+2)
	generatorAt(0x100, identity{0x100000, 1}, false, 0x100_00_000000).Fill(ids)
	assert.Equal(t, "000001001000400001000001", ids[maxRun+1].Hex(), "the present second has lanes")

	ticking, second := generatorAt(0, identity{}, false, 0), int64(0)
	ticking.sequence().now = func() clock.Reading { second += 5; return clock.Reading{Second: second} }
	ticking.Fill(ids)
	assert.EqualValues(t, 10, ids[maxRun].Timestamp().Unix(), "each part reads the clock")

	nearTheEnd := generatorAt(5, identity{}, true, lastSecond<<counterBits)
	assert.Panics(t, func() { nearTheEnd.Fill(ids) })
}

// A fleet that shares a clock ends its holds together.
func TestEachRenewalDrawsItsOwnIdentity(t *testing.T) {
	s := newLaneSequence(identity{}, systemSources())
	assert.NotEqual(t, s.renewed().suffix, s.renewed().suffix)
}

func TestAStaleReadingIsNoLongHold(t *testing.T) {
	s := generatorAt(0x100, identity{}, false, 0x100_01_000000).sequence()
	assert.Equal(t, uint64(0x100_01_000000), s.followClock(s.add(1), 1, 0x100-61))
}

// The second machine is the first one's twelfth lane.
func TestTwoHostsHeldForAWeek(t *testing.T) {
	const held, week = 1_700_000_000, 7 * 24 * 60 * 60
	owners := map[[9]byte]uint32{} // of each second and identity
	for _, machine := range []uint32{0x8529df, 0x852cdf} {
		now := int64(held)
		g := generatorOf(newLaneSequence(identity{machine, 5000}, sources{now: clockAt(&now), start: randomStart}))
		g.New()
		for now -= week; now < held; now++ {
			s, first := g.reserve(1000, 0)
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
		zero.sequence().followClock(0, 1, clampSecond(wrong))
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
	reseeded := processGenerator.own.Load()
	assert.Same(t, reseeded, startProcessSequence())
}

func TestTheEndOfTimeNamesItsCures(t *testing.T) {
	borrowProcessSequence(t)
	s := processGenerator.own.Load()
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
	g.sequence().maxHold = 1
	assert.EqualValues(t, 5, g.New().Timestamp().Unix())
}

// newAtTick is Generator.New with a given tick in the place of the processor's.
func newAtTick(g *Generator, tick uint64) (id ID) {
	s := g.current()
	value, ok := s.takeInWindow(tick)
	if !ok {
		s, value = g.reserve(1, tick)
	}
	id.set(s.idAt(value))
	return id
}

const testWidth = 1000

// A rig is a generator with a clock and ticks that the test sets.
type rig struct {
	*Generator
	clock     clock.Reading
	reads     int
	afterRead func() // runs once, as if the caller were paused there
}

// newRig returns a rig on second 5, with a window open at tick.
func newRig(tick uint64) *rig {
	r := &rig{clock: clock.Reading{Second: 5}}
	s := newLaneSequence(identity{}, sources{now: r.now, start: func() uint32 { return 0 }, windowWidth: testWidth})
	s.word.Store(0x05_00_000000)
	r.Generator = generatorOf(s)
	newAtTick(r.Generator, tick)
	return r
}

func (r *rig) now() clock.Reading {
	reading, pause := r.clock, r.afterRead
	if r.reads, r.afterRead = r.reads+1, nil; pause != nil {
		pause()
	}
	return reading
}

// A visit is what one call did.
type visit struct {
	second    int64
	readClock bool
}

func (r *rig) at(tick uint64) visit {
	before := r.reads
	return visit{newAtTick(r.Generator, tick).Timestamp().Unix(), r.reads > before}
}

func TestTheEndsOfTheWindow(t *testing.T) {
	for _, start := range []uint64{0, 1 << 40, math.MaxUint64 - 10} { // the last one wraps
		for later, want := range map[int64]visit{
			0:             {5, false},
			testWidth - 1: {5, false},
			testWidth:     {9, true},
			1 << 50:       {9, true}, // a long pause
			-1:            {9, true}, // a counter that went back
			-1 << 30:      {9, true},
		} {
			r := newRig(start)
			r.clock.Second = 9
			assert.Equal(t, want, r.at(start+uint64(later)), "%d after %d", later, start)
		}
	}
}

func TestCallsInTheWindowDoNotExtendIt(t *testing.T) {
	r := newRig(0)
	assert.Equal(t, []visit{{5, false}, {5, true}, {5, false}}, []visit{r.at(testWidth - 1), r.at(testWidth), r.at(testWidth + 1)})
}

func TestNoWindowOpensInTheLast10ms(t *testing.T) {
	for microsecond, want := range map[int64]visit{990_000: {5, false}, 990_001: {6, true}, 999_999: {6, true}} {
		r := newRig(0)
		r.clock.Microsecond = microsecond
		r.at(5000)
		r.clock = clock.Reading{Second: 6}
		assert.Equal(t, want, r.at(5001), microsecond)
	}
}

func TestNoWindowOpensOnAHeldSecond(t *testing.T) {
	r := newRig(0)
	r.clock.Second = 4
	assert.Equal(t, []visit{{5, true}, {5, true}}, []visit{r.at(5000), r.at(5001)})
	r.clock.Second = 5
	assert.Equal(t, []visit{{5, true}, {5, false}}, []visit{r.at(5002), r.at(5003)})
}

func TestACallerPausedBeforeItOpensTheWindow(t *testing.T) {
	const afterPause = 1 << 40
	r := newRig(0)
	r.afterRead = func() { r.clock.Second = 9 }
	assert.Equal(t, visit{5, true}, r.at(5000))
	assert.Equal(t, visit{9, true}, r.at(afterPause))
}

func TestTheWindowStopsAtTheEndOfTime(t *testing.T) {
	r := newRig(0)
	r.sequence().word.Store(r.sequence().limit)
	assert.Panics(t, func() { r.at(1) })
}

func TestReseedClosesTheWindow(t *testing.T) {
	borrowProcessSequence(t)
	for _, tick := range []uint64{0, clock.Ticks()} {
		processGenerator.own.Store(newRig(tick).sequence())
		require.EqualValues(t, 5, newAtTick(&processGenerator, tick).Timestamp().Unix())
		before := time.Now().Truncate(time.Second)
		Reseed()
		assert.WithinRange(t, newAtTick(&processGenerator, tick).Timestamp(), before, time.Now())
	}
}

func TestWhoUsesTheWindow(t *testing.T) {
	own, err := NewGenerator(WithRandomIdentity())
	require.NoError(t, err)
	assert.Equal(t, clock.Width, processGenerator.sequence().windowWidth)
	assert.Equal(t, clock.Width, own.sequence().windowWidth)

	r := newRig(0)
	r.sequence().window.Init(1<<62, clock.Ticks())
	r.Fill(make([]ID, 1))
	for range 100 {
		r.New()
	}
	assert.Equal(t, 2, r.reads, "newRig reads the clock, and so does Fill, which opens the window for New")

	reads := 0
	g, err := NewGenerator(WithClock(func() time.Time { reads++; return time.Unix(5, 0) }))
	require.NoError(t, err)
	for range 100 {
		g.New()
	}
	assert.Equal(t, 100, reads)
}

// The tests below run racing calls in every order. Here a call pauses when it reads
// the clock or the counter's start. TestEveryAtomicStep, in internal/stress, runs
// them again with a pause at every atomic operation too.

var interruptions = flag.Int("interruptions", 6, "how often a schedule may interrupt a call")

type call struct {
	clock int64 // its first reading; any later one is the race's latest
	n     int
}

type race struct {
	assigned bool
	maxHold  int64
	window   uint64 // its width; calls with the same clock have the same tick
	word     uint64
	start    uint32
	calls    []call
}

// explore checks that IDs are unique and in order under every schedule, and passes
// them all, sorted, to check.
func (r race) explore(t *testing.T, check func(all []ID, latest int64) bool) {
	latest := slices.MaxFunc(r.calls, func(a, b call) int { return int(a.clock - b.clock) }).clock
	count := step.Explore(*interruptions, func() ([]func(), func(step.Schedule)) {
		g := r.generator(latest)
		made, calls := make([][]ID, len(r.calls)), make([]func(), len(r.calls))
		for i, c := range r.calls {
			made[i] = make([]ID, c.n)
			calls[i] = func() { g.Fill(made[i]) }
			if c.n == 1 {
				calls[i] = func() { made[i][0] = g.New() }
			}
			if r.window != 0 {
				calls[i] = func() { step.Pause(); made[i][0] = newAtTick(g, uint64(c.clock)*1e9) }
			}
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
	s := sequenceFor(identity{0x100000, 1}, r.assigned, sources{
		now: func() clock.Reading {
			i, now := step.Running(), latest
			if !hasRead[i] {
				hasRead[i], now = true, r.calls[i].clock
				step.Pause()
			}
			return clock.Reading{Second: now}
		},
		start:       func() uint32 { step.Pause(); return r.start },
		windowWidth: r.window,
	})
	s.maxHold = r.maxHold
	s.word.Store(r.word)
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

func keepsOneMachine(all []ID, _ int64) bool {
	return !slices.ContainsFunc(all, func(id ID) bool { return id.Machine() != all[0].Machine() })
}

func TestInterleavedNewSeconds(t *testing.T) {
	for name, r := range map[string]race{
		"a stale reading":               {word: 0x05_00_000010, calls: []call{{5, 1}, {6, 2}, {4, 1}}},
		"racing to start a second":      {word: 0x05_00_000010, calls: []call{{6, 1}, {6, 2}, {6, 1}}},
		"racing to start two seconds":   {word: 0x05_00_000010, calls: []call{{6, 2}, {7, 1}, {6, 1}}},
		"a lane meets a new second":     {word: 0x05_00_ffffff, start: 0xffffff, calls: []call{{5, 2}, {6, 2}, {6, 1}}},
		"the last lane meets it":        {word: 0x05_ff_fffffe, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"an assigned carry meets it":    {word: 0x05_fffffe, assigned: true, calls: []call{{5, 3}, {6, 1}, {6, 2}}},
		"the carry is below its start":  {word: 0x05_fffffe, assigned: true, start: 2, calls: []call{{5, 4}, {6, 1}, {6, 2}}},
		"a dropped add makes the carry": {word: 0x05_ffffff, assigned: true, calls: []call{{6, 2}, {5, 1}, {6, 1}}},
	} {
		t.Run(name, func(t *testing.T) { r.explore(t, endsOnTheClock) })
	}
}

func TestInterleavedWindows(t *testing.T) {
	for _, calls := range [][]call{{{5, 1}, {5, 1}, {6, 1}}, {{5, 1}, {6, 1}, {6, 1}}} {
		race{window: 100, word: 0x05_00_000010, calls: calls}.explore(t, endsOnTheClock)
	}
}

func TestInterleavedLongHold(t *testing.T) {
	race{word: 0x100_00_fffffe, calls: []call{{5, 1}, {5, 3}, {5, 2}}}.explore(t, keepsOneMachine)
}

// However many calls find the hold, they must end it with one new identity.
func TestInterleavedMaxHold(t *testing.T) {
	race{maxHold: 1, word: 0x100_00_000010, calls: []call{{5, 1}, {5, 2}, {5, 1}}}.explore(t, func(all []ID, latest int64) bool {
		return endsOnTheClock(all, latest) && keepsOneMachine(all, latest)
	})
}

// A call that was paused after reading the clock must not take that for a hold.
func TestInterleavedMaxHoldWithAStaleReading(t *testing.T) {
	race{maxHold: 1, word: 0x05_00_000010, calls: []call{{5, 1}, {9, 2}, {9, 1}}}.explore(t, func(all []ID, latest int64) bool {
		return endsOnTheClock(all, latest) && keepsOneMachine(all, latest) && all[0].Machine() == [3]byte{0x10}
	})
}
