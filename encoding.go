package objectid

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/objectid/objectid/internal/hex24"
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
	return id.store(parseBytes(b))
}

// AppendBinary appends the 12 bytes of id to b. The error is always nil.
func (id ID) AppendBinary(b []byte) ([]byte, error) { return append(b, id[:]...), nil }

// MarshalBinary returns the 12 bytes of id. They are also its form in gob.
func (id ID) MarshalBinary() ([]byte, error) { return id[:], nil }

// UnmarshalBinary reads exactly 12 bytes.
func (id *ID) UnmarshalBinary(b []byte) error { return id.store(FromBytes(b)) }

// UnmarshalJSON reads a string of 24 hex digits, alone or as MongoDB's
// {"$oid": "..."}. An empty string is the zero ID, and null changes nothing.
func (id *ID) UnmarshalJSON(b []byte) error {
	if len(b) == hexLen+2 && b[0] == '"' && b[hexLen+1] == '"' {
		var parsed ID
		if hex24.Decode((*[rawLen]byte)(&parsed), string(b[1:hexLen+1])) {
			*id = parsed
			return nil
		}
	}
	switch string(bytes.Trim(b, " \t\r\n")) {
	case `null`:
		return nil
	case `""`:
		*id = ID{}
		return nil
	}
	return id.store(parseJSON(b))
}

const wantOID = `want an object whose one key, "$oid", holds a string of 24 hex digits`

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
	return ID{}, invalid(b, wantOID)
}

// Format prints the 24 digits for %v, %s and %x, in upper case for %X and quoted
// for %q, and a Go expression for %#v. Widths work as for a string.
func (id ID) Format(f fmt.State, verb rune) {
	s := id.Hex()
	switch verb {
	case 'v':
		if f.Flag('#') {
			s = `objectid.MustParse("` + s + `")`
		}
		verb = 's'
	case 'x', 'X':
		if f.Flag('#') {
			s = "0x" + s
		}
		if verb == 'X' {
			s = strings.ToUpper(s)
		}
		verb = 's'
	case 's', 'q':
	default:
		s, verb = "%!"+string(verb)+"(objectid.ID="+s+")", 's'
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), s) // Format has no way to report an error
}

// store sets id to the result of a decode, unless that failed.
func (id *ID) store(decoded ID, err error) error {
	if err == nil {
		*id = decoded
	}
	return err
}
