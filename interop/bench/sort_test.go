package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rs/xid"

	"github.com/objectid/objectid"
)

func BenchmarkSortDay(b *testing.B) { sortBoth(b, daysIDs(1_000_000)) }

func BenchmarkSort(b *testing.B) {
	for _, shape := range []string{"random", "sorted", "equal"} {
		for _, n := range []int{10_000, 1_000_000, 10_000_000} {
			b.Run(fmt.Sprint(shape, "/", n), func(b *testing.B) {
				ids := randomIDs(n)
				switch shape {
				case "sorted":
					objectid.Sort(ids)
				case "equal":
					ids = slices.Repeat(ids[:1], n)
				}
				sortBoth(b, ids)
			})
		}
	}
}

func sortBoth(b *testing.B, input []objectid.ID) {
	b.Run("ours", func(b *testing.B) { timeSort(b, input, objectid.Sort) })
	b.Run("xid", func(b *testing.B) { timeSort(b, input, xid.Sort) })
}

func timeSort[T ~[12]byte](b *testing.B, input []objectid.ID, sort func([]T)) {
	ids := make([]T, len(input))
	for range b.N {
		b.StopTimer()
		for i, id := range input {
			ids[i] = T(id)
		}
		b.StartTimer()
		sort(ids)
	}
}
