package objectid

import (
	"github.com/objectid/objectid/internal/hex24"
	"github.com/objectid/objectid/internal/pasted"
)

// Parse returns the ID that s spells as exactly 24 hex digits, in either case.
// For text that a person pasted, see [ParseAny].
func Parse(s string) (id ID, err error) {
	if !hex24.Decode((*[rawLen]byte)(&id), s) {
		return ID{}, refuse(s, notHex)
	}
	return id, nil
}

// ParseAny is like [Parse] but also reads the forms that people paste, where H
// is the 24 digits:
//
//	"H"  'H'  0xH  \xH
//	ObjectId("H")  ObjectId('H')  ObjectId(H)  ObjectIdHex("H")
//	new ObjectId("H")  bson.ObjectId("H")  BSON::ObjectId('H')
//	{"$oid": "H"}  {'$oid': 'H'}  {$oid: "H"}
//
// Names that end in a dot or two colons may stand before ObjectId, and one comma or
// semicolon may follow a form. ParseAny ignores letter case, and white space and
// byte-order marks outside the quotes. It refuses input over 1 KiB.
func ParseAny(s string) (id ID, err error) {
	if hex24.Decode((*[rawLen]byte)(&id), s) {
		return id, nil
	}
	if len(s) <= pasted.MaxLen {
		if digits, err := pasted.Unwrap(s); err == nil && hex24.Decode((*[rawLen]byte)(&id), digits) {
			return id, nil
		}
	}
	return ID{}, refuse(s, notPasted)
}

// MustParse is like [Parse] but panics on bad input. It is meant for constants.
func MustParse(s string) ID {
	id, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return id
}

// IsValid reports whether [Parse] accepts s.
func IsValid(s string) bool {
	var discard [rawLen]byte
	return hex24.Decode(&discard, s)
}

// Hex returns id as 24 lower-case hex digits, which sort as the IDs do.
func (id ID) Hex() string { return hex24.String((*[rawLen]byte)(&id)) }

// String is the same as [ID.Hex].
func (id ID) String() string { return id.Hex() }

// AppendText appends the digits of [ID.Hex] to b. The error is always nil.
func (id ID) AppendText(b []byte) ([]byte, error) {
	n := len(b)
	b = append(b, make([]byte, hexLen)...)
	hex24.Encode((*[hexLen]byte)(b[n:]), (*[rawLen]byte)(&id))
	return b, nil
}

// setHex sets id to the 24 hex digits in b. If b is anything else, it leaves id
// alone and returns Parse's error.
func (id *ID) setHex(b []byte) error {
	var parsed ID
	if !hex24.DecodeBytes((*[rawLen]byte)(&parsed), b) {
		return refuse(b, notHex)
	}
	id.set(parsed.hi(), parsed.lo())
	return nil
}
