package bench

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/rs/xid"

	"github.com/objectid/objectid"
)

// BenchmarkSortDay returns free memory to the system before each sort, so that any
// scratch space costs what it does in a program that sorts once.
func BenchmarkSortDay(b *testing.B) {
	input := daysIDs(1_000_000)
	report(b, "ours", timeSort(input, len(input), objectid.Sort, debug.FreeOSMemory))
	report(b, "xid", timeSort(input, len(input), xid.Sort, debug.FreeOSMemory))
}

func BenchmarkSortReversed(b *testing.B) {
	ids := daysIDs(1_000_000)
	objectid.Sort(ids)
	slices.Reverse(ids)
	sortWithPeers(b, ids, len(ids))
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
			sortWithPeers(b, slices.Insert(slices.Delete(ids, move.from, move.from+1), move.to, moved), len(ids))
		})
	}
}

func BenchmarkSort(b *testing.B) {
	for _, shape := range []string{"random", "sorted", "equal"} {
		for _, n := range []int{10, 1000, 1_000_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				ids := randomIDs(max(n, 200_000)) // each slice differs, so that the processor cannot learn it
				switch shape {
				case "sorted":
					objectid.Sort(ids)
				case "equal":
					ids = slices.Repeat(ids[:1], len(ids))
				}
				sortWithPeers(b, ids, n)
			})
		}
	}
}

func sortWithPeers(b *testing.B, input []objectid.ID, n int) {
	report(b, "ours", timeSort(input, n, objectid.Sort, runtime.GC))
	report(b, "xid", timeSort(input, n, xid.Sort, runtime.GC))
	report(b, "slices", timeSort(input, n, func(ids []objectid.ID) { slices.SortFunc(ids, objectid.ID.Compare) }, runtime.GC))
}

// timeSort cuts a copy of input into slices of n IDs, calls prepare, and sorts each slice.
// It returns the time for one slice.
func timeSort[T ~[12]byte](input []objectid.ID, n int, sort func([]T), prepare func()) map[string]float64 {
	ids := make([]T, len(input))
	for i, id := range input {
		ids[i] = T(id)
	}
	prepare()
	start := time.Now()
	for slice := range slices.Chunk(ids, n) {
		sort(slice)
	}
	return map[string]float64{"ns/op": float64(time.Since(start)) / float64(len(ids)/n)}
}
