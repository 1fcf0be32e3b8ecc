package objectid_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestSortAgreesWithBytes(t *testing.T) {
	r := seeded()
	masked := func(mask func(position int) byte) func([]objectid.ID) {
		return func(ids []objectid.ID) {
			for position := range 12 {
				m := mask(position)
				for i := range ids {
					ids[i][position] &= m
				}
			}
		}
	}
	shapes := map[string]func([]objectid.ID){
		"random":      func([]objectid.ID) {},
		"sorted":      func(ids []objectid.ID) { slices.SortFunc(ids, compareBytes) },
		"reversed":    func(ids []objectid.ID) { slices.SortFunc(ids, compareBytes); slices.Reverse(ids) },
		"equal":       masked(func(int) byte { return 0 }),
		"a bit each":  masked(func(int) byte { return 1 << r.IntN(8) }),
		"sparse bits": masked(func(int) byte { return byte(r.Uint32() & r.Uint32() & r.Uint32()) }),
		"last is lowest": func(ids []objectid.ID) {
			slices.SortFunc(ids, compareBytes)
			clear(ids[max(len(ids)-1, 0):])
		},
	}
	for position := range 12 {
		shapes["one byte "+string(rune('a'+position))] = masked(func(p int) byte {
			if p == position {
				return 0xff
			}
			return 0
		})
	}
	for name, shape := range shapes {
		for _, n := range []int{0, 1, 2, 3, 15, 16, 17, 31, 32, 33, 47, 48, 49, 100, 257, 1000, 20_000} {
			ids := randomIDs(n)
			shape(ids)
			want := slices.SortedFunc(slices.Values(ids), compareBytes)
			objectid.Sort(ids)
			require.True(t, slices.Equal(want, ids), "%s, %d IDs", name, n)
		}
	}
}

func TestSortMemory(t *testing.T) {
	ids := randomIDs(200_000)
	const slack = 32 << 10 // the allocator rounds up to pages
	assert.LessOrEqual(t, bytesAllocated(func() { objectid.Sort(ids) }), uint64(12*len(ids)+slack))

	assert.Zero(t, testing.AllocsPerRun(3, func() { objectid.Sort(ids) }), "sorted")
	assert.Zero(t, testing.AllocsPerRun(3, func() { slices.Reverse(ids[:20]); objectid.Sort(ids[:20]) }), "short")
}
