package objectid

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/objectid/objectid/internal/pasted"
)

var (
	// ErrInvalid is wrapped by every error that bad input causes. Test for it with
	// [errors.Is].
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
	quoted := strconv.Quote(string(input[:min(len(input), maxQuoted)]))
	if len(input) > maxQuoted {
		quoted += "..."
	}
	return fmt.Errorf("%w %s: %s", ErrInvalid, quoted, cause)
}

func tooLong(length, limit int) string {
	return fmt.Sprintf("too long: %d bytes, the limit is %d", length, limit)
}

// A parseError is a failure of Parse or ParseAny. Any visitor to a web service can
// cause one, and most are never printed. So it only copies the input, and leaves
// finding the cause to Error.
type parseError struct {
	rest    []byte              // the input after start, unless the input is too long to examine
	start   [maxQuoted + 1]byte // one byte more than is quoted, to show that more follows
	fromAny bool                // whether ParseAny failed
	length  int                 // of the whole input
}

func newParseError[T text](input T, fromAny bool) error {
	e := &parseError{fromAny: fromAny, length: len(input)}
	if n := copy(e.start[:], input); n < len(input) && len(input) <= pasted.MaxLen {
		e.rest = append(e.rest, input[n:]...)
	}
	return e
}

func (e *parseError) Error() string {
	input := string(e.start[:min(e.length, len(e.start))]) + string(e.rest)
	var cause string
	switch {
	case e.length > pasted.MaxLen && e.fromAny:
		cause = tooLong(e.length, pasted.MaxLen)
	case e.length > pasted.MaxLen:
		cause = fmt.Sprintf("too long: %d bytes, want 24 hex digits", e.length)
	case e.fromAny:
		input, cause = pasted.ParseAnyFault(input)
	default:
		cause = pasted.ParseFault(input)
	}
	return invalid(input, cause).Error()
}

func (e *parseError) Unwrap() error { return ErrInvalid }
