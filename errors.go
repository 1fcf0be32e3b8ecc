package objectid

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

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
	return fmt.Errorf("%w %s: %s", ErrInvalid, quote(input, len(input)), cause)
}

// quote quotes the start of an input that is length bytes long in all.
func quote[T text](start T, length int) string {
	if length > maxQuoted {
		return strconv.Quote(string(start[:maxQuoted])) + "..."
	}
	return strconv.Quote(string(start))
}

func tooLong(length, limit int) string {
	return fmt.Sprintf("too long: %d bytes, the limit is %d", length, limit)
}

// A parseError is a failure of Parse or ParseAny. Any visitor to a web service can
// cause one, and most are never printed. So it only copies the input, and leaves
// finding the cause to Error. It holds no pointer, which makes it cheap to allocate.
type parseError struct {
	start   [maxQuoted]byte
	length  int  // of the whole input
	fromAny bool // whether ParseAny failed
}

func newParseError[T text](input T, fromAny bool) error {
	if maxQuoted < len(input) && len(input) <= pasted.MaxLen { // the cause may lie past start
		return explain(strings.Clone(string(input)), len(input), fromAny)
	}
	e := &parseError{length: len(input), fromAny: fromAny}
	copy(e.start[:], input)
	return e
}

func (e *parseError) Unwrap() error { return ErrInvalid }

func (e *parseError) Error() string {
	return explain(string(e.start[:min(e.length, maxQuoted)]), e.length, e.fromAny).Error()
}

// explain finds why a parse failed. input is whole, unless its length is over the limit.
func explain(input string, length int, fromAny bool) error {
	var cause string
	switch {
	case length > pasted.MaxLen && fromAny:
		cause = tooLong(length, pasted.MaxLen)
	case length > pasted.MaxLen:
		cause = fmt.Sprintf("too long: %d bytes, want 24 hex digits", length)
	case fromAny:
		input, cause = pasted.ParseAnyFault(input)
		length = len(input)
	default:
		cause = pasted.ParseFault(input)
	}
	return fmt.Errorf("%w %s: %s", ErrInvalid, quote(input, length), cause)
}
