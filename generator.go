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
// apart. Between processes, and across [Reseed] or [SetDefault], IDs are in order to the
// second only.
//
// A process whose clock is set may be one of several copies of a snapshot. So after any step
// of 100 ms or more, it takes a random identity at its next new second. That keeps the order.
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
// The other eight bytes count up from a random start, and now and then leap by a random
// amount. So IDs for one second are distinct and sort in the order of the calls, until
// [Reseed] or [SetDefault] gives another start. Only chance keeps those of different starts
// apart. NewAt does not affect [New].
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
// IDs made after Reseed can sort below earlier ones of the same second. If [New] is holding
// after a step back of the clock, Reseed ends that, so they can sort below the held ones too.
func Reseed() { process.original.own.Store(newProcessSequence(randomIdentity())) }

// New is like the function [New], but uses g's identity, counter and clock. [WithMaxHold],
// [WithIdentity] and [WithAfter] change how long it holds.
func (g *Generator) New() (id ID) {
	s := g.sequenceIfAny() // as g.currentSequence does, but without the cost of a call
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
	if s.window.Width != 0 && s.nextValue.Load()%windowEvery == 0 {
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
		s, value = g.followClock(s, value, 1, now)
	}
	id.set(s.idAt(value))
	return id
}

// Fill is like the function [Fill], and keeps the promises of [Generator.New].
func (g *Generator) Fill(dst []ID) {
	for start := 0; start < len(dst); start += maxRun {
		end := start + min(len(dst)-start, maxRun)
		s, first := g.reserve(uint64(end - start))
		s.write(dst[start:end], first)

		// Reseed, or a long step back of the clock, can fall between two runs of a huge slice.
		if start > 0 && dst[start].Less(dst[start-1]) {
			Sort(dst[:end])
		}
	}
}

// NewAt is like the function [NewAt], but uses g's count. That starts at random whatever
// g's options, because another process may have had g's identity at the time t.
func (g *Generator) NewAt(t time.Time) (ID, error) {
	second, err := exactSecond(t)
	if err != nil {
		return ID{}, err
	}
	return join(second, g.currentSequence().backdater.nextSuffix()), nil
}

// reserve reads the clock, and returns the first of n consecutive values that no
// other call gets, with their sequence.
func (g *Generator) reserve(n uint64) (*sequence, uint64) {
	s := g.currentSequence()
	now := s.now().Second
	first := s.add(n)
	if int64(s.secondOf(first)) != now || !s.fits(first, n) {
		return g.followClock(s, first, n, now)
	}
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

// currentSequence returns g's own sequence, or else the process's, which it starts on first use.
func (g *Generator) currentSequence() *sequence {
	if s := g.sequenceIfAny(); s != nil {
		return s
	}
	return startProcessSequence()
}

// sequenceIfAny is like currentSequence, but returns nil before first use.
func (g *Generator) sequenceIfAny() *sequence {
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
