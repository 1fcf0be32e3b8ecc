package objectid

import (
	"math"
	"sync/atomic"

	"github.com/objectid/objectid/internal/clock"
)

// A sequence hands out the IDs of one identity. Its state is one 64-bit word, and
// each value of the word stands for one ID. There are two layouts:
//
//	| second (32) | lane (8) | counter (24) |   newLaneSequence
//	|   0 (8) | second (32)  | counter (24) |   newAssignedSequence
//
// A full counter carries into the field on its left, so a higher value is always a
// higher ID. With machine e0395a and PID 172f:
//
//	the value 4e71009c 00 ffffff is the ID 4e71009c e0395a 172f ffffff
//	the value 4e71009c 01 000000 is the ID 4e71009c e0399a 172f 000000
//
// The word only grows, and a call keeps only values that it moved the word past.
// So no other call gets those values, and they are above those of every call that
// has returned.
type sequence struct {
	sources
	suffix      uint64 // of an ID with lane 0 and counter 0
	secondShift uint   // how many bits of the word lie below the second
	laneMask    uint64 // the word's lane bits, if it has any
	limit       uint64 // the lowest value that is never handed out
	maxHold     int64  // in seconds; 0 for no limit

	backdated *atomic.Uint64 // the suffix of NewAt's latest ID

	// While the window covers a call, the word is known to be on the clock's second.
	window clock.Window

	_    [cacheLine]byte
	word atomic.Uint64 // the next value to hand out
	_    [cacheLine]byte
}

// sources are what a sequence asks of the world outside.
type sources struct {
	now         func() clock.Reading
	start       func() uint32 // the counter's first value in a new second
	windowWidth uint64        // in ticks; 0 to read the clock on every call
}

const (
	// cacheLine covers the widest cache line, and pairs of lines fetched together.
	cacheLine = 128

	// maxRun is the most values that one call may reserve: one full counter.
	maxRun = maxCounter + 1

	// longHold is how many seconds the word may be ahead of the clock and still
	// use lanes: see leaveLanes.
	longHold = 60

	// headroom is how far short of 2^64 a word with lanes stops: see checkLimit.
	headroom = 1 << 31
)

// newLaneSequence returns a sequence for a hashed or random identity.
func newLaneSequence(who identity, from sources) *sequence {
	s := newSequence(who, from)
	s.secondShift = laneBits + counterBits
	s.laneMask = (1<<laneBits - 1) << counterBits
	s.limit = math.MaxUint64 - headroom + 1
	return s
}

// newAssignedSequence returns a sequence for an identity that the user assigned.
// It has no lanes, because the other machine numbers may be assigned too.
func newAssignedSequence(who identity, from sources) *sequence {
	s := newSequence(who, from)
	s.secondShift = counterBits
	s.limit = (lastSecond + 1) << counterBits
	return s
}

// newSequence sets the fields that both layouts share.
func newSequence(who identity, from sources) *sequence {
	s := &sequence{sources: from, suffix: who.suffix(), backdated: new(atomic.Uint64)}
	s.window.Init(from.windowWidth, clock.Ticks())
	s.backdated.Store(random() >> 1) // in the lower half, so that it cannot wrap

	// The clock never moves forward into second 0, so no call would start that
	// second. Give it its starting value here.
	s.word.Store(uint64(from.start()))
	return s
}

// renewed returns a sequence like s, but with a new random identity and a word
// that is free to follow the clock. NewAt keeps its count, and so its order.
func (s *sequence) renewed() *sequence {
	next := newLaneSequence(randomIdentity(), s.sources)
	next.maxHold, next.backdated = s.maxHold, s.backdated
	return next
}

// startAfter sets the word of an unused sequence so that every ID sorts above
// last. It reports whether any such ID is left.
func (s *sequence) startAfter(last ID) bool {
	second := uint64(last.Timestamp().Unix())
	value := second<<s.secondShift | uint64(last.Counter())
	if assigned := s.laneMask == 0; assigned && identityOf(last.Machine(), last.PID()).suffix() == s.suffix {
		s.word.Store(value + 1)
		return value+1 < s.limit
	}
	s.word.Store((second+1)<<s.secondShift | uint64(s.start()))
	return second < lastSecond
}

