package objectid

import "time"

// A sequence follows the clock, unless that would repeat IDs. Then its generator takes a
// new sequence, with a random identity:
//
//	the clock                        the sequence
//	moves on                         starts the new second
//	steps back by up to maxHold      holds: it stays on the latest second that it has seen
//	steps back by more               is replaced, since it has used the seconds to come
//	jumps ahead by a second or more  is replaced, since it may have clones
//
// A process sees the last row when it is restored from a snapshot, and its clock is put right.

const defaultMaxHold = 60 // seconds

// followClock is given the first of n values that an add has taken. It returns that, or
// takes n others if those are behind the second now. It reports false if s must be replaced.
func (s *sequence) followClock(first, n uint64, now uint32) (uint64, bool) {
	if s.secondOf(first) < uint64(now) {
		// Check before the word moves, so that s never starts a second that was read after a jump.
		if !s.keepsIdentity && s.jumpedAhead() {
			return 0, false
		}
		first = s.startSecond(uint64(now), s.firstCounter(), n)
	}
	return first, s.keepsIdentity || !s.steppedBack(first, now)
}

// jumpedAhead reports whether the clock's offset has grown by a second or more. If not, it
// notes the offset, so that a step back cannot hide a later jump.
func (s *sequence) jumpedAhead() bool {
	last := time.Duration(s.lastOffset.Load()) // first, or a racing call could note a newer one
	offset := s.clockOffset()
	if offset-last >= time.Second {
		return true
	}
	s.lastOffset.Store(int64(offset))
	return false
}

// steppedBack reports whether a value is more than maxHold ahead of the clock. The
// caller may have been paused since it read now, so a fresh reading must agree.
func (s *sequence) steppedBack(value uint64, now uint32) bool {
	earliest := int64(s.secondOf(value)) - s.maxHold
	return int64(now) < earliest && int64(clampSecond(s.now().Second)) < earliest
}

// renewed returns a sequence like s, but with a random identity. It reads the clock again:
// now may be from before a jump ahead, and only a later second keeps the order.
func (s *sequence) renewed(now uint32) *sequence {
	next := newLaneSequence(randomIdentity(), s.sources)
	next.maxHold, next.backdated = s.maxHold, s.backdated // NewAt keeps its count, and so its order
	next.startAt(uint64(max(now, clampSecond(s.now().Second))))
	return next
}
