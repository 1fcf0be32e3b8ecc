package objectid_test

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestKnownGenerator(t *testing.T) {
	machine, err := objectid.HashHostname("MacBookAir.local")
	require.NoError(t, err)
	g := generator(t, frozenAt(knownTime), objectid.WithIdentity(machine, 5935), objectid.WithCounterStart(1))
	assert.Equal(t, "4e71009ce0395a172f000001", g.New().Hex())
	g.Fill(nil)
	assert.Equal(t, "4e71009ce0395a172f000002", g.New().Hex())
}

func TestNewTellsTheTime(t *testing.T) {
	generators := []*objectid.Generator{objectid.Default(), generator(t, objectid.WithRandomIdentity()), generator(t, knownIdentity())}
	check := func() {
		for _, g := range generators {
			before := time.Now().Truncate(time.Second)
			ids := []objectid.ID{g.New(), {}}
			g.Fill(ids[1:])
			for _, id := range ids {
				assert.WithinRange(t, id.Timestamp(), before, time.Now())
			}
		}
	}
	check()
	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
	check()
}

// assertDistinctInParallel has 8 goroutines fill a slice each, and checks that no ID repeats.
func assertDistinctInParallel(t *testing.T, each int, fill func([]objectid.ID)) {
	t.Helper()
	made := make([]objectid.ID, 8*each)
	var wg sync.WaitGroup
	for ids := range slices.Chunk(made, each) {
		wg.Add(1)
		go func() {
			defer wg.Done()
			fill(ids)
		}()
	}
	wg.Wait()
	assertDistinct(t, made)
}

func TestCallsRacingForNewSeconds(t *testing.T) {
	var readings atomic.Int64
	g := generator(t, objectid.WithCounterStart(0), objectid.WithClock(func() time.Time { return time.Unix(readings.Add(1)/3, 0) }))
	assertDistinctInParallel(t, 150_000, func(ids []objectid.ID) {
		for i := 0; i < len(ids); i += 3 {
			ids[i] = g.New()
			g.Fill(ids[i+1 : i+2])
			ids[i+2], _ = g.NewAt(knownTime)
		}
	})
}

func TestConcurrentCallsAcrossSeconds(t *testing.T) {
	// The clock gains a second every 500 readings, with jitter of a second.
	var readings atomic.Int64
	jittery := objectid.WithClock(func() time.Time {
		n := readings.Add(1)
		return knownTime.Add(time.Duration(n/500-n%7/6) * time.Second)
	})
	for name, g := range map[string]*objectid.Generator{
		"system clock":      objectid.Default(),
		"jitter":            generator(t, jittery),
		"jitter with lanes": generator(t, jittery, objectid.WithCounterStart(0xffff00)),
		"jitter, assigned":  generator(t, jittery, objectid.WithCounterStart(0xffff00), knownIdentity()),
	} {
		var returned atomic.Pointer[objectid.ID] // from some call that has ended
		returned.Store(new(objectid.ID))
		made := make([][]objectid.ID, 16)
		var wg sync.WaitGroup
		for worker := range made {
			wg.Add(1)
			go func() {
				defer wg.Done()
				for i := range 1000 {
					floor := *returned.Load()
					batch := make([]objectid.ID, 1+i%2*(i%17))
					if i%2 == 0 {
						batch[0] = g.New()
					} else {
						g.Fill(batch)
					}
					if !floor.Less(batch[0]) {
						assert.Fail(t, "step backward", "%s: %v after %v", name, batch[0], floor)
						return
					}
					returned.Store(&batch[len(batch)-1])
					made[worker] = append(made[worker], batch...)
				}
			}()
		}
		wg.Wait()
		for _, ids := range made {
			assert.True(t, slices.IsSortedFunc(ids, compareBytes), name)
		}
		assertDistinct(t, slices.Concat(made...))
	}
}

func TestFrozenClockPastTheCounter(t *testing.T) {
	for name, fill := range map[string]func(*objectid.Generator, []objectid.ID){
		"Fill": (*objectid.Generator).Fill,
		"New": func(g *objectid.Generator, ids []objectid.ID) {
			for i := range ids {
				ids[i] = g.New()
			}
		},
		"NewAt": func(g *objectid.Generator, ids []objectid.ID) {
			for i := range ids {
				ids[i], _ = g.NewAt(knownTime)
			}
		},
	} {
		g := generator(t, frozenAt(knownTime), objectid.WithCounterStart(0xffff00))
		last, batch := objectid.MinAt(knownTime), make([]objectid.ID, 10_000)
		for range 10 {
			fill(g, batch)
			for _, id := range batch {
				if !last.Less(id) {
					require.Fail(t, "step backward", "%s: %v after %v", name, id, last)
				}
				last = id
			}
		}
		assert.Equal(t, knownTime, last.Timestamp(), name)
	}
}

func TestClockSteps(t *testing.T) {
	var now time.Time
	g := generator(t, objectid.WithClock(func() time.Time { return now }), knownIdentity(), objectid.WithCounterStart(7))
	for _, step := range []struct {
		unix int64
		want string
	}{
		{-100, "00000000e0395a172f000007"}, // clamped
		{0, "00000000e0395a172f000008"},
		{0x20, "00000020e0395a172f000007"},
		{0x1b, "00000020e0395a172f000008"}, // held
		{0x20, "00000020e0395a172f000009"},
		{0x21, "00000021e0395a172f000007"},
		{1 << 33, "ffffffffe0395a172f000007"}, // clamped
		{0x22, "ffffffffe0395a172f000008"},
	} {
		now = time.Unix(step.unix, 0)
		assert.Equal(t, step.want, g.New().Hex())
	}
}

