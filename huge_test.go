//go:build slow

package objectid

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/clock"
)

// These tests make more IDs than one counter holds.

// hugeFill fills more than one run of IDs, and calls between before the second run. It
// checks that they ascend, and returns the first and the last.
func hugeFill(t *testing.T, h *fakeHost, between func(*sequence)) (g *Generator, first, last ID) {
	from, readings := h.sources(), 0
	from.clock = func() clock.Reading {
		if readings++; readings == 2 {
			between(g.currentSequence())
		}
		return clock.Reading{Second: h.wall}
	}
	g = generatorOf(newLaneSequence(identity{}, from))
	ids := make([]ID, maxRun+2)
	g.Fill(ids)
	for i := range ids[1:] {
		if !ids[i].Less(ids[i+1]) {
			require.Fail(t, "step backward", "%v at %d", ids[i:i+2], i)
		}
	}
	return g, ids[0], ids[len(ids)-1]
}

func TestAHugeFillMeetsAClosedSequence(t *testing.T) {
	g, first, last := hugeFill(t, &fakeHost{wall: today}, func(s *sequence) { closeAt(t, s, today+1) })
	assert.EqualValues(t, today, first.Timestamp().Unix())
	assert.EqualValues(t, today+1, last.Timestamp().Unix())
	assert.NotEqual(t, identityIn(first), identityIn(last))
	assert.Equal(t, last.Next(), g.New())
}

func TestAHugeFillAscendsAcrossALongStepBack(t *testing.T) {
	h := &fakeHost{wall: today}
	g, first, last := hugeFill(t, h, func(*sequence) { h.wall = 5 })
	assert.EqualValues(t, 5, first.Timestamp().Unix())
	assert.EqualValues(t, today, last.Timestamp().Unix())
	assert.EqualValues(t, 5, g.New().Timestamp().Unix())
}

func TestTheRestOfAHugeFill(t *testing.T) {
	ids := make([]ID, maxRun+2)
	generatorAt(0x100, identity{0x100000, 1}, false, 0x100_00_000000).Fill(ids)
	assert.Equal(t, "000001001000400001000001", ids[maxRun+1].Hex(), "the present second has lanes")

	nearTheEnd := generatorAt(5, identity{}, true, lastSecond<<counterBits)
	assert.Panics(t, func() { nearTheEnd.Fill(ids) })
}

func TestTwentyMillionIDsInOneSecond(t *testing.T) {
	at := time.Unix(today, 0)
	for name, next := range map[string]func(*Generator) ID{
		"New":   (*Generator).New,
		"NewAt": func(g *Generator) ID { id, _ := g.NewAt(at); return id },
	} {
		g, last := (&fakeHost{wall: today}).generator(t), MinAt(at)
		for range 20_000_000 {
			id := next(g)
			if !last.Less(id) {
				require.Fail(t, "step backward", "%s: %v after %v", name, id, last)
			}
			last = id
		}
		assert.EqualValues(t, today, last.Timestamp().Unix(), name)
	}
}

func TestARestartAfterABurst(t *testing.T) {
	h, assigned := &fakeHost{wall: today}, WithIdentity([3]byte{1}, 2)
	g, burst := h.generator(t, assigned), make([]ID, 10_000)
	for range 10_000 {
		g.Fill(burst)
	}
	last := burst[len(burst)-1]
	h.pass(1)
	require.True(t, h.generator(t, assigned).New().Less(last), "a plain restart repeats the burst")

	first := h.generator(t, assigned, WithAfter(last)).New()
	assert.True(t, last.Less(first))
	assert.Equal(t, (last.Counter()+1)%(1<<24), first.Counter())
}
