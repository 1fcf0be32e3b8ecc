package objectid

import "time"

// A sequence follows the clock, unless that would repeat IDs. Then its generator takes a
// new sequence, with a random identity:
//
//	the clock                      the sequence
//	moves on                       starts the new second
//	steps back by up to maxHold    holds: it stays on the latest second that it has seen
//	steps back by more             is replaced, since it has used the seconds to come
//	jumps ahead of the boot clock  is replaced, since it may have clones
//
// The last row is what a process sees when it is restored from a snapshot, and its clock
// is put right. A pause or a laptop's sleep moves both clocks alike.

const (
	// jumpSeconds is the default of maxHold. The boot time may move that far too.
	jumpSeconds = 60

	// keepIdentity is the maxHold of a sequence that is never replaced.
	keepIdentity = 0
)

// followClock is given the first of n values that an add has taken. It returns that, or
// takes n others if those are behind the second now. It reports false if s must be replaced.
func (s *sequence) followClock(first, n uint64, now uint32) (uint64, bool) {
	if s.secondOf(first) < uint64(now) {
		// Check before the word moves, so that every racing call sees the gap too.
		if s.jumpedAhead(first, now) {
			return 0, false
		}
		first = s.startSecond(uint64(now), s.firstCounter(), n)
	}
	return first, !s.steppedBack(first, now)
}

// jumpedAhead reports whether the clock has jumped ahead of the boot clock. That takes
// system calls, so it looks only if the value is old enough for a jump to lie between.
func (s *sequence) jumpedAhead(value uint64, now uint32) bool {
	return s.maxHold != keepIdentity && uint64(now)-s.secondOf(value) >= jumpSeconds &&
		s.bootTime()-s.booted > jumpSeconds*time.Second
}

// steppedBack reports whether a value is more than maxHold ahead of the clock. The
// caller may have been paused since it read now, so a fresh reading must agree.
func (s *sequence) steppedBack(value uint64, now uint32) bool {
	earliest := int64(s.secondOf(value)) - s.maxHold
	return s.maxHold != keepIdentity && int64(now) < earliest && int64(clampSecond(s.now().Second)) < earliest
}

// renewed returns a sequence like s, but with a random identity and on the second now.
// NewAt keeps its count, and so its order.
func (s *sequence) renewed(now uint32) *sequence {
	next := newLaneSequence(randomIdentity(), s.sources)
	next.maxHold, next.backdated = s.maxHold, s.backdated
	next.startAt(uint64(now))
	return next
}
