package bench

import (
	"fmt"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/rs/xid"

	"github.com/objectid/objectid"
)

func BenchmarkCompare(b *testing.B) {
	ids, xids := each(as[objectid.ID]), each(as[xid.ID])
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkInt = ids[i%inputs].Compare(ids[(i+1)%inputs])
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for i := range b.N {
			sinkInt = xids[i%inputs].Compare(xids[(i+1)%inputs])
		}
	})
}

// BenchmarkSortDay returns free memory to the system before each sort, so that any
// scratch space costs what it does in a program that sorts once.
func BenchmarkSortDay(b *testing.B) {
	input := daysIDs(1_000_000)
	b.Run("lib=ours", func(b *testing.B) { timeSort(b, input, objectid.Sort, debug.FreeOSMemory) })
	b.Run("lib=xid", func(b *testing.B) { timeSort(b, input, xid.Sort, debug.FreeOSMemory) })
}

func BenchmarkSortReversed(b *testing.B) {
	ids := daysIDs(1_000_000)
	objectid.Sort(ids)
	slices.Reverse(ids)
	sortWithPeers(b, ids)
}

// BenchmarkSortButOne moves one ID of a sorted million to another place.
func BenchmarkSortButOne(b *testing.B) {
	for _, move := range []struct {
		name     string
		from, to int
	}{{"late", 250_000, 999_999}, {"early", 750_000, 0}, {"near", 500_000, 500_010}} {
		b.Run(move.name, func(b *testing.B) {
			ids := daysIDs(1_000_000)
			objectid.Sort(ids)
			moved := ids[move.from]
			sortWithPeers(b, slices.Insert(slices.Delete(ids, move.from, move.from+1), move.to, moved))
		})
	}
}

func BenchmarkSort(b *testing.B) {
	for _, shape := range []string{"random", "sorted", "equal"} {
		for _, n := range []int{10_000, 1_000_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				ids := randomIDs(n)
				switch shape {
				case "sorted":
					objectid.Sort(ids)
				case "equal":
					ids = slices.Repeat(ids[:1], n)
				}
				sortWithPeers(b, ids)
			})
		}
	}
}

func sortWithPeers(b *testing.B, input []objectid.ID) {
	b.Run("lib=ours", func(b *testing.B) { timeSort(b, input, objectid.Sort, func() {}) })
	b.Run("lib=xid", func(b *testing.B) { timeSort(b, input, xid.Sort, func() {}) })
	b.Run("lib=slices", func(b *testing.B) {
		timeSort(b, input, func(ids []objectid.ID) { slices.SortFunc(ids, objectid.ID.Compare) }, func() {})
	})
}

func timeSort[T ~[12]byte](b *testing.B, input []objectid.ID, sort func([]T), prepare func()) {
	ids := make([]T, len(input))
	for range b.N {
		b.StopTimer()
		for i, id := range input {
			ids[i] = T(id)
		}
		prepare()
		b.StartTimer()
		sort(ids)
	}
}
