package objectid

import (
	"fmt"
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// An Option configures [NewGenerator].
type Option struct {
	apply func(*settings) error
}

// settings hold what the options ask for. A nil field was not asked for.
type settings struct {
	assigned *identity
	random   bool
	now      func() time.Time
	start    *uint32
	maxHold  *time.Duration
	after    *ID
}

// NewGenerator returns a generator. With no options, it is like the zero
// [Generator].
//
// With any option, it has a counter of its own, and [Reseed] does not affect it.
// Its identity is then random, unless [WithIdentity] assigns one. Invalid or
// contradictory options are an error that names them.
func NewGenerator(options ...Option) (*Generator, error) {
	if len(options) == 0 {
		return &Generator{}, nil
	}
	var set settings
	for _, option := range options {
		if option.apply == nil {
			return nil, optionError("a zero Option")
		}
		if err := option.apply(&set); err != nil {
			return nil, err
		}
	}
	if err := set.conflict(); err != nil {
		return nil, err
	}

	s := set.makeSequence()
	if set.after != nil && !set.after.IsZero() && !s.startAfter(*set.after) {
		return nil, optionError("WithAfter(" + set.after.Hex() + "), which leaves no room for a higher ID")
	}
	return generatorOf(s), nil
}

func (set *settings) conflict() error {
	switch {
	case set.assigned != nil && set.random:
		return optionError("both WithIdentity and WithRandomIdentity")
	case set.maxHold != nil && set.assigned != nil:
		return optionError("both WithMaxHold, which changes the identity, and WithIdentity")
	case set.maxHold != nil && set.after != nil:
		return optionError("both WithMaxHold, which limits the hold, and WithAfter")
	}
	return nil
}

func (set *settings) makeSequence() *sequence {
	var from sources
	if set.now != nil {
		from.clock = func() clock.Reading { return clock.ReadingOf(set.now()) }
	}
	if set.start != nil {
		from.start = func() uint32 { return *set.start }
	}
	if set.assigned != nil {
		return newAssignedSequence(*set.assigned, from)
	}
	s := newLaneSequence(randomIdentity(), from)
	s.keepsIdentity = set.after != nil
	if set.maxHold != nil {
		s.maxHold = int64(*set.maxHold / time.Second)
	}
	return s
}

// WithIdentity assigns the machine and PID fields of New and Fill, which never
// alter them. So the generator holds without limit: after one reading of the clock that
// is far ahead, every later ID has that time until the clock catches up.
//
// Above 8 million IDs a second, timestamps can run ahead of the clock, and above
// 16.7 million they stay ahead until you slow down.
//
// Two generators with the same pair must never make IDs with the same timestamp.
// Waiting a second before a restart does not ensure that, because the last run's
// timestamps may be ahead of the clock. Pass its highest ID to [WithAfter].
func WithIdentity(machine [3]byte, pid uint16) Option {
	return Option{func(set *settings) error {
		return setOnce(&set.assigned, identityOf(machine, pid), "WithIdentity")
	}}
}

// WithRandomIdentity fills the machine and PID fields at random. Any generator with
// options has a random identity, unless you pass [WithIdentity], so use this option
// when you need no other.
func WithRandomIdentity() Option {
	return Option{func(set *settings) error {
		set.random = true
		return nil
	}}
}

// WithClock makes the generator read the time from now, which must be safe for
// concurrent use. Without it, a generator reads the real time, even under
// testing/synctest.
//
// The generator cannot tell when this clock is set. So only a step back that is too long
// to hold changes its identity.
func WithClock(now func() time.Time) Option {
	return Option{func(set *settings) error {
		if now == nil {
			return optionError("WithClock with a nil clock")
		}
		if set.now != nil {
			return optionError("two WithClock options")
		}
		set.now = now
		return nil
	}}
}

// WithCounterStart starts each second's counter at n instead of at random. n must
// fit in 24 bits. A second that is reached because the counter filled up starts
// near 0 instead.
//
// This alone does not make IDs repeatable: that also takes [WithIdentity] and
// [WithClock]. Package objectidtest sets all three.
func WithCounterStart(n uint32) Option {
	return Option{func(set *settings) error {
		if n > maxCounter {
			return optionError(fmt.Sprintf("WithCounterStart(%d), which needs more than %d bits", n, counterBits))
		}
		return setOnce(&set.start, n, "WithCounterStart")
	}}
}

// WithMaxHold sets how long a generator may hold after the clock steps back, in the place
// of a minute. When its timestamp is more than d ahead of the clock's second, the generator
// takes a random identity and follows the clock. The next IDs then sort below the held ones.
//
// A longer d trades true time for order. To keep order across any step, pass math.MaxInt64.
// On the system's clock, the generator still takes a random identity after the hold.
//
// d must be a second or more. The option cannot be used with [WithIdentity] or
// [WithAfter], which hold without limit.
func WithMaxHold(d time.Duration) Option {
	return Option{func(set *settings) error {
		if d < time.Second {
			return optionError(fmt.Sprintf("WithMaxHold(%v), which is under a second", d))
		}
		return setOnce(&set.maxHold, d, "WithMaxHold")
	}}
}

// WithAfter makes New and Fill return only IDs that sort above last, whatever the
// clock says. Pass the highest ID of the previous run to keep order across a
// restart. If last is the zero ID, there is no lower bound. It is an error if last
// leaves no room before the timestamps end in 2106.
//
// The generator keeps its identity, and holds without limit. So one stored ID from the
// future, or one wrong reading of the clock, gives its time to every later ID until the
// clock catches up.
//
// If last has the identity that [WithIdentity] assigns, the counter continues from
// it. Otherwise, timestamps start no earlier than the second after last's, so
// several restarts within one second put them ahead of the clock.
func WithAfter(last ID) Option {
	return Option{func(set *settings) error { return setOnce(&set.after, last, "WithAfter") }}
}

// setOnce stores an option's value. The option may be repeated, if it agrees.
func setOnce[T comparable](field **T, value T, option string) error {
	if *field != nil && **field != value {
		return optionError("two different " + option + " options")
	}
	*field = &value
	return nil
}

func optionError(what string) error { return fmt.Errorf("%w: NewGenerator got %s", ErrInvalid, what) }
