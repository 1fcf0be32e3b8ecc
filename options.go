package objectid

import (
	"fmt"
	"time"
)

// An Option configures [NewGenerator].
type Option struct {
	apply func(*settings) error
}

type settings struct {
	assigned *identity
	random   bool
	now      func() time.Time
	start    *uint32
}

// NewGenerator returns a generator. With no options it is like the zero
// [Generator]. With any, it has a counter of its own, and a random identity
// unless [WithIdentity] assigns one. Invalid or contradictory options are an error.
func NewGenerator(options ...Option) (*Generator, error) {
	if len(options) == 0 {
		return &Generator{}, nil
	}
	var s settings
	for _, option := range options {
		if option.apply == nil {
			return nil, optionError("a zero Option")
		}
		if err := option.apply(&s); err != nil {
			return nil, err
		}
	}

	from := systemSources()
	if s.now != nil {
		from.now = func() int64 { return s.now().Unix() }
	}
	if s.start != nil {
		from.start = func() uint32 { return *s.start }
	}
	if s.assigned == nil {
		return generatorOf(newLaneSequence(randomIdentity(), from)), nil
	}
	if s.random {
		return nil, optionError("both WithIdentity and WithRandomIdentity")
	}
	return generatorOf(newAssignedSequence(*s.assigned, from)), nil
}

// WithIdentity assigns the machine and PID fields of New and Fill, which never
// alter them. The caller must give no two generators the same pair in the same
// second.
//
// When a second's counter runs out, the timestamp runs ahead of the clock. A random
// start leaves room for 8,388,608 IDs or more, of which a Fill that opens the second
// can use up twice its length.
func WithIdentity(machine [3]byte, pid uint16) Option {
	who := identityOf(machine, pid)
	return Option{func(s *settings) error {
		if s.assigned != nil && *s.assigned != who {
			return optionError("two different WithIdentity options")
		}
		s.assigned = &who
		return nil
	}}
}

// WithRandomIdentity fills the machine and PID fields at random, as current
// MongoDB drivers do. Use it with [SetDefault] after a process is restored from a
// memory snapshot, since the clones of one snapshot share an identity.
func WithRandomIdentity() Option {
	return Option{func(s *settings) error {
		s.random = true
		return nil
	}}
}

// WithClock makes the generator read the time from now, which must be safe for
// concurrent use. Tests with fake time need it, even under testing/synctest.
func WithClock(now func() time.Time) Option {
	return Option{func(s *settings) error {
		if now == nil {
			return optionError("a nil clock")
		}
		if s.now != nil {
			return optionError("two WithClock options")
		}
		s.now = now
		return nil
	}}
}

// WithCounterStart starts each second's counter at n instead of at random, which
// makes New and Fill repeatable for tests. A second that is reached by a carry
// starts from 0 instead. n must fit in 24 bits.
func WithCounterStart(n uint32) Option {
	return Option{func(s *settings) error {
		if s.start != nil && *s.start != n {
			return optionError("two different WithCounterStart options")
		}
		s.start = &n
		return checkCounter(n)
	}}
}

func optionError(what string) error { return fmt.Errorf("%w: NewGenerator got %s", ErrInvalid, what) }
