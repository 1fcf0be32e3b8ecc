package objectid

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/objectid/objectid/internal/pasted"
)

var (
	// ErrInvalid is wrapped by every error that this package makes for bad input. Test for it
	// with [errors.Is]. A decoder may refuse a value first, with an error of its own. YAML
	// libraries do so for a map.
	ErrInvalid = errors.New("objectid: invalid input")

	// ErrTimeRange is wrapped by the error for a time that an ID cannot hold.
	// It wraps ErrInvalid in turn.
	ErrTimeRange = fmt.Errorf("%w: time outside 1970-01-01T00:00:00Z to 2106-02-07T06:28:15Z", ErrInvalid)
)

// maxQuoted is how many bytes of the input an error shows.
const maxQuoted = 48

type text interface{ string | []byte }

// invalid returns the error for input. It copies only the start, so input does not
// escape to the heap and a huge one costs nothing.
func invalid[T text](input T, cause string) error {
	return fmt.Errorf("%w %s", ErrInvalid, describe(input, len(input), cause))
}

// describe quotes the start of an input that is length bytes long in all, and adds the cause.
func describe[T text](start T, length int, cause string) string {
	if length > maxQuoted {
		return strconv.Quote(string(start[:maxQuoted])) + "...: " + cause
	}
	return strconv.Quote(string(start)) + ": " + cause
}

func tooLong(length, limit int) string {
	return fmt.Sprintf("too long: %d bytes, the limit is %d", length, limit)
}

// A fault is a common way for input to be wrong.
type fault uint8

const (
	notHex        fault = iota // not 24 hex digits
	notPasted                  // no form that ParseAny reads
	notRaw                     // not 12 bytes long
	notRawOrHex                // neither 12 nor 24 bytes long
	wrongJSONType              // JSON that is no string or object
)

// refuse is invalid for a common fault. Any visitor to a web service can cause one, and most
// are never printed. So it only copies the input, and leaves the message to Error.
func refuse[T text](input T, f fault) error {
	if maxQuoted < len(input) && len(input) <= pasted.MaxLen { // the cause may lie past the start
		whole := make([]byte, len(input))
		copy(whole, input)
		return &longRefusal{whole, f}
	}
	e := &refusal{length: len(input), fault: f}
	copy(e.start[:], input)
	return e
}

// A refusal keeps the start of its input. It holds no pointer, which makes it cheap to allocate.
type refusal struct {
	start  [maxQuoted]byte
	length int // of the whole input
	fault  fault
}

func (e *refusal) Unwrap() error { return ErrInvalid }

func (e *refusal) Error() string {
	return e.fault.explain(string(e.start[:min(e.length, maxQuoted)]), e.length)
}

// A longRefusal keeps all of its input.
type longRefusal struct {
	input []byte
	fault fault
}

func (e *longRefusal) Unwrap() error { return ErrInvalid }
func (e *longRefusal) Error() string { return e.fault.explain(string(e.input), len(e.input)) }

// explain returns the message for f. input is whole, unless its length is over pasted.MaxLen.
func (f fault) explain(input string, length int) string {
	var cause string
	switch {
	case f == notRaw:
		cause = fmt.Sprintf("%d bytes, want %d", length, rawLen)
	case f == notRawOrHex:
		cause = fmt.Sprintf("%d bytes, want %d bytes or %d hex digits", length, rawLen, hexLen)
	case f == wrongJSONType:
		cause = `wrong JSON type, want a string of 24 hex digits or {"$oid": "..."}`
	case f == notPasted && length > pasted.MaxLen:
		cause = tooLong(length, pasted.MaxLen)
	case f == notPasted:
		input, cause = pasted.ParseAnyFault(input)
		length = len(input)
	case length > pasted.MaxLen:
		cause = fmt.Sprintf("too long: %d bytes, want 24 hex digits", length)
	default:
		cause = pasted.ParseFault(input)
	}
	return ErrInvalid.Error() + " " + describe(input, length, cause)
}
