package step

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExploreTriesEachScheduleOnce(t *testing.T) {
	// Three calls of two steps have 90 orders, and 6 with no interruption.
	for limit, want := range map[int]int{0: 6, 3: 90} {
		seen := map[string]bool{}
		count := Explore(limit, func() ([]func(), func(Schedule)) {
			return []func(){Pause, Pause, Pause}, func(s Schedule) { seen[fmt.Sprint(s)] = true }
		})
		assert.Equal(t, want, count)
		assert.Len(t, seen, want)
	}
}

func TestExploreFindsALostUpdate(t *testing.T) {
	totals := map[uint64]bool{}
	Explore(1, func() ([]func(), func(Schedule)) {
		var n Uint64
		increment := func() { n.Store(n.Load() + 1) }
		return []func(){increment, increment}, func(Schedule) { totals[n.Load()] = true }
	})
	assert.Equal(t, map[uint64]bool{1: true, 2: true}, totals)
}

func TestBefore(t *testing.T) {
	s := Schedule{0, 1, 0, 2, 1}
	assert.Equal(t, []bool{false, true, false, false}, []bool{s.Before(0, 1), s.Before(0, 2), s.Before(1, 2), s.Before(2, 0)})
}
