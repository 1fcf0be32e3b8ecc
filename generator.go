package objectid

import (
	"cmp"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/objectid/objectid/internal/clock"
)

// A Generator makes IDs. It is safe for concurrent use. Most programs need none,
// and call [New].
//
// The zero value shares the process's identity and counter with every other zero
// Generator. Given any option, [NewGenerator] makes one with its own.
type Generator struct {
	own atomic.Pointer[sequence] // if nil, the generator uses the process's
}

// process holds all that New reads by default, until the first sequence is
// replaced. It is one variable so that it usually lies in one page of memory: after a
// sleep, each further page costs more than the clock does.
var process struct {
	byDefault atomic.Pointer[Generator] // what Default returns
	original  Generator                 // owns the process's sequence, from first use on
	first     sequence                  // the memory of the first such sequence
	sequences atomic.Uint64             // how many there have been
}

var firstUse sync.Once

func init() { SetDefault(nil) }

// windowEvery is how many values pass between two attempts to open the window. A
// busy caller soon gets there, and a quiet one seldom pays for it.
const windowEvery = 64

// New returns an ID with the clock's second. It needs no set-up, and is safe for
// concurrent use. After first use, it takes no lock, and allocates only when the
// identity changes.
//
// Each ID sorts above all that New and [Fill] returned before, so none repeats. If the
// clock steps back by a minute or less, New holds: it stays on the latest second that it
// has seen, until the clock catches up.
//
// If the clock steps back by more, the process takes a random identity and follows the
// clock. The next IDs then sort below the earlier ones, and only their identity keeps them
// apart. On Linux, a jump forward of a second or more gives a random identity too, and order
// holds. Between processes, and across [Reseed] or [SetDefault], IDs are in order to the
// second only.
//
// New may notice a step of the clock up to 1 ms late. A clock outside 1970-2106 counts as
// the nearer end of that range. Once the last second, 2106-02-07T06:28:15Z, is used up,
// New panics rather than repeat an ID.
//
// New reads the real clock, even under testing/synctest. To control it, see [SetDefault].
func New() ID { return Default().New() }

// Fill sets each element of dst to a new ID, in ascending order. It keeps the promises
// of [New], and is much faster than a loop. For a slice of [Of], use [AsIDs].
func Fill(dst []ID) { Default().Fill(dst) }

// NewAt returns a new ID with the timestamp t, for importing old records. It fails with
// [ErrTimeRange] if t is outside 1970-2106. As a bound for a query, use [MinAt] instead.
// For an import that must give the same IDs on each run, see
// https://github.com/objectid/objectid/blob/main/docs/recipes.md#an-import-that-can-run-again.
//
// The other eight bytes count up from a random start. So IDs for one second are
// distinct and sort in the order of the calls, until [Reseed] or [SetDefault] gives
// another start. Only chance keeps those of different starts apart. NewAt does not affect [New].
func NewAt(t time.Time) (ID, error) { return Default().NewAt(t) }

// Default returns the generator behind [New], [Fill] and [NewAt].
func Default() *Generator { return process.byDefault.Load() }

// SetDefault makes g the [Default] generator; nil restores the original. It is
// safe beside running calls, and changes no other generator.
//
// To test code that calls [New] or [NewOf], pass a generator from package objectidtest, and
// pass nil when the test ends. Such a test cannot run in parallel with others.
func SetDefault(g *Generator) { process.byDefault.Store(cmp.Or(g, &process.original)) }

// Reseed gives the process a random identity and a fresh counter at the clock's second.
// Few programs need it. It is for the cases in which the library cannot know that another
// process has the same identity, such as a fork in a C program. They are listed at
// https://github.com/objectid/objectid/blob/main/docs/design.md#when-to-call-reseed.
//
// Reseed is safe beside running calls. It reaches the original [Default] and every
// other [Generator] that was made without options. Replace a generator that has
// options yourself, even if you passed it to [SetDefault].
//
// If [New] is holding after a step back of the clock, Reseed ends that. The next IDs
// can then sort below the held ones.
func Reseed() { process.original.own.Store(newProcessSequence(randomIdentity())) }

