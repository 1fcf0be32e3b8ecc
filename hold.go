package objectid

// After the clock steps back, the word holds: it stays on the latest second that it has
// seen. A hold is long while the word is more than a minute ahead of the clock.
//
// A full counter usually carries into a lane. But lanes are other hosts' machine numbers,
// and hosts that were held on one second for days would walk through each other's. So in
// a long hold, a full counter moves the word to the next second instead.
//
// A word that moved at every full counter could outrun the clock for good. So it moves
// once in two seconds at most, and borrows lanes in between. Here the clock has stepped
// back from 1000 to 400, and the counter fills once a second:
//
//	clock   the word goes to       because                             seconds ahead
//	400     second 1001, lane 0    it has not moved yet                601
//	401     second 1001, lane 1    it moved one second ago             600
//	402     second 1002, lane 0    it moved two seconds ago            600
//	403     second 1002, lane 1    it moved one second ago             599
//
// The clock gains one second in every two. A clock that keeps jumping by two seconds or
// more allows a move at each jump, and may then never catch up with a very busy word.
//
// The field lastMove of a sequence is one number, so that one swap changes both halves:
//
//	| the second that the word moved to (32) | the clock's second then (32) |

// longHold is how many seconds the word may be ahead of the clock and still use lanes freely.
const longHold = 60

// followClock is given the first of n values that an add has taken. It returns
// that, or takes n others if those are behind the second now or in a forbidden lane.
func (s *sequence) followClock(first, n uint64, now uint32) uint64 {
	if s.secondOf(first) < uint64(now) {
		first = s.startSecond(uint64(now), s.firstCounter(), n)
	}
	return s.leaveLanes(first, n, now)
}

// leaveLanes returns first, unless the n values from there touch a lane during a
// long hold. Then it takes n values from the next second instead.
func (s *sequence) leaveLanes(first, n uint64, now uint32) uint64 {
	for (first|(first+n-1))&s.laneMask != 0 && s.secondOf(first) < lastSecond && s.isAhead(first, now, longHold) {
		next := s.secondOf(first) + 1
		if !s.mayMoveTo(next) {
			break
		}
		first = s.startSecond(next, 0, n)
	}
	return first
}

// mayMoveTo reports whether a long hold may go on to the second next, and if so
// notes the move. It says no until the clock is two seconds from the last one.
func (s *sequence) mayMoveTo(next uint64) bool {
	for {
		move := s.lastMove.Load()
		if move>>32 >= next { // another call has decided it
			return true
		}
		now := clampSecond(s.now().Second)        // read after move, so that no pause makes it the older
		since := int64(now) - int64(uint32(move)) // below zero after a step back
		if move>>32 == next-1 && -2 < since && since < 2 {
			return false
		}
		if s.lastMove.CompareAndSwap(move, next<<32|uint64(now)) {
			return true
		}
	}
}

// isAhead reports whether a value is more than the given seconds ahead of the
// clock. The caller may have been paused since it read now, so a fresh reading
// must agree.
func (s *sequence) isAhead(value uint64, now uint32, seconds int64) bool {
	earliest := int64(s.secondOf(value)) - seconds
	return int64(now) < earliest && int64(clampSecond(s.now().Second)) < earliest
}
