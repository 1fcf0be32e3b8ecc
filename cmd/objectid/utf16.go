package main

import (
	"bufio"
	"encoding/binary"
	"io"
	"unicode/utf8"
)

// byteText returns in as text in which each ASCII character is one byte. Only UTF-16
// needs a change, and it is known by its byte-order mark.
func byteText(in *bufio.Reader) (io.Reader, error) {
	mark, err := in.Peek(2)
	switch string(mark) {
	case "\xfe\xff":
		return utf16Reader{in, binary.BigEndian}, nil
	case "\xff\xfe":
		return utf16Reader{in, binary.LittleEndian}, nil
	}
	return in, err
}

// A utf16Reader gives one byte for each 16-bit unit: the unit itself if it is
// ASCII, and otherwise a byte that is not.
type utf16Reader struct {
	in    *bufio.Reader
	order binary.ByteOrder
}

func (r utf16Reader) Read(p []byte) (int, error) {
	if _, err := r.in.Peek(2); err != nil { // waits for one unit, and no more
		return 0, err
	}
	n := min(len(p), r.in.Buffered()/2)
	units, _ := r.in.Peek(2 * n) // they are in the buffer, so this and Discard cannot fail
	for i := range n {
		p[i] = byte(min(r.order.Uint16(units[2*i:]), utf8.RuneSelf))
	}
	_, _ = r.in.Discard(2 * n)
	return n, nil
}