// randomStart is in the lower half of the counter's range, which leaves room for
// 8,388,608 IDs before a carry.
func randomStart() uint32 { return uint32(random() & (maxCounter >> 1)) }

// takeInWindow returns one value without reading the clock, if the window covers
// tick. If it fails, or if s is nil, the caller must read the clock.
func (s *sequence) takeInWindow(tick uint64) (value uint64, ok bool) {
	if s != nil && s.window.Covers(tick) {
		if value = s.add(1); value < s.limit {
			return value, true
		}
	}
	return 0, false
}

// add moves the word past n values, and returns the first of them.
func (s *sequence) add(n uint64) uint64 { return s.word.Add(n) - n }

// followClock is given the first of n values that an add has taken. It returns
// that, or takes n others if those are behind the second now or in a forbidden lane.
func (s *sequence) followClock(first, n uint64, now uint32) uint64 {
	if s.secondOf(first) < uint64(now) {
		first = s.startSecond(uint64(now), s.start(), n)
	}
	return s.leaveLanes(first, n, now)
}

// startSecond moves the word to a counter in a later second, and takes n values
// there. If another call gets to that second first, it takes the next n instead.
//
// The loop is lock-free. A swap fails only when another call has changed the word.
// If that call read an earlier second, it has its IDs and returns. If not, it comes
// here too, and the first swap to succeed ends the loop for all of them.
func (s *sequence) startSecond(second uint64, counter uint32, n uint64) uint64 {
	first := second<<s.secondShift | uint64(counter)
	for {
		seen := s.word.Load()
		if s.secondOf(seen) >= second {
			return s.add(n)
		}
		if s.word.CompareAndSwap(seen, first+n) {
			return first
		}
	}
}

// leaveLanes returns first, unless the n values from there touch a lane during a
// long hold. Then it takes n values from the next second instead.
//
// Lanes are other hosts' machine numbers, so they are safe to borrow only briefly.
// Hosts that are held on one second for days would walk through each other's.
func (s *sequence) leaveLanes(first, n uint64, now uint32) uint64 {
	for (first|(first+n-1))&s.laneMask != 0 && s.secondOf(first) < lastSecond && s.isAhead(first, now, longHold) {
		first = s.startSecond(s.secondOf(first)+1, 0, n)
	}
	return first
}

// isAhead reports whether a value is more than the given seconds ahead of the
// clock. The caller may have been paused since it read now, so a fresh reading
// must agree.
func (s *sequence) isAhead(value uint64, now uint32, seconds int64) bool {
	earliest := int64(s.secondOf(value)) - seconds
	return int64(now) < earliest && int64(clampSecond(s.now().Second)) < earliest
}

// checkLimit panics if n values from first go past the last second of 2106, where
// no ID is both new and higher.
//
// It puts the word back to the limit, so that failed calls do not add up until
// the word wraps. To wrap it, the calls running at one instant would have to ask
// for more than the headroom, which is 24 GiB of IDs.
func (s *sequence) checkLimit(first, n uint64) {
	if first > s.limit-n {
		s.word.Store(s.limit)
		panic("objectid: no IDs are left: the generator has reached 2106-02-07T06:28:15Z; " +
			"correct the clock, then call Reseed or replace the Generator, or use WithMaxHold")
	}
}

// secondOf returns the second of a value. The mask on the shift changes nothing,
// but spares the compiler's check for a larger one.
func (s *sequence) secondOf(value uint64) uint64 { return value >> (s.secondShift & 63) }

// idAt returns the two halves of the ID that a value stands for.
func (s *sequence) idAt(value uint64) (hi uint64, lo uint32) {
	// The lane lies just above the counter. In the suffix, it must pass the PID too.
	suffix := s.suffix + (value&s.laneMask)*(laneStride<<pidBits) + value&maxCounter
	return s.secondOf(value)<<32 | suffix>>32, uint32(suffix)
}

// write sets dst to the IDs of consecutive values.
func (s *sequence) write(dst []ID, value uint64) {
	for len(dst) > 0 {
		// Up to the next carry, only the counter field changes.
		run := dst[:min(len(dst), int(maxCounter+1-value&maxCounter))]
		hi, lo := s.idAt(value)
		for i := range run {
			run[i].set(hi, lo+uint32(i))
		}
		dst, value = dst[len(run):], value+uint64(len(run))
	}
}
