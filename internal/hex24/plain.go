// Package hex24 converts between 12 bytes and 24 hex digits.
//
// Encode writes lower case. Decode reads either case, and reports whether s is
// exactly 24 hex digits; if it is not, dst holds garbage. Both use SSE2 on amd64,
// and this file's plain Go elsewhere and under the purego build tag.
package hex24

import "encoding/binary"

// pairs holds the two digits of each byte value.
var pairs = func() (table [256][2]byte) {
	const alphabet = "0123456789abcdef"
	for b := range table {
		table[b] = [2]byte{alphabet[b>>4], alphabet[b&15]}
	}
	return table
}()

func encodePlain(dst *[24]byte, src *[12]byte) {
	for i, b := range src {
		*(*[2]byte)(dst[2*i:]) = pairs[b]
	}
}

// Decoding works on eight digits at a time, one in each byte of a uint64. A byte
// value times each is that value in all eight.
const each = 0x0101010101010101

func decodePlain(dst *[12]byte, s string) bool {
	if len(s) != 24 {
		return false
	}
	be := binary.BigEndian
	a, badA := nibbles(be.Uint64([]byte(s[0:8])))
	b, badB := nibbles(be.Uint64([]byte(s[8:16])))
	c, badC := nibbles(be.Uint64([]byte(s[16:24])))
	be.PutUint64(dst[0:], uint64(gather(a))<<32|uint64(gather(b)))
	be.PutUint32(dst[8:], gather(c))
	return badA|badB|badC == 0
}

// gather packs eight nibbles, one in each byte of x.
func gather(x uint64) uint32 {
	x = (x | x>>4) & 0x00ff00ff00ff00ff
	x = (x | x>>8) & 0x0000ffff0000ffff
	return uint32(x | x>>16)
}

// digits turns eight nibbles into lower-case digits.
func digits(n uint64) uint64 {
	overNine := (n + 6*each) >> 4 & each
	return n + '0'*each + overNine*('a'-'0'-10)
}

// nibbles undoes digits, for either case. A byte that is no hex digit does not
// survive the round trip, and leaves bits set in bad.
func nibbles(text uint64) (n, bad uint64) {
	letter := text >> 6 & each
	n = (text&(0x0f*each) + letter*9) & (0x0f * each)
	lowerCase := text | letter<<5
	return n, digits(n) ^ lowerCase
}
