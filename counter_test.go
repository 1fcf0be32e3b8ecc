package objectid

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sequenceFor(who identity, assigned bool, from sources) *sequence {
	if assigned {
		return newAssignedSequence(who, from)
	}
	return newLaneSequence(who, from)
}

// generatorAt returns a generator whose clock stands at unix and whose word holds word.
func generatorAt(unix int64, who identity, assigned bool, word uint64) *Generator {
	s := sequenceFor(who, assigned, sources{now: func() int64 { return unix }, start: func() uint32 { return 0 }})
	s.word.Store(word)
	return generatorOf(s)
}

func TestCarries(t *testing.T) {
	for name, c := range map[string]struct {
		machine       uint32
		assigned      bool
		word          uint64
		before, after string
	}{
		"into the lane":        {0x100000, false, 0x05_00_ffffff, "00000005100000ffffffffff", "00000005100040ffff000000"},
		"out of the last lane": {0x100000, false, 0x05_ff_ffffff, "00000005103fc0ffffffffff", "00000006100000ffff000000"},
		"highest machine":      {machines - 1, false, 0x05_fe_ffffff, "00000005ffffbfffffffffff", "00000005ffffffffff000000"},
		"highest, last lane":   {machines - 1, false, 0x05_ff_ffffff, "00000005ffffffffffffffff", "00000006ffc03fffff000000"},
		"assigned":             {0x100000, true, 0x05_ffffff, "00000005100000ffffffffff", "00000006100000ffff000000"},
		"assigned, highest":    {0xffffff, true, 0x05_ffffff, "00000005ffffffffffffffff", "00000006ffffffffff000000"},
	} {
		before, after := MustParse(c.before), MustParse(c.after)
		want := []ID{before.Prev(), before, after, after.Next()}
		start := func() *Generator { return generatorAt(5, identity{c.machine, 0xffff}, c.assigned, c.word-1) }

		g := start()
		assert.Equal(t, want, []ID{g.New(), g.New(), g.New(), g.New()}, name)

		filled := make([]ID, len(want))
		start().Fill(filled)
		assert.Equal(t, want, filled, name)
	}
}

func TestTheEndOfTimePanicsAndNeverWraps(t *testing.T) {
	for last, assigned := range map[string]bool{"ffffffff001fc00000ffffff": false, "ffffffff0000000000ffffff": true} {
		for _, unix := range []int64{0, 5, lastSecond, 1 << 40} {
			g := generatorAt(unix, identity{}, assigned, 0)
			c := g.sequence()
			c.word.Store(c.limit - 1)
			require.Equal(t, last, g.New().Hex())
			for range 3 {
				dst := make([]ID, 2)
				assert.Panics(t, func() { g.New() })
				assert.Panics(t, func() { g.Fill(dst) })
				assert.Panics(t, func() { c.checkLimit(c.add(headroom+1), headroom+1) })
				assert.Equal(t, make([]ID, 2), dst)
				assert.Equal(t, c.limit, c.word.Load())
			}
		}
	}
}

func TestTheProcessCounter(t *testing.T) {
	c := processGenerator.sequence()
	assert.NotZero(t, c.laneMask)
	assert.Equal(t, uint64(1<<23-1), varyingBits(func() uint64 { return uint64(c.start()) }))
}

func TestBackdatingStartsFrom63RandomBits(t *testing.T) {
	assert.Equal(t, uint64(1<<63-1), varyingBits(func() uint64 { return generatorAt(0, identity{}, false, 0).sequence().backdated.Load() }))
}

// varyingBits returns the bits that draw gives as both 0 and 1.
func varyingBits(draw func() uint64) (varying uint64) {
	first := draw()
	for range 200 {
		varying |= first ^ draw()
	}
	return varying
}
