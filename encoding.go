package objectid

import (
	"encoding"
	"unsafe"

	"github.com/objectid/objectid/internal/hex24"
)

// MarshalText returns the digits of [ID.Hex]. They are also the form of an ID in
// JSON, XML and YAML.
func (id ID) MarshalText() ([]byte, error) {
	digits := new([hexLen]byte)
	hex24.Encode(digits, (*[rawLen]byte)(&id))
	return digits[:], nil
}

// UnmarshalText reads what [Parse] does, and empty text as the zero ID.
func (id *ID) UnmarshalText(b []byte) error {
	if len(b) == 0 {
		*id = ID{}
		return nil
	}
	return id.setHex(b)
}

// UnmarshalParam reads what [ID.UnmarshalText] does. gin and echo call it for path,
// query and form fields.
func (id *ID) UnmarshalParam(s string) error {
	if s == "" {
		*id = ID{}
		return nil
	}
	return id.store(Parse(s))
}

// UnmarshalFlag reads what [ID.UnmarshalParam] does. jessevdk/go-flags calls it.
func (id *ID) UnmarshalFlag(s string) error { return id.UnmarshalParam(s) }

// readYAML serves the ID types that are structs. YAML libraries read a map into any struct,
// and skip the keys that it lacks, so those types must refuse one. ID and Of are arrays,
// and need no method.
func readYAML(into encoding.TextUnmarshaler, unmarshal func(any) error) error {
	var digits string
	if err := unmarshal(&digits); err != nil {
		return err // as it is: yaml.v2 and v3 decode the rest only after an error of their own
	}
	return into.UnmarshalText([]byte(digits))
}

// AppendBinary appends the 12 bytes of id to b. The error is always nil.
func (id ID) AppendBinary(b []byte) ([]byte, error) { return append(b, id[:]...), nil }

// MarshalBinary returns the 12 bytes of id. They are also its form in gob.
func (id ID) MarshalBinary() ([]byte, error) { return id[:], nil }

// UnmarshalBinary reads exactly 12 bytes.
func (id *ID) UnmarshalBinary(b []byte) error { return id.store(FromBytes(b)) }

// ScanRedis reads 12 bytes or 24 hex digits. go-redis calls it for the fields of a
// hash, which it writes with [ID.MarshalBinary]. A plain key scans from 12 bytes only:
// if it holds hex, read the string and call [Parse].
func (id *ID) ScanRedis(s string) error {
	return id.setRawOrHex(unsafe.Slice(unsafe.StringData(s), len(s))) // it is only read
}

// setRawOrHex sets id to 12 bytes or to 24 hex digits.
func (id *ID) setRawOrHex(b []byte) error {
	switch len(b) {
	case rawLen:
		*id = ID(b)
		return nil
	case hexLen:
		return id.setHex(b)
	}
	return refuse(b, notRawOrHex)
}
