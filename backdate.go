package objectid

import (
	"sync/atomic"

	"github.com/objectid/objectid/internal/clock"
)

// A backdater counts the suffixes of NewAt's IDs. The count usually rises by 1. Now and then
// it leaps by a random amount, so that clones do not go on with the same numbers.
type backdater struct {
	count    atomic.Uint64 // the latest suffix
	lastLeap atomic.Uint64 // a tick
	seed     uint64
}

const (
	ticksPerLeap = 1 << 20 // about a millisecond at most, except on linux/arm64
	maxLeap      = 1 << 24
)

// newBackdater starts the count in the lower half of its range. To wrap it from there
// takes over six years of calls with no pause, even at 5 GHz.
func newBackdater() *backdater {
	b := &backdater{seed: random()}
	b.count.Store(random() >> 1)
	return b
}

func (b *backdater) nextSuffix() uint64 {
	lastLeap := b.lastLeap.Load()
	tick := clock.Ticks()
	if tick-lastLeap < ticksPerLeap {
		return b.count.Add(1)
	}
	suffix := b.count.Add(1 + quickRandom(b.seed, b.count.Load(), tick)%maxLeap)
	b.lastLeap.Store(tick) // only now, or a racing call could skip the leap and add first
	return suffix
}
