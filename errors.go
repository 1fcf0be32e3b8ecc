package objectid

import (
	"errors"
	"fmt"
	"strconv"
)

var (
	// ErrInvalid is wrapped by every error that bad input causes.
	ErrInvalid = errors.New("objectid: invalid input")

	// ErrTimeRange is wrapped by the error for a time that an ID cannot hold.
	// It wraps ErrInvalid in turn.
	ErrTimeRange = fmt.Errorf("%w: time outside 1970-01-01T00:00:00Z to 2106-02-07T06:28:15Z", ErrInvalid)
)

// maxQuoted is how many bytes of the input an error shows.
const maxQuoted = 48

type text interface{ string | []byte }

// invalid returns the error for input. It keeps a copy of the start only, so
// input does not escape to the heap and a huge one costs nothing.
func invalid[T text](input T, cause string) error {
	quoted := strconv.Quote(prefix(input, maxQuoted))
	if len(input) > maxQuoted {
		quoted += "..."
	}
	return fmt.Errorf("%w %s: %s", ErrInvalid, quoted, cause)
}

func prefix[T text](input T, n int) string { return string(input[:min(len(input), n)]) }
