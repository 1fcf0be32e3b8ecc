package errorsis

import "github.com/objectid/objectid"

// This does not hide the mistakes in the other files.
var wanted = objectid.ErrInvalid

func inTest(err error) bool {
	return wanted == objectid.ErrInvalid || err == objectid.ErrTimeRange // want `wraps ErrTimeRange`
}
