package objectid

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/objectid/objectid/internal/hex24"
	"github.com/objectid/objectid/internal/pasted"
)

const (
	maxJSON         = 4096
	jsonNull        = `null`
	jsonEmptyString = `""`
	quotedLen       = hexLen + len(jsonEmptyString)
)

// UnmarshalJSON reads a string of 24 hex digits, alone or as MongoDB's
// {"$oid": "..."}. An empty string is the zero ID, and null changes nothing. It
// refuses input over 4 KiB.
func (id *ID) UnmarshalJSON(b []byte) error {
	if looksUsual(b) && id.setHex(b[1:quotedLen-1]) == nil {
		return nil
	}
	if len(b) > maxJSON {
		return invalid(b, tooLong(len(b), maxJSON))
	}
	value := trimJSON(b)
	switch string(value) {
	case jsonNull:
		return nil
	case jsonEmptyString:
		*id = ID{}
		return nil
	}
	if digits, ok := plainJSONString(value); ok {
		return id.setHex(digits)
	}
	return id.store(parseJSON(b))
}

// looksUsual reports whether b is 24 bytes in quotes, as the JSON of an ID nearly always is.
func looksUsual(b []byte) bool { return len(b) == quotedLen && b[0] == '"' && b[quotedLen-1] == '"' }

// putQuotedHex writes the digits of id, in quotes, to dst.
func (id *ID) putQuotedHex(dst *[quotedLen]byte) {
	dst[0], dst[quotedLen-1] = '"', '"'
	hex24.Encode((*[hexLen]byte)(dst[1:]), (*[rawLen]byte)(id))
}

// isEmptyJSON reports whether b is null or "", with any white space around it.
func isEmptyJSON(b []byte) bool {
	value := trimJSON(b)
	return len(b) <= maxJSON && (string(value) == jsonNull || string(value) == jsonEmptyString)
}

func trimJSON(b []byte) []byte {
	for len(b) > 0 && isJSONSpace(b[0]) {
		b = b[1:]
	}
	for len(b) > 0 && isJSONSpace(b[len(b)-1]) {
		b = b[:len(b)-1]
	}
	return b
}

func isJSONSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n') }

// plainJSONString returns the text of a string, alone or in {"$oid": "..."}, if that text
// needs no decoding. value has no white space around it.
func plainJSONString(value []byte) (content []byte, ok bool) {
	if member, isObject := inside(value, '{', '}'); isObject {
		afterKey, hasKey := bytes.CutPrefix(trimJSON(member), []byte(`"$oid"`))
		afterColon, hasColon := bytes.CutPrefix(trimJSON(afterKey), []byte(":"))
		if !hasKey || !hasColon {
			return nil, false
		}
		value = trimJSON(afterColon)
	}
	content, ok = inside(value, '"', '"')
	return content, ok && !slices.ContainsFunc(content, needsDecoding)
}

func needsDecoding(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }

// inside returns b without its first and last bytes, if those are the ones given.
func inside(b []byte, first, last byte) ([]byte, bool) {
	if len(b) < 2 || b[0] != first || b[len(b)-1] != last {
		return nil, false
	}
	return b[1 : len(b)-1], true
}

// parseJSON reads any JSON, slowly. It reads tokens, because decoding into a struct or a
// map would let a repeated key pass.
func parseJSON(b []byte) (ID, error) {
	if !json.Valid(b) {
		return ID{}, invalid(b, "malformed JSON")
	}
	if first := trimJSON(b)[0]; first != '"' && first != '{' {
		return ID{}, refuse(b, wrongJSONType)
	}
	decoder := json.NewDecoder(bytes.NewReader(b))
	next := func() json.Token {
		token, _ := decoder.Token() // nil on failure, which matches nothing below
		return token
	}
	if s, ok := next().(string); ok {
		return Parse(s)
	}
	if next() == "$oid" { // the first token was the brace
		if s, ok := next().(string); ok && next() == json.Delim('}') {
			return Parse(s)
		}
	}
	return ID{}, invalid(b, pasted.ErrNotOID.Error())
}
