package objectid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/objectid/objectid/internal/hex24"
)

// Parse returns the ID that s spells as exactly 24 hex digits, in either case.
// For text that a person pasted, see [ParseAny].
func Parse(s string) (id ID, err error) {
	if !hex24.Decode((*[rawLen]byte)(&id), s) {
		return ID{}, parseError(s)
	}
	return id, nil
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
	if cap(b)-n < hexLen { // Grow checks too, but more slowly
		b = slices.Grow(b, hexLen)
	}
	hex24.Encode((*[hexLen]byte)(b[n:n+hexLen]), (*[rawLen]byte)(&id))
	return b[:n+hexLen], nil
}

// parseBytes is Parse without a copy of overlong input.
func parseBytes(b []byte) (ID, error) {
	if len(b) != hexLen {
		return ID{}, parseError(b)
	}
	return Parse(string(b))
}

// parseError explains why input is not 24 hex digits.
func parseError[T text](input T) error {
	if len(input) > maxPasted {
		return invalid(input, fmt.Sprintf("too long: %d bytes, want %d hex digits", len(input), hexLen))
	}
	s := strings.Clone(string(input)) // or every caller's input would escape to the heap
	if IsValid(trimPadding(s)) {
		return invalid(s, "white space or a byte-order mark around the digits; ParseAny accepts that")
	}
	switch digits, cause := unwrap(s); {
	case cause == "" && IsValid(digits):
		return invalid(s, "quotes, a prefix or a wrapper around the digits; ParseAny accepts that")
	case cause == unbalancedQuotes:
		return invalid(s, cause+", want 24 hex digits alone")
	}
	return invalid(s, digitsFault(s))
}

// digitsFault names what keeps s from being 24 hex digits.
func digitsFault(s string) string {
	if s == "" {
		return "empty, want 24 hex digits"
	}
	if holdsSeveral(s) {
		return severalIDs
	}
	if i := strings.IndexFunc(s, notHex); i >= 0 {
		_, size := utf8.DecodeRuneInString(s[i:])
		return fmt.Sprintf("%s at position %d is not a hex digit", strconv.Quote(s[i:i+size]), i+1)
	}
	return fmt.Sprintf("%d hex digits, want %d", len(s), hexLen)
}

const severalIDs = "more than one ID"

func holdsSeveral(s string) bool {
	ids := 0
	for _, run := range strings.FieldsFunc(s, notHex) {
		if len(run)%hexLen == 0 {
			ids += len(run) / hexLen
		}
	}
	return ids > 1
}

func notHex(r rune) bool { return !strings.ContainsRune("0123456789abcdefABCDEF", r) }
