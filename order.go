package objectid

import (
	"math"
	"math/bits"
	"time"
)

// Compare returns -1, 0 or +1 as id sorts below, with or above other. The order
// is that of the bytes, as in MongoDB.
func (id ID) Compare(other ID) int {
	a, b := uint64(id.second()), uint64(other.second())
	if a == b {
		a, b = id.tail(), other.tail()
	}
	return bit(a > b) - bit(a < b)
}

// bit compiles to no branch, so there is none to mispredict.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Less reports whether id sorts below other.
func (id ID) Less(other ID) bool { return below(id.second(), id.tail(), &other) }

// below reports whether the ID made of second and tail sorts below other, which
// is when subtracting other borrows.
func below(second uint32, tail uint64, other *ID) bool {
	_, borrow := bits.Sub64(tail, other.tail(), 0)
	return uint64(second) < uint64(other.second())+borrow
}

// Next returns the ID just above id, or id if it is the highest. The result is a
// bound for queries: it may well be the next ID that [New] makes.
func (id ID) Next() ID {
	second, tail := id.second(), id.tail()
	switch {
	case tail < math.MaxUint64:
		return join(second, tail+1)
	case second < lastSecond:
		return join(second+1, 0)
	}
	return id
}

// Prev returns the ID just below id, or id if it is the lowest.
func (id ID) Prev() ID {
	second, tail := id.second(), id.tail()
	switch {
	case tail > 0:
		return join(second, tail-1)
	case second > 0:
		return join(second-1, math.MaxUint64)
	}
	return id
}

// MinAt returns the lowest ID of the second that holds t, as a bound for queries.
// A time outside 1970-2106 counts as the nearer end of that range.
func MinAt(t time.Time) ID { return join(clampSecond(t.Unix()), 0) }

// MaxAt is like [MinAt] but returns the highest ID of the second.
func MaxAt(t time.Time) ID { return join(clampSecond(t.Unix()), math.MaxUint64) }
