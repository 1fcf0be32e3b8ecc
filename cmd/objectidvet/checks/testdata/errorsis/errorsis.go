package errorsis

import (
	"fmt"

	"fixtures/other"
	"github.com/objectid/objectid"
)

func wrong(err error, try func() error) {
	_ = err == objectid.ErrInvalid                   // want `^objectid wraps this error, so == misses it; write errors.Is\(err, objectid.ErrInvalid\)$`
	_ = err != nil && objectid.ErrTimeRange != try() // want `write !errors.Is\(try\(\), objectid.ErrTimeRange\)`
	switch err {
	case nil, objectid.ErrInvalid: // want `misses it`
	}
}

func right(err error) error {
	_ = err == other.ErrInvalid
	_ = objectid.ErrInvalid != nil
	return fmt.Errorf("%w: %s", objectid.ErrInvalid, objectid.ErrTimeRange.Error())
}

// Passing the error on unwrapped hides no mistake.
func returned() error { return objectid.ErrInvalid }

type badKey struct{}

func (badKey) Is(target error) bool { return target == objectid.ErrInvalid }
