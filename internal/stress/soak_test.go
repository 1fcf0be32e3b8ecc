package stress

import (
	"flag"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

var soakIDs = flag.Int64("soak", 0, "run TestSoak with this many IDs")

// An idSet holds IDs exactly, as one bit each, in a page for each 10-byte prefix.
type idSet struct {
	mu    sync.Mutex
	pages map[[10]byte]*page
}

type page [1 << 16 / 64]atomic.Uint64

const maxPages = 1 << 16 // 512 MiB, or room for four billion IDs

// adder returns a function for one goroutine that adds an ID to s. It reports
// false if the ID was there already or s is full.
func (s *idSet) adder() func(objectid.ID) bool {
	var prefix [10]byte
	var p *page
	return func(id objectid.ID) bool {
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
	if *soakIDs == 0 {
		t.Skip("give -soak the number of IDs")
	}
	const workers, steps = 32, 1000

	var unix, made, calls, stepsBack, reseeds, holdsEnded atomic.Int64
	unix.Store(knownTime.Unix())
	stepping := objectid.WithClock(func() time.Time { return time.Unix(unix.Load(), 0) })
	nearCarry := objectid.WithCounterStart(0xfff000)
	var swing atomic.Int64
	swinging := objectid.WithClock(func() time.Time { return time.Unix(unix.Load()+swing.Load(), 0) })

	// Reseed and the end of a hold change a generator's identity, and give up its
	// order. The others must keep theirs through everything.
	const reseeded, limited = 0, 1
	generators := []*objectid.Generator{
		reseeded: objectid.Default(),
		limited:  generator(t, swinging, objectid.WithMaxHold(2*time.Second)),
		generator(t, objectid.WithRandomIdentity()),
		generator(t, stepping),
		generator(t, stepping, nearCarry),
		generator(t, swinging, nearCarry), // in a long hold
		generator(t, stepping, nearCarry, objectid.WithIdentity([3]byte{1, 2, 3}, 4)),
	}
	t.Cleanup(func() { objectid.SetDefault(nil) })

	// disturb steps the clock by -5 to +6 seconds and changes the default. One time
	// in four it calls Reseed, and one in four it swings the other clock a year ahead.
	disturb := func(r *rand.Rand) {
		step := r.Int64N(12) - 5
		unix.Add(step)
		if step < 0 {
			stepsBack.Add(1)
		}
		swing.Store(0)
		switch r.IntN(4) {
		case 0:
			objectid.Reseed()
			reseeds.Add(1)
		case 1:
			swing.Store(365 * 24 * 60 * 60)
		}
		if i := r.IntN(len(generators) + 1); i < len(generators) {
			objectid.SetDefault(generators[i])
		} else if g, err := objectid.NewGenerator(stepping); assert.NoError(t, err) {
			objectid.SetDefault(g)
		}
	}

	set := idSet{pages: map[[10]byte]*page{}}
	work := func(r *rand.Rand) {
		add, buffer := set.adder(), make([]objectid.ID, 512)
		last := make([]objectid.ID, len(generators))
		for made.Load() < *soakIDs && !t.Failed() {
			// Half of the batches go through the default, which may change midway.
			batch, which := buffer[:1+r.IntN(len(buffer))], r.IntN(2*len(generators))
			newID, fill, direct := objectid.New, objectid.Fill, which < len(generators)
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
					switch renewed := identityOf(id) != identityOf(previous); {
					case previous.Less(id), renewed && which == reseeded && id.Timestamp().Equal(previous.Timestamp()):
					case renewed && which == limited:
						holdsEnded.Add(1)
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
	assert.Positive(t, min(stepsBack.Load(), reseeds.Load(), holdsEnded.Load()), "each disturbance must occur")
	t.Logf("%d IDs, %d of them from New; %d steps back; %d reseeds; %d sightings of an ended hold; %d MiB of bitmap, of %d allowed",
		made.Load(), calls.Load(), stepsBack.Load(), reseeds.Load(), holdsEnded.Load(), len(set.pages)>>7, maxPages>>7)
}
