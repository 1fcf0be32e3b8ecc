// Package objectidtest makes repeatable IDs for tests.
//
// Let the code under test take a pointer to an [objectid.Generator], and give each test
// its own from [NewGeneratorFor]. The tests can then run in parallel, even if they share
// a table or a queue:
//
//	func TestSignUp(t *testing.T) {
//		t.Parallel()
//		g := objectidtest.NewGeneratorFor(t.Name(), nil)
//		user := User{ID: UserID(g.New())}
//		// ...
//	}
//
// A generator makes plain IDs. For a typed one, convert it as above, where UserID is
// objectid.Of[User].
//
// If the code calls [objectid.New] or [objectid.NewOf], replace the default generator, and
// do not run that test in parallel:
//
//	objectid.SetDefault(objectidtest.NewGeneratorFor(t.Name(), nil))
//	t.Cleanup(func() { objectid.SetDefault(nil) })
package objectidtest

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/objectid/objectid"
)

// NewGeneratorFor is like [NewGenerator], but takes the machine and PID fields from a hash
// of name, such as t.Name(). So a name gives the same IDs on every run, and different
// names give different IDs.
//
// The two fields hold 40 bits, so two names can match by chance. Among 1,000 names, the
// chance of any match is 1 in 2.2 million. Among 10,000, it is 1 in 22,000. Two names
// that match do so on every run, until you change one.
//
// Two generators with one name repeat each other's IDs. So make one generator for each
// test, and clear its rows before the test runs again. t.Name() leaves out the package:
// if the tests of several packages share a store, add the package's name.
func NewGeneratorFor(name string, now func() time.Time) *objectid.Generator {
	hash := sha256.Sum256([]byte(name))
	return newGenerator([3]byte(hash[:3]), binary.BigEndian.Uint16(hash[3:]), now)
}

// NewGenerator returns a generator whose New and Fill give the same IDs on every
// run. Their machine and PID are zero, and their counter starts each second at 1.
// NewAt stays random.
//
// The generator reads the time from now. Under testing/synctest, pass time.Now. A
// nil now is a clock stopped at 2000-01-01 UTC. If you set the clock back, the generator
// stays at the latest second that it has seen. For an earlier time, make a new one.
//
// Two such generators repeat each other's IDs. If tests share a table or a queue, use
// [NewGeneratorFor].
func NewGenerator(now func() time.Time) *objectid.Generator {
	return newGenerator([3]byte{}, 0, now)
}

func newGenerator(machine [3]byte, pid uint16, now func() time.Time) *objectid.Generator {
	if now == nil {
		now = func() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }
	}
	g, err := objectid.NewGenerator(objectid.WithClock(now), objectid.WithIdentity(machine, pid), objectid.WithCounterStart(1))
	if err != nil {
		panic(err) // unreachable: the options are valid
	}
	return g
}
