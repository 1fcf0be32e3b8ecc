package objectid

import (
	"crypto/rand"
	"encoding/binary"

	"github.com/objectid/objectid/internal/clock"
)

// A clone is a process that was copied, by fork or from a snapshot. Clones can share all
// that is in memory, even the kernel's random numbers. But they do not make their calls at
// the same tick, so every fresh number depends on the ticks.

// random returns a fresh number. It asks the system, and so is slow.
func random() uint64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // documented never to fail
	return blend(binary.BigEndian.Uint64(b[:]), uint64(clock.Offset(0)), clock.Ticks())
}

// quickRandom returns a fresh number from a seed, which came from random. last is the latest
// value of the count that the number is for. It keeps clones apart once they have parted.
func quickRandom(seed, last, tick uint64) uint64 {
	if clock.TicksAreCoarse { // then they tell clones apart badly
		return random()
	}
	return blend(seed, last, tick)
}

// blend returns an unrelated number for any change in a, b or c. A plain sum would not do:
// clones whose ticks differ a little would get counters that overlap.
func blend(a, b, c uint64) uint64 { return mix(mix(a+b) + c) }

// mix makes each bit of the result depend on every bit of x. It has the shifts and factors
// of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
