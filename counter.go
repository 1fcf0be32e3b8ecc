package objectid

import (
	"crypto/rand"
	"encoding/binary"
	"math"
	"sync/atomic"
)

// A counter keeps its state in one word, and each value of the word is one ID:
//
//	| second (32) | lane (8) | counter (24) |   a derived or random identity
//	|   0 (8) | second (32)  | counter (24) |   an assigned identity
//
// Adding to the word carries from the counter into the lane, which raises the
// machine field by laneStride for the rest of the second, and from there into the
// second. An assigned identity has no lanes, since the next machine number may be
// someone else's. Either way, a higher word is a higher ID.
const (
	laneBits   = 8
	laneStride = 64 // leaves the 63 machine numbers between lanes to PIDs over 16 bits
	laneSpan   = laneStride << laneBits

	// headroom is how far short of 2^64 a word with lanes stops: see settle.
	headroom = 1 << 31

	// cacheLine covers the widest line, and pairs of lines fetched together.
	cacheLine = 128
)

type counter struct {
	now   func() int64  // the clock, in Unix seconds
	start func() uint32 // the counter's first value in a new second
	base  uint64        // the tail of an ID with lane and counter 0
	shift uint          // how many bits of the word lie below the second
	lanes uint64        // the mask of the word's lane bits
	limit uint64        // the lowest word that is never handed out

	_         [cacheLine]byte
	word      atomic.Uint64 // the next value to hand out
	_         [cacheLine]byte
	backdated atomic.Uint64 // the tail of NewAt's latest ID
	_         [cacheLine]byte
}

// newCounter returns a counter with lanes unless who is assigned.
func newCounter(who identity, assigned bool, now func() int64, start func() uint32) *counter {
	c := &counter{now: now, start: start, base: who.tail()}
	if assigned {
		c.shift, c.limit = counterBits, (lastSecond+1)<<counterBits
	} else {
		c.shift, c.limit = counterBits+laneBits, math.MaxUint64-headroom+1
		c.lanes = (1<<laneBits - 1) << counterBits
	}
	c.word.Store(uint64(start()))    // no clock is ahead of second 0, so none would open it
	c.backdated.Store(random() >> 1) // the lower half, so that it cannot wrap
	return c
}

// fill gives dst consecutive values of the word that no other call gets.
//
// The word only grows: an add raises it, and a swap replaces a value that it has
// just compared with one of a later second. A call keeps only values that its own
// add or swap stepped over, so they are distinct from all others, and above those
// of every call that has returned.
func (c *counter) fill(dst []ID) {
	now, n := c.now(), uint64(len(dst))
	value := c.settle(c.word.Add(n)-n, n, now)
	for len(dst) > 0 {
		// Up to the next carry, only the counter field changes.
		run := dst[:min(len(dst), int(maxCounter+1-value&maxCounter))]
		head, foot := c.split(value)
		for i := range run {
			run[i].set(head, foot+uint32(i))
		}
		dst, value = dst[len(run):], value+uint64(len(run))
	}
}

// settle takes the first of n values that an add has reserved. It returns that, or
// reserves again if the value's second is behind now.
//
// When the last second of 2106 runs out, no ID is both new and higher. The word
// then goes back to the limit, which is still above all that was handed out, so
// failed calls do not pile up. To wrap it, calls in flight at one instant would
// have to ask for more than the headroom: 24 GiB of IDs.
func (c *counter) settle(first, n uint64, now int64) uint64 {
	if floor := uint64(clampSecond(now)) << c.shift; first < floor {
		first = c.open(floor, first+n, n)
	}
	if first > c.limit-n {
		c.word.Store(c.limit)
		panic("objectid: no IDs are left: the generator has reached 2106-02-07T06:28:15Z; check the clock")
	}
	return first
}

// open reserves n values in or after the second that begins at floor. The word
// was last seen holding seen.
//
// A swap fails only when another call has changed the word. A call that read this
// second or a later one adds once and then swaps too, and the first swap to succeed
// ends the loop for them all. A call that read an earlier second returns after its
// add, and those run out unless the clock has stepped back. Then this call may lose
// to them until the clock is back here, but each loss is another call's success.
func (c *counter) open(floor, seen, n uint64) uint64 {
	first := floor | uint64(c.start())
	for ; seen < floor; seen = c.word.Load() {
		if c.word.CompareAndSwap(seen, first+n) {
			return first
		}
	}
	return c.word.Add(n) - n
}

// second masks the shift only to spare the compiler's check for a larger one.
func (c *counter) second(value uint64) uint64 { return value >> (c.shift & 63) }

// split returns the two pieces of the ID that a value of the word stands for.
func (c *counter) split(value uint64) (head uint64, foot uint32) {
	tail := c.base + (value&c.lanes)*(laneStride<<pidBits) + value&maxCounter
	return c.second(value)<<32 | tail>>32, uint32(tail)
}

// randomStart is in the lower half of the counter's range, which leaves room for
// 8,388,608 IDs before a carry. It asks the system each time, so that clones of
// one memory snapshot draw different values.
func randomStart() uint32 { return uint32(random() & (maxCounter >> 1)) }

func random() uint64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // documented never to fail
	return binary.BigEndian.Uint64(b[:])
}
