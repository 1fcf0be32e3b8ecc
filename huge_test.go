//go:build slow

package objectid

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests make more IDs than one counter holds.

// Only its first part may end a hold. A later one would sort below the parts before it.
func TestAHugeFillKeepsOneSequence(t *testing.T) {
	readings := []int64{0x100, 5}
	g, err := NewGenerator(WithClock(func() time.Time {
		now := readings[0]
		readings = readings[min(1, len(readings)-1):]
		return time.Unix(now, 0)
	}))
	require.NoError(t, err)
	ids := make([]ID, maxRun+1)
	g.Fill(ids)
	assert.True(t, ids[maxRun-1].Less(ids[maxRun]), "%v", ids[maxRun-1:])
	assert.EqualValues(t, 5, g.New().Timestamp().Unix(), "the next call ends the hold")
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
