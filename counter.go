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
// A call keeps only values that it moved the word past, and the word never returns
// to a value that was kept. So no other call gets those values, and they are above
// those of every call that has returned.
type sequence struct {
	// New reads the fields from here to clock, so they lie together.
	window      clock.Window // while it covers a call, the word is not behind the clock
	suffix      uint64       // of an ID with lane 0 and counter 0
	secondShift uint         // how many bits of the word lie below the second
	laneMask    uint64       // the word's lane bits, if it has any
	limit       uint64       // the lowest value that is never handed out
	sources

	backdated     *atomic.Uint64 // the suffix of the latest backdated ID
	keepsIdentity bool           // whether s is never replaced, whatever the clock does
	maxHold       int64          // in seconds: see jump.go
	lastOffset    atomic.Int64   // the clock's offset when the latest second started

	_    [cacheLine]byte
	word atomic.Uint64 // the next value to hand out
	_    [cacheLine]byte
}

const (
	// A lane is a spare machine number, for a second in which the counter is full.
	// Lane n is the machine plus n*laneStride. The 63 numbers between two lanes are
	// for PIDs over 16 bits.
	laneBits   = 8
	laneStride = 64
	laneSpan   = laneStride << laneBits

	// cacheLine covers the widest cache line, and pairs of lines fetched together.
	cacheLine = 128

	// maxRun is the most values that one call may reserve: one full counter.
	maxRun = maxCounter + 1

	// headroom is how far short of 2^64 a word with lanes stops: see mustFit.
	headroom = 1 << 31
)

// newLaneSequence returns a sequence for a hashed or random identity.
func newLaneSequence(who identity, from sources) *sequence {
	return new(sequence).initWithLanes(who, from)
}

func (s *sequence) initWithLanes(who identity, from sources) *sequence {
	s.init(who, from)
	s.secondShift = laneBits + counterBits
	s.laneMask = (1<<laneBits - 1) << counterBits
	s.limit = math.MaxUint64 - headroom + 1
	s.maxHold = defaultMaxHold
	s.lastOffset.Store(int64(from.clockOffset()))
	return s
}

// newAssignedSequence returns a sequence for an identity that the user assigned.
// It has no lanes, because the other machine numbers may be assigned too.
func newAssignedSequence(who identity, from sources) *sequence {
	s := new(sequence)
	s.init(who, from)
	s.secondShift = counterBits
	s.limit = (lastSecond + 1) << counterBits
	s.keepsIdentity = true
	return s
}

// init sets the fields that both layouts share.
func (s *sequence) init(who identity, from sources) {
	s.sources, s.suffix, s.backdated = from, who.suffix(), new(atomic.Uint64)
	if from.clock == nil { // any other clock may move at any time
		s.window.Width = clock.Width
	}
	s.backdated.Store(random() >> 1) // in the lower half, so that it cannot wrap

	// The clock never moves forward into second 0, so no call would start that
	// second. Give it its starting value here.
	s.startAt(0)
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
	s.startAt(second + 1)
	return second < lastSecond
}

// startAt sets the word of an unused sequence to the start of a second.
func (s *sequence) startAt(second uint64) {
	s.word.Store(second<<s.secondShift | uint64(s.firstCounter()))
}

// openWindow lets the next calls skip the clock, if the word is on its second.
func (s *sequence) openWindow() {
	tick := clock.Ticks()
	if reading := s.now(); int64(s.secondOf(s.word.Load())) == reading.Second {
		s.window.Open(tick, reading)
	}
}

// add moves the word past n values, and returns the first of them.
func (s *sequence) add(n uint64) uint64 { return s.word.Add(n) - n }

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

// mustFit panics unless n values from first end within the last second of 2106.
// After that, no ID is both new and higher.
//
// First it puts the word back to the limit, so that failed calls do not add
// up until the word wraps. To wrap it, the calls running at one instant would have to
// ask for more than the headroom, which is 24 GiB of IDs.
func (s *sequence) mustFit(first, n uint64) {
	if first > s.limit-n {
		s.word.Store(s.limit)
		panic("objectid: no IDs are left: the generator has reached 2106-02-07T06:28:15Z; " +
			"correct the clock, and replace a Generator that holds without limit")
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
