package main

import (
	"bytes"
	"strings"
)

// escapes are the ways in which logs write a character that separates words. In
// them, H is any hex digit and O is any octal digit.
var escapes = []string{
	`%HH`, `%25HH`, `%2525HH`, // a URL, escaped once, twice or three times
	`\xHH`, `\uHHHH`, `\UHHHHHHHH`, `\OOO`,
	`\n`, `\r`, `\t`, `\a`, `\b`, `\e`, `\f`, `\v`, `\0`,
	`^I`, `^M`, // cat -A
	`#OOO`,     // syslog
	`\x`, `\X`, // PostgreSQL's prefix for bytes
}

// colourStarts are the ways in which logs write the ESC [ of a terminal's code.
var colourStarts = []string{"\x1b[", `\u001b[`, `\u001B[`, `\x1b[`, `\x1B[`, `\033[`, `#033[`, `\e[`, `^[[`}

// wordCanFollow reports whether text ends in a separator or an escape, with an
// optional 0x after it.
func wordCanFollow(text []byte) bool {
	if endsWith(text, "0x") || endsWith(text, "0X") {
		return endsInBreak(text) || endsInBreak(text[:len(text)-2]) // ESC[0x is a code too
	}
	return endsInBreak(text)
}

func endsInBreak(text []byte) bool {
	last := text[len(text)-1]
	if !inWord(last) || endsWithAny(text, escapes) {
		return true
	}
	return isLetter(last) && endsWithAny(bytes.TrimRight(text[:len(text)-1], "0123456789;:"), colourStarts)
}

func endsWithAny(text []byte, patterns []string) bool {
	for _, pattern := range patterns {
		if endsWith(text, pattern) {
			return true
		}
	}
	return false
}

func endsWith(text []byte, pattern string) bool {
	if len(text) < len(pattern) {
		return false
	}
	for i, c := range text[len(text)-len(pattern):] {
		matches := c == pattern[i]
		switch pattern[i] {
		case 'H':
			matches = isHex[c]
		case 'O':
			matches = '0' <= c && c <= '7'
		}
		if !matches {
			return false
		}
	}
	return true
}

var isHex = func() (table [256]bool) {
	for c := range table {
		table[c] = strings.ContainsRune("0123456789abcdefABCDEF", rune(c))
	}
	return table
}()

func allHex(text []byte) bool {
	for _, c := range text {
		if !isHex[c] {
			return false
		}
	}
	return true
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func inWord(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }
