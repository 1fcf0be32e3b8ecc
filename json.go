package objectid

import (
	"bytes"
	"encoding/json"

	"github.com/objectid/objectid/internal/pasted"
)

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
