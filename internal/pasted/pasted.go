// Package pasted knows the forms in which people paste an ID, and names what is
// wrong with text that is no ID.
package pasted

import (
	"errors"
	"strings"
	"unicode"
)

// MaxLen is the most bytes that callers may pass to this package.
const MaxLen = 1024

// The faults that a wrapper can have.
var (
	errParentheses = errors.New(`unbalanced or missing parentheses, want ObjectId("...")`)
	errBraces      = errors.New("unbalanced braces")
	errQuotes      = errors.New("unbalanced quotes")

	// ErrNotOID is the fault of any object but {"$oid": "..."}.
	ErrNotOID = errors.New(`want an object whose one key, "$oid", holds a string of 24 hex digits`)
)

const quotes = `"'`

// Unwrap returns the text that stands in the place of the digits, in one of the
// forms that objectid.ParseAny lists. It does not check that text.
func Unwrap(s string) (digits string, err error) {
	s = trimPadding(s)
	if strings.HasSuffix(s, ",") || strings.HasSuffix(s, ";") {
		s = trimPadding(s[:len(s)-1])
	}
	return unwrapValue(s)
}

func unwrapValue(s string) (digits string, err error) {
	if rest, ok := cutConstructor(s); ok {
		return unwrapArgument(rest)
	}
	if rest, ok := cutWord(s, "0x", `\x`); ok {
		return rest, nil
	}
	if rest, ok := cutWord(s, "{"); ok {
		return unwrapObject(rest)
	}
	return unquote(s)
}

// cutConstructor strips a name such as ObjectId or new mongoose.Types.ObjectId.
func cutConstructor(s string) (rest string, found bool) {
	if rest, ok := cutWord(s, "new"); ok && rest != trimPadding(rest) {
		s = trimPadding(rest)
	}
	if rest, ok := cutWord(skipQualifiers(s), "objectidhex", "objectid"); ok {
		return rest, true
	}
	return cutWord(s, "objectidhex", "objectid")
}

// skipQualifiers strips each leading name that ends in a dot or two colons.
func skipQualifiers(s string) string {
	for {
		end := strings.IndexAny(s, ".:(") // the parenthesis only stops the search early
		if end < 0 {
			return s
		}
		rest, ok := cutWord(s[end:], ".", "::")
		if !ok || !isName(s[:end]) {
			return s
		}
		s = rest
	}
}

func isName(s string) bool {
	startsWell := s != "" && (s[0] < '0' || s[0] > '9')
	return startsWell && strings.TrimLeftFunc(s, inName) == ""
}

func inName(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

// unwrapArgument unwraps what follows a constructor's name.
func unwrapArgument(s string) (digits string, err error) {
	s, opened := strings.CutPrefix(trimPadding(s), "(")
	s, closed := strings.CutSuffix(s, ")")
	if !opened || !closed {
		return "", errParentheses
	}
	return unquote(trimPadding(s))
}

// unwrapObject unwraps what follows an opening brace.
func unwrapObject(s string) (digits string, err error) {
	s, closed := strings.CutSuffix(s, "}")
	if !closed {
		return "", errBraces
	}
	key, value, _ := strings.Cut(s, ":")
	rest, isOID := cutWord(trimPadding(key), `"$oid"`, `'$oid'`, `$oid`)
	value = trimPadding(value)
	if !isOID || rest != "" || strings.IndexAny(value, quotes) != 0 || strings.Contains(value, ",") {
		return "", ErrNotOID
	}
	return unquote(value)
}

// unquote strips a pair of quotes from s, if it has one.
func unquote(s string) (digits string, err error) {
	if strings.IndexAny(s, quotes) == 0 && len(s) >= 2 && s[0] == s[len(s)-1] {
		return s[1 : len(s)-1], nil
	}
	if strings.Count(s, `"`)%2 != 0 || strings.Count(s, "'")%2 != 0 {
		return "", errQuotes
	}
	return s, nil
}

// cutWord strips the first of words that s starts with, in any letter case.
func cutWord(s string, words ...string) (rest string, found bool) {
	for _, word := range words {
		if len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) {
			return s[len(word):], true
		}
	}
	return s, false
}

// trimPadding strips white space and byte-order marks.
func trimPadding(s string) string {
	if s != "" && isGraphicASCII(s[0]) && isGraphicASCII(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}

func isGraphicASCII(c byte) bool { return '!' <= c && c <= '~' }
