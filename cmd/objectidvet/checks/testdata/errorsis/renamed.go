package errorsis

import (
	std "errors"

	. "github.com/objectid/objectid"
)

func renamed(err error) bool {
	return std.Is(err, ErrInvalid) || err == (ErrTimeRange) // want `misses it`
}

func unwraps(err error) bool { return std.Unwrap(err) == ErrInvalid }

func mayUnwrap(err error, root func(error) error) bool {
	return root(err) == ErrInvalid // want `misses it`
}

func unwrapsByMethod(err interface{ Unwrap() error }) bool { return err.Unwrap() == ErrInvalid }
