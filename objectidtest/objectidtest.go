// Package objectidtest makes repeatable IDs for tests.
//
// Let the code under test take a pointer to an [objectid.Generator], and give each
// test its own from [NewGenerator]. Unlike [objectid.SetDefault], that is safe in
// parallel tests.
//
// If the code calls [objectid.New] or [objectid.NewOf], replace the default generator, and
// do not run that test in parallel:
//
//	objectid.SetDefault(objectidtest.NewGenerator(nil))
//	t.Cleanup(func() { objectid.SetDefault(nil) })
package objectidtest

import (
	"time"

	"github.com/objectid/objectid"
)

// NewGenerator returns a generator whose New and Fill give the same IDs on every
// run. Their machine and PID are zero, and their counter starts each second at 1.
// NewAt stays random.
//
// The generator reads the time from now. Under testing/synctest, pass time.Now. A
// nil now is a clock stopped at 2000-01-01 UTC. If you set the clock back, the generator
// stays at the latest second that it has seen. For an earlier time, make a new one.
//
// Two such generators repeat each other's IDs, so never let both fill one table.
func NewGenerator(now func() time.Time) *objectid.Generator {
	if now == nil {
		now = func() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }
	}
	g, err := objectid.NewGenerator(objectid.WithClock(now), objectid.WithIdentity([3]byte{}, 0), objectid.WithCounterStart(1))
	if err != nil {
		panic(err) // unreachable: the options are valid
	}
	return g
}