func TestCounterStartsAtRandom(t *testing.T) {
	now := knownTime
	ticking := generator(t, objectid.WithClock(func() time.Time { now = now.Add(time.Second); return now }))
	for name, first := range map[string]func() objectid.ID{
		"each second": ticking.New,
		"second 0":    func() objectid.ID { return generator(t, frozenAt(time.Unix(0, 0))).New() },
	} {
		starts := map[uint32]bool{}
		for range 100 {
			start := first().Counter()
			require.Less(t, start, uint32(1<<23), name)
			starts[start] = true
		}
		assert.Greater(t, len(starts), 90, name)
	}
}

func TestPlainGeneratorsShareTheProcessCounter(t *testing.T) {
	var zero objectid.Generator
	makers := []func() objectid.ID{objectid.New, generator(t).New, generator(t).New, zero.New}
	last := objectid.New()
	for i := range 1000 {
		id := makers[i%len(makers)]()
		require.True(t, last.Less(id))
		require.Equal(t, last.PID(), id.PID())
		last = id
	}
}

func TestNewAt(t *testing.T) {
	// Equal settings must not give equal IDs: the identity says nothing of the past.
	var ids []objectid.ID
	for range 2 {
		g := generator(t, frozenAt(knownTime), knownIdentity(), objectid.WithCounterStart(1))
		for _, unix := range []int64{0, 1<<32 - 1, knownTime.Unix()} {
			id, err := g.NewAt(time.Unix(unix, 999_999_999))
			require.NoError(t, err)
			assert.Equal(t, unix, id.Timestamp().Unix())
			ids = append(ids, id)
		}
		assert.Equal(t, known, g.New(), "NewAt must not affect New")
	}
	assertDistinct(t, ids)
}

func TestSetDefault(t *testing.T) {
	original, before := objectid.Default(), objectid.New()
	t.Cleanup(func() { objectid.SetDefault(nil) })

	g := generator(t, frozenAt(knownTime), knownIdentity(), objectid.WithCounterStart(1))
	objectid.SetDefault(g)
	assert.Same(t, g, objectid.Default())
	ids := []objectid.ID{objectid.New(), {}}
	objectid.Fill(ids[1:])
	assert.Equal(t, []objectid.ID{known, known.Next()}, ids)

	// The counts of two generators start far apart, and one count leaps by 24 bits at most.
	direct, err := g.NewAt(knownTime)
	require.NoError(t, err)
	byDefault, err := objectid.NewAt(knownTime)
	require.NoError(t, err)
	assert.LessOrEqual(t, suffixOf(byDefault)-suffixOf(direct), uint64(1<<24))

	objectid.SetDefault(nil)
	assert.Same(t, original, objectid.Default())
	assert.True(t, before.Less(objectid.New()))
}

func TestReseedReachesOnlyTheProcessIdentity(t *testing.T) {
	var zero objectid.Generator
	shared := []*objectid.Generator{objectid.Default(), &zero, generator(t)}
	own := []*objectid.Generator{generator(t, knownIdentity()), generator(t, frozenAt(knownTime))}
	newIDs := func(generators []*objectid.Generator) (ids []objectid.ID) {
		for _, g := range generators {
			ids = append(ids, g.New())
		}
		return ids
	}
	sharedBefore, ownBefore := newIDs(shared), newIDs(own)
	backdated, err := zero.NewAt(knownTime)
	require.NoError(t, err)
	objectid.SetDefault(own[0])
	t.Cleanup(func() { objectid.SetDefault(nil) })

	objectid.Reseed()

	sharedAfter := newIDs(shared)
	assert.True(t, slices.IsSortedFunc(sharedAfter, compareBytes))
	for i, id := range sharedAfter {
		assert.NotEqual(t, identity(sharedBefore[i]), identity(id))
		assert.Equal(t, identity(sharedAfter[0]), identity(id))
	}
	for i, id := range newIDs(own) {
		assert.Equal(t, identity(ownBefore[i]), identity(id))
		assert.True(t, ownBefore[i].Less(id))
	}
	assert.Same(t, own[0], objectid.Default())
	again, err := zero.NewAt(knownTime)
	require.NoError(t, err)
	assert.NotEqual(t, identity(backdated), identity(again), "clones must not share NewAt's count")
}

func TestReseedBesideRunningCalls(t *testing.T) {
	const each = 3000
	assertDistinctInParallel(t, each, func(ids []objectid.ID) {
		for batch := range slices.Chunk(ids, 30) {
			batch[0] = objectid.New()
			objectid.Fill(batch[1:])
			assert.True(t, slices.IsSortedFunc(batch[1:], compareBytes))
			objectid.Reseed()
		}
		assert.IsNonDecreasing(t, []time.Time{ids[0].Timestamp(), ids[each-1].Timestamp()})
	})
}

func suffixOf(id objectid.ID) uint64 { return binary.BigEndian.Uint64(id[4:]) }
