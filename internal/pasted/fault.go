package pasted

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	idDigits   = 24
	severalIDs = "more than one ID"
)

// ParseFault names what keeps s from being 24 hex digits alone.
func ParseFault(s string) string {
	if isID(trimPadding(s)) {
		return "white space or a byte-order mark around the digits; ParseAny accepts that"
	}
	switch digits, err := unwrapValue(trimPadding(s)); {
	case isID(digits):
		return "quotes, a prefix or a wrapper around the digits; ParseAny accepts that"
	case errors.Is(err, errQuotes):
		return err.Error() + ", want 24 hex digits alone"
	}
	return digitsFault(s)
}

// ParseAnyFault names what keeps s from being any pasted form of an ID. It also
// returns the part of s that the fault is about.
func ParseAnyFault(s string) (part, fault string) {
	switch digits, err := Unwrap(s); {
	case holdsSeveral(s):
		return s, severalIDs
	case err != nil:
		return s, err.Error()
	case digits == "":
		return s, digitsFault(digits)
	default: // a position counts from the start of the digits
		return digits, digitsFault(digits)
	}
}

func digitsFault(s string) string {
	if s == "" {
		return "empty, want 24 hex digits"
	}
	if holdsSeveral(s) {
		return severalIDs
	}
	if i := strings.IndexFunc(s, notHex); i >= 0 {
		_, size := utf8.DecodeRuneInString(s[i:])
		return fmt.Sprintf("%q at position %d is not a hex digit", s[i:i+size], i+1)
	}
	return fmt.Sprintf("%d hex digits, want %d", len(s), idDigits)
}

func holdsSeveral(s string) bool {
	ids := 0
	for run := range strings.FieldsFuncSeq(s, notHex) {
		if len(run)%idDigits == 0 {
			ids += len(run) / idDigits
		}
	}
	return ids > 1
}

func isID(s string) bool { return len(s) == idDigits && !strings.ContainsFunc(s, notHex) }

func notHex(r rune) bool { return r >= utf8.RuneSelf || !isHex[r] }

var isHex = func() (table [utf8.RuneSelf]bool) {
	for _, digit := range "0123456789abcdefABCDEF" {
		table[digit] = true
	}
	return table
}()
