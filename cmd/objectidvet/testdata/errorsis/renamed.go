package errorsis

import (
	std "errors"

	. "github.com/objectid/objectid"
)

func renamed(err error) bool {
	return std.Is(err, ErrInvalid) || err == (ErrTimeRange) // want `never matches`
}

func unwraps(err error) bool { return std.Unwrap(err) == ErrInvalid }
