package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	idDigits = 24
	shortest = 22 // the fewest digits of a near miss

	chunkSize = 64 << 10
	history   = 256 // enough for the longest word and the colour code before it
)

// wordLengths are the lengths to try for a word: an ID first, then the near misses.
var wordLengths = [...]int{idDigits, shortest, 23, 25, 26}

// A scanner finds the words that are IDs, or nearly so, in a stream of any length.
type scanner struct {
	found func(digits []byte) error // gets each such word, in order

	text    []byte // history bytes from before, then the newest chunk
	counted int    // how much of text the count of line breaks covers
	wordEnd int    // where in text the latest word ends
	breaks  int64
	sawNUL  bool
}

func (s *scanner) scan(r io.Reader) error {
	r, err := byteText(bufio.NewReaderSize(r, chunkSize))
	buffer := bytes.Repeat([]byte{' '}, history+chunkSize+1)
	for err == nil {
		var n int
		n, err = r.Read(buffer[history : history+chunkSize])
		if errors.Is(err, io.EOF) { // the end of the input also ends a word
			buffer[history+n] = ' '
			n++
		}
		if err := s.scanChunk(buffer[:history+n]); err != nil {
			return err
		}
		copy(buffer, buffer[n:n+history])
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// scanChunk reports each word that is ended by a byte of the newest chunk.
func (s *scanner) scanChunk(text []byte) error {
	s.text, s.counted = text, history
	s.sawNUL = s.sawNUL || bytes.IndexByte(text[history:], 0) >= 0
	for end := nextRunEnd(text, history); end < len(text); end = nextRunEnd(text, end+1) {
		if digits := wordBefore(text, end); digits != nil {
			s.wordEnd = end
			if err := s.found(digits); err != nil {
				return err
			}
		}
	}
	s.countBreaks(len(text))
	return nil
}

// nextRunEnd returns the first place, from end on, that ends a run of at least
// shortest hex digits. If there is none, the result is len(text) or more.
func nextRunEnd(text []byte, end int) int {
	for end < len(text) {
		run := trailingDigits(text[end-shortest : end])
		if run == shortest {
			break
		}
		end += shortest - run // a run that is long enough cannot end sooner
	}
	for end < len(text) && isHex[text[end]] {
		end++
	}
	return end
}

// trailingDigits returns how many hex digits text ends in.
func trailingDigits(text []byte) int {
	for i := len(text) - 1; i >= 0; i-- {
		if !isHex[text[i]] {
			return len(text) - 1 - i
		}
	}
	return len(text)
}

// wordBefore returns the ID or near miss that ends a run of hex digits, or nil.
func wordBefore(text []byte, end int) []byte {
	if inWord(text[end]) {
		return nil
	}
	for _, length := range wordLengths {
		start := end - length
		if allHex(text[start:end-shortest]) && wordCanFollow(text[end-history:start]) {
			return text[start:end]
		}
	}
	return nil
}

// line returns the line number of the word that found was just given.
func (s *scanner) line() int64 {
	s.countBreaks(s.wordEnd)
	return s.breaks + 1
}

// countBreaks counts each LF, CRLF and CR up to end.
func (s *scanner) countBreaks(end int) {
	part := s.text[s.counted:end]
	withPrevious := s.text[s.counted-1 : end] // a CRLF may straddle the start
	s.breaks += int64(bytes.Count(part, []byte("\n")) + bytes.Count(part, []byte("\r")) - bytes.Count(withPrevious, []byte("\r\n")))
	s.counted = end
}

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
