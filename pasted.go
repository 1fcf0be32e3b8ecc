package objectid

import (
	"fmt"
	"strings"
	"unicode"
)

// maxPasted is the most bytes that ParseAny reads.
const maxPasted = 1024

// ParseAny is like [Parse] but also reads the forms that people paste, where H
// is the 24 digits:
//
//	"H"  'H'
//	ObjectId("H")  ObjectId('H')  ObjectId(H)  new ObjectId("H")  ObjectIdHex("H")
//	{"$oid": "H"}  {'$oid': 'H'}  {$oid: "H"}
//	0xH  \xH
//
// Letter case is free, as are white space and byte-order marks outside the
// quotes. It refuses input over 1 KiB.
func ParseAny(s string) (ID, error) {
	if len(s) > maxPasted {
		return ID{}, invalid(s, fmt.Sprintf("too long: %d bytes, the limit is %d", len(s), maxPasted))
	}
	digits, cause := unwrap(s)
	switch {
	case cause == "" && IsValid(digits):
		return Parse(digits)
	case holdsSeveral(s):
		return ID{}, invalid(s, severalIDs)
	case cause != "":
		return ID{}, invalid(s, cause)
	case digits == "":
		return ID{}, invalid(s, digitsFault(digits))
	}
	// Quote the digits alone, since a position counts from their start.
	return ID{}, invalid(digits, digitsFault(digits))
}

// unwrap returns what stands in the place of H in one of ParseAny's forms, or
// names the fault in the wrapping.
func unwrap(s string) (digits, cause string) {
	s = trimPadding(s)
	if rest, ok := cutWord(s, "0x", `\x`); ok {
		return rest, ""
	}
	if rest, ok := cutWord(s, "{"); ok {
		return unwrapObject(rest)
	}
	call := s
	if rest, ok := cutWord(s, "new"); ok && rest != trimPadding(rest) {
		call = trimPadding(rest)
	}
	if rest, ok := cutWord(call, "objectidhex", "objectid"); ok {
		rest, opened := strings.CutPrefix(trimPadding(rest), "(")
		rest, closed := strings.CutSuffix(rest, ")")
		if !opened || !closed {
			return "", `unbalanced or missing parentheses, want ObjectId("...")`
		}
		s = trimPadding(rest)
	}
	return unquote(s)
}

// unwrapObject is unwrap for what follows an opening brace.
func unwrapObject(s string) (digits, cause string) {
	s, closed := strings.CutSuffix(s, "}")
	if !closed {
		return "", "unbalanced braces"
	}
	key, value, _ := strings.Cut(s, ":")
	rest, isOID := cutWord(trimPadding(key), `"$oid"`, `'$oid'`, `$oid`)
	value = trimPadding(value)
	if !isOID || rest != "" || strings.IndexAny(value, quotes) != 0 || strings.Contains(value, ",") {
		return "", wantOID
	}
	return unquote(value)
}

const (
	quotes           = `"'`
	unbalancedQuotes = "unbalanced quotes"
)

// unquote strips a pair of quotes from s, if it has one.
func unquote(s string) (digits, cause string) {
	if strings.IndexAny(s, quotes) == 0 && len(s) >= 2 && s[0] == s[len(s)-1] {
		return s[1 : len(s)-1], ""
	}
	if strings.Count(s, `"`)%2 != 0 || strings.Count(s, "'")%2 != 0 {
		return "", unbalancedQuotes
	}
	return s, ""
}

// cutWord strips the first of words that s starts with, in any letter case.
func cutWord(s string, words ...string) (rest string, found bool) {
	for _, word := range words {
		if strings.EqualFold(prefix(s, len(word)), word) {
			return s[len(word):], true
		}
	}
	return s, false
}

func trimPadding(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}
