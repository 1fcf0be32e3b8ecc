package objectid

import (
	"math"
	"math/bits"
	"time"
)

// Compare returns -1, 0 or +1 as id sorts below, with or above other. The order
// is that of the bytes, as in MongoDB.
func (id ID) Compare(other ID) int {
	a, b := id.hi(), other.hi()
	if a == b {
		a, b = uint64(id.lo()), uint64(other.lo())
	}
	return bit(a > b) - bit(a < b)
}

// Equal reports whether id == other. It makes go-cmp show whole IDs in a diff.
func (id ID) Equal(other ID) bool { return id == other }

// bit compiles to code with no branch, so the processor has none to mispredict.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Less reports whether id sorts below other.
func (id ID) Less(other ID) bool { return below(id.hi(), id.lo(), &other) }

// below reports whether the ID made of hi and lo sorts below other. It subtracts
// other, and looks for a borrow.
func below(hi uint64, lo uint32, other *ID) bool {
	_, borrow := bits.Sub64(uint64(lo), uint64(other.lo()), 0)
	_, borrow = bits.Sub64(hi, other.hi(), borrow)
	return borrow != 0
}

// Next returns the ID just above id, or id if it is the highest. The result is a
// bound for queries: it may well be the next ID that [New] makes.
func (id ID) Next() ID {
	switch hi, lo := id.hi(), id.lo(); {
	case lo < math.MaxUint32:
		id.set(hi, lo+1)
	case hi < math.MaxUint64:
		id.set(hi+1, 0)
	}
	return id
}

// Prev returns the ID just below id, or id if it is the lowest.
func (id ID) Prev() ID {
	switch hi, lo := id.hi(), id.lo(); {
	case lo > 0:
		id.set(hi, lo-1)
	case hi > 0:
		id.set(hi-1, math.MaxUint32)
	}
	return id
}

// MinAt returns the lowest ID of the second that holds t, as a bound for queries.
// A time outside 1970-2106 counts as the nearer end of that range.
func MinAt(t time.Time) (id ID) {
	// With a shift in place of the rotation, the compiler would store a byte at a time.
	id.set(bits.RotateLeft64(uint64(clampSecond(t.Unix())), 32), 0)
	return id
}

// MaxAt is like [MinAt] but returns the highest ID of the second.
func MaxAt(t time.Time) ID { return join(clampSecond(t.Unix()), math.MaxUint64) }
