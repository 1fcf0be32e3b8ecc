package main

import (
	"bufio"
	"io"
	"unicode/utf8"
)

// characters returns a function that reads the next character of r. The text is
// UTF-16 after that byte-order mark, and otherwise UTF-8 with any other byte taken
// as Latin-1. Surrogates are left unpaired, since they only separate words.
func characters(r io.Reader) func() (rune, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	mark, err := in.Peek(2)
	if err != nil { // one byte holds no ID
		return func() (rune, error) { return 0, err }
	}
	if bigEndian := string(mark) == "\xfe\xff"; bigEndian || string(mark) == "\xff\xfe" {
		return func() (rune, error) {
			unit, err := in.Peek(2)
			if err != nil {
				return 0, err
			}
			_, _ = in.Discard(2) // they are in the buffer
			if bigEndian {
				return rune(unit[0])<<8 | rune(unit[1]), nil
			}
			return rune(unit[1])<<8 | rune(unit[0]), nil
		}
	}
	return func() (rune, error) {
		c, size, err := in.ReadRune()
		if c != utf8.RuneError || size != 1 {
			return c, err
		}
		_ = in.UnreadRune() // cannot fail straight after ReadRune
		b, err := in.ReadByte()
		return rune(b), err
	}
}
