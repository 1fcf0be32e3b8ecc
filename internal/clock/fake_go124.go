//go:build !go1.25 && goexperiment.synctest

package clock

import "time"

// mayBeFake is always true with Go 1.24's experimental testing/synctest, whose
// times look like real ones.
func mayBeFake(time.Time) bool { return true }
