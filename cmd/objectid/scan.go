package main

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	idDigits = 24
	nearly   = 2 // how many digits a near miss has too many or too few

	longestWord = len("0x") + idDigits + nearly
)

// scan calls found, in order, with each word of r that is 22 to 26 hex digits
// after an optional 0x or \x, or an escaped \n, \r or \t as in a JSON log. It holds
// one short word at a time.
func scan(r io.Reader, found func(digits []byte, line int64) error) error {
	next := characters(r)
	var (
		word       = make([]byte, 0, longestWord+1) // cut off once it is too long
		line       = int64(1)
		previous   rune
		beforeWord rune
		inEscape   bool // in a terminal's colour code, such as ESC [ 0 m
	)
	for {
		c, err := next()
		end := errors.Is(err, io.EOF)
		if err != nil && !end {
			return err
		}
		if inEscape {
			inEscape = c == ';' || '0' <= c && c <= '9'
			if inEscape || isASCIILetter(c) {
				continue
			}
		}
		if !end && inWord(c) {
			if len(word) == 0 {
				beforeWord = previous
			}
			if len(word) <= longestWord {
				word = append(word, byte(min(c, utf8.RuneSelf)))
			}
			previous = c
			continue
		}

		if digits := hexRun(word, beforeWord); digits != nil {
			if err := found(digits, line); err != nil {
				return err
			}
		}
		if end {
			return nil
		}
		if c == '\r' || c == '\n' && previous != '\r' {
			line++
		}
		word, inEscape, previous = word[:0], c == '[' && previous == '\x1b', c
	}
}

// inWord counts only letters that have a case: scripts that have none, such as
// Chinese, put no space around an ID.
func inWord(c rune) bool {
	if c < utf8.RuneSelf {
		return isASCIILetter(c) || '0' <= c && c <= '9' || c == '_'
	}
	return unicode.IsLower(c) || unicode.IsUpper(c)
}

func isASCIILetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// hexRun returns the digits of word if it is an ID or a near miss, or else nil.
func hexRun(word []byte, before rune) []byte {
	if len(word) < idDigits-nearly {
		return nil
	}
	if word[0] == '0' && word[1]|0x20 == 'x' {
		word = word[2:]
	} else if before == '\\' && strings.IndexByte("xXnrt", word[0]) >= 0 {
		word = word[1:]
	}
	if len(word) < idDigits-nearly || len(word) > idDigits+nearly || len(bytes.TrimLeft(word, "0123456789abcdefABCDEF")) > 0 {
		return nil
	}
	return word
}
