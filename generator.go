package objectid

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// A Generator makes IDs. It is safe for concurrent use. The zero value has the
// process's identity and shares the process's counter.
type Generator struct {
	state atomic.Pointer[counter] // nil until first use, in the zero value
}

var (
	processCounter = sync.OnceValue(func() *counter {
		return newCounter(processIdentity(), false, clock.Unix, randomStart)
	})
	processGenerator Generator
	defaultGenerator atomic.Pointer[Generator] // nil for processGenerator
)

// New returns a new ID from the [Default] generator: see [Generator.New].
func New() ID { return newID(defaultGenerator.Load()) }

// Fill fills dst from the [Default] generator: see [Generator.Fill].
func Fill(dst []ID) { Default().Fill(dst) }

// NewAt returns a backdated ID from the [Default] generator: see [Generator.NewAt].
func NewAt(t time.Time) (ID, error) { return Default().NewAt(t) }

// Default returns the generator behind [New], [Fill] and [NewAt].
func Default() *Generator {
	if g := defaultGenerator.Load(); g != nil {
		return g
	}
	return &processGenerator
}

// SetDefault makes g the [Default] generator; nil restores the original. It is
// safe beside running calls, and changes no other generator. IDs from before and
// after the change are in order to the second only.
func SetDefault(g *Generator) { defaultGenerator.Store(g) }

// New returns an ID that sorts above every ID that g's New or Fill returned
// before the call. After first use it takes no lock and allocates nothing.
//
// The timestamp is the clock's second. If the clock steps back, it holds at the
// latest second seen. A clock outside 1970-2106 counts as the nearer end of that
// range, and New panics rather than repeat an ID once the last second of 2106 is
// used up.
func (g *Generator) New() ID {
	_ = &g.state // a nil g must panic, not pass for the default
	return newID(g)
}

// newID is counter.fill for one ID, with the usual case written out. Both forms
// of New inline to this one call. A nil g is the original default.
func newID(g *Generator) (id ID) {
	if g == nil {
		g = &processGenerator
	}
	c := g.counter()
	now := c.now()
	value := c.word.Add(1) - 1
	if int64(c.second(value)) < now || value >= c.limit {
		value = c.settle(value, 1, now)
	}
	id.set(c.split(value))
	return id
}

// Fill sets each element of dst to a new ID, in ascending order. It is like a loop
// over [Generator.New], with one clock read and one atomic add for the whole slice.
func (g *Generator) Fill(dst []ID) {
	if len(dst) > 0 {
		g.counter().fill(dst)
	}
}

// NewAt returns a unique ID with the timestamp t, for importing old records. It
// fails with [ErrTimeRange] if an ID cannot hold t. For the bounds of a query use
// [MinAt] and [MaxAt] instead.
//
// The other eight bytes are a count from a random start, because g's machine and
// PID may have been another's at that time. IDs for one second sort in call order.
func (g *Generator) NewAt(t time.Time) (ID, error) {
	second, err := exactSecond(t)
	if err != nil {
		return ID{}, err
	}
	return join(second, g.counter().backdated.Add(1)), nil
}

func generatorOf(c *counter) *Generator {
	g := new(Generator)
	g.state.Store(c)
	return g
}

func (g *Generator) counter() *counter {
	c := g.state.Load()
	if c == nil {
		c = g.firstUse()
	}
	return c
}

// firstUse stays out of line so that counter is small enough to inline.
//
//go:noinline
func (g *Generator) firstUse() *counter {
	c := processCounter()
	g.state.Store(c)
	return c
}
