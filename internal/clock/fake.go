//go:build go1.25 || !goexperiment.synctest

package clock

import "time"

// mayBeFake reports whether a result of time.Now may be testing/synctest's. Those
// have no monotonic reading, and that is the only thing that Round(0) removes.
func mayBeFake(now time.Time) bool {
	return now == now.Round(0) //nolint:staticcheck // Equal would ignore the difference
}
