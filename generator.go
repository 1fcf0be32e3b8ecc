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
	own atomic.Pointer[sequence] // nil in a generator that shares the process's
}

var (
	processSequence  atomic.Pointer[sequence] // nil until first use
	firstUse         sync.Once
	processGenerator Generator
	defaultGenerator atomic.Pointer[Generator] // nil unless SetDefault has set one
)

func systemSources() sources { return sources{now: clock.Unix, start: randomStart} }

// New returns a new ID from the [Default] generator: see [Generator.New].
func New() ID { return Default().New() }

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
func (g *Generator) New() (id ID) {
	s, value := g.reserve(1)
	id.set(s.idAt(value))
	return id
}

// Fill sets each element of dst to a new ID, in ascending order. It is like a loop
// over [Generator.New], with one clock read and one atomic add for the whole slice.
func (g *Generator) Fill(dst []ID) {
	if len(dst) > 0 {
		s, first := g.reserve(uint64(len(dst)))
		s.write(dst, first)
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
	return join(second, g.sequence().backdated.Add(1)), nil
}

// reserve returns the first of n consecutive values that no other call gets, and
// the sequence that they belong to.
func (g *Generator) reserve(n uint64) (*sequence, uint64) {
	s := g.sequence()
	first := s.reserve(n, clampSecond(s.now()))
	s.checkLimit(first, n)
	return s, first
}

func generatorOf(s *sequence) *Generator {
	g := new(Generator)
	g.own.Store(s)
	return g
}

// sequence returns g's own sequence, or else the process's.
func (g *Generator) sequence() *sequence {
	if s := g.own.Load(); s != nil {
		return s
	}
	if s := processSequence.Load(); s != nil {
		return s
	}
	return startProcessSequence()
}

func startProcessSequence() *sequence {
	firstUse.Do(func() { processSequence.Store(newLaneSequence(processIdentity(), systemSources())) })
	return processSequence.Load()
}
