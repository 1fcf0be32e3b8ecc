package objectid

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// A sequence hands out the IDs of one identity. Its state is one 64-bit number,
// nextValue, and each value of that number stands for one ID.
//
// A lane is a spare machine number, for a second in which the counter is full. A sequence
// has lanes unless the user assigned its identity, so a value has one of two layouts:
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
// A call keeps only values that it moved nextValue past, and nextValue never returns
// to a value that was kept. So no other call gets those values, and they are above
// those of every call that has returned.
type sequence struct {
	// New reads the fields from here to clock, so they lie together.
	window      clock.Window // while it covers a call, nextValue is not behind the clock
	suffix      uint64       // of an ID with lane 0 and counter 0
	secondShift uint         // how many bits of a value lie below the second
	laneMask    uint64       // a value's lane bits, if it has any
	limit       uint64       // the lowest value that is never handed out
	sources

	seed      uint64 // for the counter's start in each second
	backdater *backdater

	// These serve follow.go.
	keepsIdentity   bool          // whether s is never replaced, whatever the clock does
	maxHold         int64         // in seconds
	lastOffset      atomic.Int64  // the clock's offset when the latest second started
	successorSecond atomic.Uint64 // once s is closed, a second above all that it used

	_         [cacheLine]byte
	nextValue atomic.Uint64
	_         [cacheLine]byte
}

// sources are what a sequence asks of the world outside. The zero value is the system.
type sources struct {
	clock  func() clock.Reading
	start  func() uint32 // the counter's first value in a new second
	offset func() time.Duration
}

func (from *sources) now() clock.Reading {
	if from.clock != nil {
		return from.clock()
	}
	return clock.Now()
}

const (
	// Lane n is the machine plus n*laneStride. The 63 numbers between two lanes are
	// for PIDs over 16 bits.
	laneBits   = 8
	laneStride = 64
	laneSpan   = laneStride << laneBits

	// cacheLine covers the widest cache line, and pairs of lines fetched together.
	cacheLine = 128

	// maxRun is the most values that one add may take: one full counter.
	maxRun = maxCounter + 1
)

// The highest values stand for no ID. They show that a sequence has ended, and why:
//
//	laneLimit   the last second of 2106 is used up
//	closed      the clock was set, so the sequence needs a successor
//
// Calls go on adding to an ended sequence, and then put nextValue back. So each of the two has
// headroom above it. To use that up, the calls running at one instant must ask for 12 GiB of IDs.
const (
	headroom  uint64 = 1 << 30
	closed           = math.MaxUint64 - headroom + 1
	laneLimit        = closed - headroom
)

// newLaneSequence returns a sequence for a hashed or random identity.
func newLaneSequence(who identity, from sources) *sequence {
	return new(sequence).initWithLanes(who, from)
}

func (s *sequence) initWithLanes(who identity, from sources) *sequence {
	s.init(who, from)
	s.secondShift = laneBits + counterBits
	s.laneMask = (1<<laneBits - 1) << counterBits
	s.limit = laneLimit
	s.maxHold = defaultMaxHold
	s.lastOffset.Store(int64(s.clockOffset(0)))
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
	s.sources, s.suffix, s.seed, s.backdater = from, who.suffix(), random(), newBackdater()
	if from.clock == nil { // any other clock may move at any time
		s.window.Width = clock.Width
	}

	// The clock never moves forward into second 0, so no call would start that
	// second. Give it its starting value here.
	s.startAt(0)
}

// startAfter sets an unused sequence so that every ID sorts above
// last. It reports whether any such ID is left.
func (s *sequence) startAfter(last ID) bool {
	second := uint64(last.Timestamp().Unix())
	value := second<<s.secondShift | uint64(last.Counter())
	if assigned := s.laneMask == 0; assigned && identityOf(last.Machine(), last.PID()).suffix() == s.suffix {
		s.nextValue.Store(value + 1)
		return value+1 < s.limit
	}
	s.startAt(second + 1)
	return second < lastSecond
}

// startAt sets an unused sequence to the start of a second.
func (s *sequence) startAt(second uint64) { s.nextValue.Store(s.firstValue(second, 0)) }

// openWindow lets the next calls skip the clock, if nextValue is on its second.
func (s *sequence) openWindow() {
	tick := clock.Ticks()
	if reading := s.now(); int64(s.secondOf(s.nextValue.Load())) == reading.Second {
		s.window.Open(tick, reading)
	}
}

// add moves nextValue past n values, and returns the first of them.
func (s *sequence) add(n uint64) uint64 { return s.nextValue.Add(n) - n }

// fits reports whether n values from first all stand for IDs.
func (s *sequence) fits(first, n uint64) bool { return first <= s.limit-n }

// mustFit panics unless n values from first end within the last second of 2106. After
// that, no ID is both new and higher. first must not be from a closed sequence.
func (s *sequence) mustFit(first, n uint64) {
	if !s.fits(first, n) {
		s.nextValue.Store(s.limit) // so that the adds of failed calls do not pile up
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
