package objectid

import (
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// A sequence follows the clock, unless that could repeat IDs. Then its generator replaces it
// with a successor, which has a random identity:
//
//	the clock                       the sequence
//	moves on                        starts the new second
//	steps back by up to maxHold     holds: it stays on the latest second that it has seen
//	steps back by more              is replaced, since it has used the seconds to come
//	was set by leastStep or more    closes in the place of its next second, and is replaced
//
// The last row is for clones, whose clocks are put right when they are restored.
//
// Racing calls may disagree on whether the clock was set, so one swap of nextValue decides.
// Either a call starts the second, or a call closes the sequence. A closed sequence has thus
// made no ID in that second, and its successor starts there, above all the earlier IDs.

const (
	defaultMaxHold = 60 // seconds
	leastStep      = 100 * time.Millisecond
)

// The first call in a second runs the functions from here to firstValue. They lie together,
// because that call is cold: it pays for each page of code that it touches.

// followClock is given the first of n values that an add took from s, and the clock's
// second from before the add. It returns those values, or others if they will not do.
func (g *Generator) followClock(s *sequence, first, n uint64, now int64) (*sequence, uint64) {
	for {
		second := clampSecond(now)
		if s.secondOf(first) < uint64(second) {
			first = s.startSecond(second, first, n)
		}
		switch held := s.secondOf(first); {
		case first >= closed:
			s.nextValue.Store(closed) // so that the adds of many calls cannot wrap it
		case s.mayHold(held, second),
			s.mayHold(held, clampSecond(s.now().Second)): // the call may have been paused since it read now
			s.mustFit(first, n)
			return s, first
		}

		// The call takes its values before it shares next, so it changes the identity only once.
		next := s.successor()
		if first = next.add(n); g.replace(s, next) {
			return next, first
		}
		s = g.currentSequence()
		now, first = s.now().Second, s.add(n)
	}
}

// startSecond moves s on to a later second, and returns the first of n values there. If the
// clock was set, it closes s instead, and returns closed. If another call does either first,
// it takes the next n values. last is the value that the caller took before.
//
// The loop is lock-free. A swap fails only when another call has changed nextValue.
// If that call read an earlier second, it has its IDs and returns. If not, it comes
// here too, and the first swap to succeed ends the loop for all of them.
func (s *sequence) startSecond(second uint32, last, n uint64) uint64 {
	first := closed
	if s.keepsIdentity || !s.clockWasSet() {
		first = s.firstValue(uint64(second), last)
	} else {
		s.raiseSuccessorSecond(second) // before the swap, since any call may then make the successor
	}
	for {
		seen := s.nextValue.Load()
		if s.secondOf(seen) >= uint64(second) {
			return s.add(n)
		}
		if s.nextValue.CompareAndSwap(seen, first+n) {
			return first
		}
	}
}

// clockWasSet reports whether the clock's offset has moved by leastStep or more. If not, it
// notes the offset, so that a slow drift does not add up.
func (s *sequence) clockWasSet() bool {
	last := time.Duration(s.lastOffset.Load())
	offset := s.clockOffset(last)
	if (offset - last).Abs() >= leastStep {
		return true
	}
	s.lastOffset.CompareAndSwap(int64(last), int64(offset)) // unless a racing call noted a newer one
	return false
}

// clockOffset is [clock.Offset] on the system's clock. On any other, it stands still.
func (s *sequence) clockOffset(last time.Duration) time.Duration {
	switch {
	case s.offset != nil:
		return s.offset()
	case s.clock == nil:
		return clock.Offset(last)
	}
	return last
}

// firstValue returns where a second starts, given the last value before it. By default the
// counter is in the lower half of its range, which leaves room for 8,388,608 IDs before a carry.
func (s *sequence) firstValue(second, last uint64) uint64 {
	if s.start != nil {
		return second<<s.secondShift | uint64(s.start())
	}
	return second<<s.secondShift | quickRandom(s.seed, last, clock.Ticks())&(maxCounter>>1)
}

// mayHold reports whether s may stay on a second while the clock reads now.
func (s *sequence) mayHold(second uint64, now uint32) bool {
	return s.keepsIdentity || int64(second)-int64(now) <= s.maxHold
}

func (s *sequence) raiseSuccessorSecond(second uint32) {
	for {
		seen := s.successorSecond.Load()
		if seen >= uint64(second) || s.successorSecond.CompareAndSwap(seen, uint64(second)) {
			return
		}
	}
}

// successor returns a sequence like s, but with a random identity. It starts on the clock's
// second. If the clock has stepped back since s closed, it holds as s would have.
func (s *sequence) successor() *sequence {
	next := newLaneSequence(randomIdentity(), s.sources)
	next.maxHold, next.backdater = s.maxHold, s.backdater // NewAt keeps its count, and so its order

	lowest, now := s.successorSecond.Load(), clampSecond(s.now().Second)
	if lowest > uint64(now) && s.mayHold(lowest, now) {
		next.startAt(lowest)
	} else {
		next.startAt(uint64(now))
	}
	return next
}
