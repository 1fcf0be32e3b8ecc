package objectid

import (
	"crypto/rand"
	"math/bits"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid/internal/clock"
)

// A clonedKernel gives the same random numbers every time, and counts the reads.
type clonedKernel struct{ reads int }

func (k *clonedKernel) Read(b []byte) (int, error) {
	k.reads++
	clear(b)
	return len(b), nil
}

func useClonedKernel(t *testing.T) *clonedKernel {
	k, system := new(clonedKernel), rand.Reader
	rand.Reader = k
	t.Cleanup(func() { rand.Reader = system })
	return k
}

// awaitTicks returns when n more ticks have passed.
func awaitTicks(n uint64) {
	for start := clock.Ticks(); clock.Ticks()-start < n; {
		time.Sleep(time.Microsecond)
	}
}

func TestFreshNumbersDifferWhenTheKernelsDoNot(t *testing.T) {
	useClonedKernel(t)
	shared := newLaneSequence(identity{}, sources{})
	for name, draw := range map[string]func() uint64{
		"an identity":   func() uint64 { return randomIdentity().suffix() },
		"a seed":        func() uint64 { return newLaneSequence(identity{}, sources{}).seed },
		"NewAt's start": func() uint64 { return newBackdater().count.Load() },
		"NewAt's seed":  func() uint64 { return newBackdater().seed },
		"NewAt's leap": func() uint64 {
			var b backdater
			b.lastLeap.Store(clock.Ticks() - ticksPerLeap)
			return b.nextSuffix()
		},
		"a counter's start": func() uint64 { return shared.firstValue(5, 7) },
	} {
		seen := map[uint64]bool{}
		for range 10 {
			awaitTicks(1)
			seen[draw()] = true
		}
		assert.GreaterOrEqual(t, len(seen), 9, name)
	}
}

func TestANewSecondAsksTheSystemOnlyWhereTicksAreCoarse(t *testing.T) {
	g := generatorOf(newLaneSequence(identity{}, sources{}))
	kernel := useClonedKernel(t)
	g.New()
	assert.Equal(t, clock.TicksAreCoarse, kernel.reads > 0)
}

// chiSquared measures how unevenly 65,536 numbers fall into 256 buckets. For random ones
// it is 255, give or take 23.
func chiSquared(bucket func(i uint64) uint8) (sum float64) {
	var counts [256]float64
	for i := range uint64(1 << 16) {
		counts[bucket(i)]++
	}
	for _, count := range counts {
		sum += (count - 256) * (count - 256) / 256
	}
	return sum
}

func TestStartsForNeighboursAreUnrelatedAndEven(t *testing.T) {
	const seed, last, tick, startBits = 0x5eed, today << 32, 1 << 40, counterBits - 1
	for name, number := range map[string]func(i uint64) uint64{
		"ticks":                         func(i uint64) uint64 { return blend(seed, last, tick+i) },
		"last values":                   func(i uint64) uint64 { return blend(seed, last+i, tick) },
		"seeds":                         func(i uint64) uint64 { return blend(seed+i, last, tick) },
		"a tick later and a value less": func(i uint64) uint64 { return blend(seed, last-i, tick+i) },
	} {
		start := func(i uint64) uint64 { return number(i) % (1 << startBits) }
		gap := func(i uint64) uint64 { return (start(i+1) - start(i)) % (1 << startBits) }
		for _, shift := range []int{0, 8, startBits - 8} {
			assert.InDelta(t, 255, chiSquared(func(i uint64) uint8 { return uint8(start(i) >> shift) }), 90, "starts for %s", name)
			assert.InDelta(t, 255, chiSquared(func(i uint64) uint8 { return uint8(gap(i) >> shift) }), 90, "gaps for %s", name)
		}
		flipped := 0
		for i := range uint64(1 << 16) {
			flipped += bits.OnesCount64(start(i) ^ start(i+1))
		}
		assert.InDelta(t, startBits/2.0, float64(flipped)/(1<<16), 0.05, name)
	}
}

func TestBackdatingStartsFrom63RandomBits(t *testing.T) {
	assert.Equal(t, uint64(1<<63-1), varyingBits(func() uint64 { return newBackdater().count.Load() }))
}

func TestBackdatingLeapsAfterAPause(t *testing.T) {
	b := newBackdater()
	assert.EqualValues(t, maxLeap-1, varyingBits(func() uint64 {
		before := b.count.Load()
		b.lastLeap.Store(clock.Ticks() - ticksPerLeap)
		return b.nextSuffix() - before - 1
	}))
}

// A pause can only add ticks, so a slow machine cannot fail this test.
func TestBackdatingLeapsOnceInAStretchOfTicks(t *testing.T) {
	b, leaps, began := newBackdater(), uint64(0), clock.Ticks()
	for range 10_000 {
		if before := b.count.Load(); b.nextSuffix() != before+1 {
			leaps++
		}
	}
	assert.LessOrEqual(t, leaps, 1+(clock.Ticks()-began)/ticksPerLeap)
}