// New is like the function [New], but uses g's identity, counter and clock. [WithMaxHold],
// [WithIdentity] and [WithAfter] change how long it holds.
func (g *Generator) New() (id ID) {
	s := g.sequenceInUse() // as g.started does, but without the cost of a call
	if s == nil {
		s = startProcessSequence()
	}
	if s.window.IsOpen() {
		if s.window.Covers(clock.Ticks()) {
			if value := s.add(1); value < s.limit {
				id.set(s.idAt(value))
				return id
			}
		}
		s.window.Close()
	}
	if s.window.Width != 0 && s.word.Load()%windowEvery == 0 {
		s.openWindow()
	}

	// This is g.reserve written out, since a quiet caller pays for each function it enters.
	var now int64
	var tv syscall.Timeval
	if s.clock != nil {
		now = s.clock().Second
	} else if clock.IsGettimeofday && syscall.Gettimeofday(&tv) == nil {
		now = int64(tv.Sec) //nolint:unconvert // Sec is 32 bits on some platforms
	} else {
		now = clock.Now().Second
	}
	value := s.add(1)
	if int64(s.secondOf(value)) != now || value >= s.limit {
		s, value = g.settle(s, value, 1, now)
	}
	id.set(s.idAt(value))
	return id
}

// Fill is like the function [Fill], and keeps the promises of [Generator.New].
func (g *Generator) Fill(dst []ID) {
	if len(dst) == 0 {
		return
	}
	n := min(len(dst), maxRun)
	s, first := g.reserve(uint64(n))
	s.write(dst[:n], first)

	// The rest of a huge slice stays with the same sequence, and so stays in order.
	for dst = dst[n:]; len(dst) > 0; dst = dst[n:] {
		n = min(len(dst), maxRun)
		first = s.add(uint64(n))
		s.mustFit(first, uint64(n))
		s.write(dst[:n], first)
	}
}

// NewAt is like the function [NewAt], but uses g's count. That starts at random whatever
// g's options, because another process may have had g's identity at the time t.
func (g *Generator) NewAt(t time.Time) (ID, error) {
	second, err := exactSecond(t)
	if err != nil {
		return ID{}, err
	}
	return join(second, g.started().backdated.Add(1)), nil
}

// reserve reads the clock, and returns the first of n consecutive values that no
// other call gets, with their sequence.
func (g *Generator) reserve(n uint64) (*sequence, uint64) {
	s := g.started()
	now := s.now().Second
	return g.settle(s, s.add(n), n, now)
}

// settle is given the first of n values that an add took from s, and the clock's
// second from before the add. It returns those values, or others if they will not do.
func (g *Generator) settle(s *sequence, first, n uint64, now int64) (*sequence, uint64) {
	for int64(s.secondOf(first)) != now {
		var ok bool
		if first, ok = s.followClock(first, n, clampSecond(now)); ok {
			break
		}
		// The call takes its values before it shares next, so it changes the identity only once.
		next := s.renewed(clampSecond(now))
		if first = next.add(n); g.replace(s, next) {
			return next, first
		}
		s = g.started()
		now, first = s.now().Second, s.add(n)
	}
	s.mustFit(first, n)
	return s, first
}

// replace puts next in the place of s. It reports false if another call has replaced s already.
func (g *Generator) replace(s, next *sequence) bool {
	if g.own.Load() == nil {
		g = &process.original
	}
	return g.own.CompareAndSwap(s, next)
}

func generatorOf(s *sequence) *Generator {
	g := new(Generator)
	g.own.Store(s)
	return g
}

// started is like sequenceInUse, but starts the process's sequence on first use.
func (g *Generator) started() *sequence {
	if s := g.sequenceInUse(); s != nil {
		return s
	}
	return startProcessSequence()
}

// sequenceInUse returns g's own sequence, or else the process's, which may be nil.
func (g *Generator) sequenceInUse() *sequence {
	if s := g.own.Load(); s != nil {
		return s
	}
	return process.original.own.Load()
}

func startProcessSequence() *sequence {
	firstUse.Do(func() {
		// Reseed may have been called meanwhile, and its sequence must stay.
		process.original.own.CompareAndSwap(nil, newProcessSequence(processIdentity()))
	})
	return process.original.own.Load()
}

func newProcessSequence(who identity) *sequence {
	if process.sequences.Add(1) == 1 {
		return process.first.initWithLanes(who, sources{})
	}
	return newLaneSequence(who, sources{})
}
