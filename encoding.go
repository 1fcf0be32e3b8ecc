package objectid

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/objectid/objectid/internal/pasted"
)

// MarshalText returns the digits of [ID.Hex]. They are also the form of an ID in
// JSON, XML and YAML.
func (id ID) MarshalText() ([]byte, error) { return id.AppendText(make([]byte, 0, hexLen)) }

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

// AppendBinary appends the 12 bytes of id to b. The error is always nil.
func (id ID) AppendBinary(b []byte) ([]byte, error) { return append(b, id[:]...), nil }

// MarshalBinary returns the 12 bytes of id. They are also its form in gob.
func (id ID) MarshalBinary() ([]byte, error) { return id[:], nil }

// UnmarshalBinary reads exactly 12 bytes.
func (id *ID) UnmarshalBinary(b []byte) error { return id.store(FromBytes(b)) }

// ScanRedis reads 12 bytes or 24 hex digits. go-redis calls it for the fields of a
// hash, which it writes with [ID.MarshalBinary]. A plain key scans from 12 bytes only:
// if it holds hex, read the string and call [Parse].
func (id *ID) ScanRedis(s string) error { return setRawOrHex(id, s) }

// setRawOrHex sets id to 12 bytes or to 24 hex digits.
func setRawOrHex[T text](id *ID, input T) error {
	switch len(input) {
	case rawLen:
		copy(id[:], input)
		return nil
	case hexLen:
		return id.setHex([]byte(input))
	}
	return invalid(input, fmt.Sprintf("%d bytes, want %d bytes or %d hex digits", len(input), rawLen, hexLen))
}

const (
	maxJSON         = 4096
	jsonNull        = `null`
	jsonEmptyString = `""`
)

// UnmarshalJSON reads a string of 24 hex digits, alone or as MongoDB's
// {"$oid": "..."}. An empty string is the zero ID, and null changes nothing. It
// refuses input over 4 KiB.
func (id *ID) UnmarshalJSON(b []byte) error {
	if len(b) == hexLen+2 && b[0] == '"' && b[hexLen+1] == '"' && id.setHex(b[1:hexLen+1]) == nil {
		return nil
	}
	switch {
	case len(b) > maxJSON:
		return invalid(b, tooLong(len(b), maxJSON))
	case isJSON(b, jsonNull):
		return nil
	case isJSON(b, jsonEmptyString):
		*id = ID{}
		return nil
	}
	return id.store(parseJSON(b))
}

// isJSON reports whether b is literal, with any white space around it.
func isJSON(b []byte, literal string) bool {
	return len(b) <= maxJSON && string(bytes.Trim(b, " \t\r\n")) == literal
}

// parseJSON reads tokens, because decoding into a struct or a map would let a
// repeated key pass.
func parseJSON(b []byte) (ID, error) {
	if !json.Valid(b) {
		return ID{}, invalid(b, "malformed JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(b))
	next := func() json.Token {
		token, _ := decoder.Token() // nil on failure, which matches nothing below
		return token
	}
	first := next()
	if s, ok := first.(string); ok {
		return Parse(s)
	}
	if first != json.Delim('{') {
		return ID{}, invalid(b, `wrong JSON type, want a string of 24 hex digits or {"$oid": "..."}`)
	}
	if next() == "$oid" {
		if s, ok := next().(string); ok && next() == json.Delim('}') {
			return Parse(s)
		}
	}
	return ID{}, invalid(b, pasted.ErrNotOID.Error())
}
