package objectid_test

import (
	"fmt"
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
		"first is highest": func(ids []objectid.ID) {
			slices.SortFunc(ids, compareBytes)
			copy(ids, []objectid.ID{objectid.MustParse(topHex)})
		},
		"reversed but for one": func(ids []objectid.ID) {
			slices.SortFunc(ids, compareBytes)
			slices.Reverse(ids)
			clear(ids[len(ids)/2:][:min(len(ids), 1)])
		},
		"last is lowest": func(ids []objectid.ID) {
			slices.SortFunc(ids, compareBytes)
			clear(ids[max(len(ids)-1, 0):])
		},
	}
	for _, moves := range []int{1, 2, 12, 24, 25, 60} {
		for name, mask := range map[string]byte{"distinct": 0xff, "repeated": 0x01} {
			shapes[fmt.Sprint(moves, " moved, ", name)] = func(ids []objectid.ID) {
				masked(func(int) byte { return mask })(ids)
				slices.SortFunc(ids, compareBytes)
				for range min(moves, len(ids)) {
					from := r.IntN(len(ids))
					id := ids[from]
					_ = slices.Insert(slices.Delete(ids, from, from+1), r.IntN(len(ids)), id) // in place
				}
			}
		}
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
	assert.Zero(t, testing.AllocsPerRun(3, func() { slices.Reverse(ids); objectid.Sort(ids) }), "reversed")
	assert.Zero(t, testing.AllocsPerRun(3, func() { ids[7], ids[9000] = ids[9000], ids[7]; objectid.Sort(ids) }), "two swapped")
	assert.Zero(t, testing.AllocsPerRun(3, func() { slices.Reverse(ids[:20]); objectid.Sort(ids[:20]) }), "short")
}
