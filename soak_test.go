package objectid

import (
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

var soakIDs = flag.Int64("soak", 1_000_000, "how many IDs TestSoak makes")

// An idSet holds IDs exactly, as one bit each, in a page for each 10-byte prefix.
type idSet struct {
	mu    sync.Mutex
	pages map[[10]byte]*page
}

type page [1 << 16 / 64]atomic.Uint64

const maxPages = 1 << 16 // 512 MiB, or room for four billion IDs

// adder returns a function for one goroutine that adds an ID to s. It reports
// false if the ID was there already or s is full.
func (s *idSet) adder() func(ID) bool {
	var prefix [10]byte
	var p *page
	return func(id ID) bool {
		if p == nil || prefix != [10]byte(id[:]) {
			prefix = [10]byte(id[:])
			s.mu.Lock()
			if p = s.pages[prefix]; p == nil && len(s.pages) < maxPages {
				p = new(page)
				s.pages[prefix] = p
			}
			s.mu.Unlock()
		}
		bit := uint(id[10])<<8 | uint(id[11])
		return p != nil && p[bit/64].Or(1<<(bit%64))&(1<<(bit%64)) == 0
	}
}

func TestSoak(t *testing.T) {
	const workers, steps = 32, 1000
	borrowProcessSequence(t)
	t.Cleanup(func() { SetDefault(nil) })
	generator := func(options ...Option) *Generator {
		g, err := NewGenerator(options...)
		require.NoError(t, err)
		return g
	}

	var unix, swing, jumped, made, calls, stepsBack, reseeds, swapsBack, swapsAhead atomic.Int64
	unix.Store(today)
	stepping := WithClock(func() time.Time { return time.Unix(unix.Load(), 0) })
	swinging := WithClock(func() time.Time { return time.Unix(unix.Load()+swing.Load(), 0) })
	restored := sources{
		clock:  func() clock.Reading { return clock.Reading{Second: today + jumped.Load()} },
		offset: func() time.Duration { return time.Duration(jumped.Load()) * time.Second },
	}
	nearCarry, inOrder := WithCounterStart(0xfff000), WithMaxHold(math.MaxInt64)

	// Reseed and the end of a hold change a generator's identity, and give up its
	// order. The others must keep theirs through everything.
	const reseeded, limited, cloned = 0, 1, 2
	generators := []*Generator{
		reseeded: Default(),
		limited:  generator(swinging),
		cloned:   generatorOf(newLaneSequence(randomIdentity(), restored)),
		generator(WithRandomIdentity()),
		generator(stepping, inOrder),
		generator(stepping, inOrder, nearCarry),
		generator(swinging, inOrder, nearCarry),
		generator(stepping, nearCarry, WithIdentity([3]byte{1, 2, 3}, 4)),
	}

	// disturb steps the clock by -5 to +6 seconds and changes the default. Most times it also
	// calls Reseed, swings one clock a year ahead, or makes one jump an hour ahead.
	disturb := func(r *rand.Rand) {
		step := r.Int64N(12) - 5
		unix.Add(step)
		if step < 0 {
			stepsBack.Add(1)
		}
		swing.Store(0)
		switch r.IntN(4) {
		case 0:
			Reseed()
			reseeds.Add(1)
		case 1:
			swing.Store(year)
		case 2:
			jumped.Add(hour)
		}
		if i := r.IntN(len(generators) + 1); i < len(generators) {
			SetDefault(generators[i])
		} else if g, err := NewGenerator(stepping); assert.NoError(t, err) {
			SetDefault(g)
		}
	}

	set := idSet{pages: map[[10]byte]*page{}}
	work := func(r *rand.Rand) {
		add, buffer := set.adder(), make([]ID, 512)
		last := make([]ID, len(generators))
		for made.Load() < *soakIDs && !t.Failed() {
			// Half of the batches go through the default, which may change midway.
			batch, which := buffer[:1+r.IntN(len(buffer))], r.IntN(2*len(generators))
			newID, fill, direct := New, Fill, which < len(generators)
			if direct {
				newID, fill = generators[which].New, generators[which].Fill
			}
			if r.IntN(2) == 0 {
				fill(batch)
			} else {
				for i := range batch {
					batch[i] = newID()
				}
				calls.Add(int64(len(batch)))
			}
			for _, id := range batch {
				if !add(id) {
					assert.Fail(t, "a duplicate, unless the set is full", "%v", id)
					return
				}
				if direct {
					previous := last[which]
					last[which] = id
					switch renewed := !previous.IsZero() && identityIn(id) != identityIn(previous); {
					case renewed && which == cloned && previous.Less(id):
						swapsAhead.Add(1)
					case previous.Less(id), renewed && which == reseeded && id.Timestamp().Equal(previous.Timestamp()):
					case renewed && which == limited:
						swapsBack.Add(1)
					default:
						assert.Fail(t, "step backward", "%v after %v", id, previous)
						return
					}
				}
			}
			n, every := int64(len(batch)), max(*soakIDs/steps, 1)
			if made.Add(n)%every < n {
				disturb(r)
			}
		}
	}

	var wg sync.WaitGroup
	for worker := range uint64(workers) {
		wg.Add(1)
		go func() {
			defer wg.Done()
			work(rand.New(rand.NewPCG(worker, 0)))
		}()
	}
	wg.Wait()
	assert.Positive(t, min(stepsBack.Load(), reseeds.Load(), swapsBack.Load(), swapsAhead.Load()), "each disturbance must occur")
	t.Logf("%d IDs, %d of them from New; %d steps back; %d reseeds; %d and %d sightings of a swap, back and ahead; %d MiB of bitmap, of %d allowed",
		made.Load(), calls.Load(), stepsBack.Load(), reseeds.Load(), swapsBack.Load(), swapsAhead.Load(), len(set.pages)>>7, maxPages>>7)
}

// A restlessClock is set every few readings, by up to two seconds either way. Its readers
// yield, so that other calls and other steps fall between any two of their readings.
type restlessClock struct {
	mu                    sync.Mutex
	r                     *rand.Rand
	wall, offset, highest time.Duration
	steps                 int
}

func (c *restlessClock) read() (wall, offset time.Duration) {
	defer runtime.Gosched()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wall += 20 * time.Millisecond
	if c.r.IntN(20) == 0 {
		size := []time.Duration{leastStep / 2, 2 * leastStep, time.Second, 2 * time.Second}[c.r.IntN(4)]
		step := time.Duration(c.r.Int64N(int64(2*size))) - size
		step = max(step, c.highest-50*time.Second-c.wall) // within the hold
		c.wall, c.offset, c.steps = c.wall+step, c.offset+step, c.steps+1
	}
	c.highest = max(c.highest, c.wall)
	return c.wall, c.offset
}

func TestSoakWithSmallSteps(t *testing.T) {
	const workers = 8
	c := &restlessClock{r: rand.New(rand.NewPCG(1, 2)), wall: today * time.Second}
	g := generatorOf(newLaneSequence(identity{}, sources{
		clock:  func() clock.Reading { wall, _ := c.read(); return clock.Reading{Second: int64(wall / time.Second)} },
		offset: func() time.Duration { _, offset := c.read(); return offset },
	}))

	var mu sync.Mutex
	var all []ID
	var highest ID // from the calls that have returned
	var wg sync.WaitGroup
	for range workers {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for i := range int(*soakIDs / 20 / workers) {
				mu.Lock()
				floor := highest
				mu.Unlock()
				ids := newOrFill(g, 1+i%2)
				if !floor.Less(ids[0]) {
					assert.Fail(t, "step backward", "%v after %v", ids[0], floor)
					return
				}
				mu.Lock()
				all, highest = append(all, ids...), slices.MaxFunc(append(ids, highest), ID.Compare)
				mu.Unlock()
			}
		}()
	}
	wg.Wait()

	Sort(all)
	assert.Equal(t, len(all), len(slices.Compact(slices.Clone(all))), "distinct IDs")
	identities := len(slices.CompactFunc(slices.Clone(all), func(a, b ID) bool { return identityIn(a) == identityIn(b) }))
	assert.Greater(t, identities, 100)
	t.Logf("%d IDs, %d steps of the clock, %d identities", len(all), c.steps, identities)
}
