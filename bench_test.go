package objectid_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/objectid/objectid"
)

// inputs is how many different values a benchmark cycles through.
const inputs = 1 << 12

func benchIDs(b *testing.B) (*[inputs]objectid.ID, *[inputs]string) {
	ids, texts := (*[inputs]objectid.ID)(randomIDs(inputs)), new([inputs]string)
	for i, id := range ids {
		texts[i] = id.Hex()
	}
	b.ReportAllocs()
	b.ResetTimer()
	return ids, texts
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for range b.N {
		sinkID = objectid.New()
	}
}

func BenchmarkNewParallel(b *testing.B) {
	b.ReportAllocs()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			objectid.New()
		}
	})
}

func BenchmarkNewAt(b *testing.B) {
	b.ReportAllocs()
	for range b.N {
		sinkID, _ = objectid.NewAt(knownTime)
	}
}

func BenchmarkFill(b *testing.B) {
	for _, n := range []int{10, 1000} {
		ids := make([]objectid.ID, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				objectid.Fill(ids)
			}
		})
	}
}

func BenchmarkParse(b *testing.B) {
	_, texts := benchIDs(b)
	for i := range b.N {
		sinkID, _ = objectid.Parse(texts[i%inputs])
	}
}

func BenchmarkParseBad(b *testing.B) {
	_, texts := benchIDs(b)
	for i := range b.N {
		sinkID, sinkErr = objectid.Parse(texts[i%inputs][1:])
	}
}

func BenchmarkIsValid(b *testing.B) {
	_, texts := benchIDs(b)
	for i := range b.N {
		sinkBool = objectid.IsValid(texts[i%inputs])
	}
}

func BenchmarkAppendText(b *testing.B) {
	room := make([]byte, 0, 24)
	ids, _ := benchIDs(b)
	for i := range b.N {
		sinkBytes, _ = ids[i%inputs].AppendText(room)
	}
}

func BenchmarkHex(b *testing.B) {
	ids, _ := benchIDs(b)
	for i := range b.N {
		sinkString = ids[i%inputs].Hex()
	}
}

func BenchmarkCompare(b *testing.B) {
	ids, _ := benchIDs(b)
	for i := range b.N {
		sinkInt = ids[i%inputs].Compare(ids[(i+1)%inputs])
	}
}

// BenchmarkSort includes the copy that restores the input.
func BenchmarkSort(b *testing.B) {
	for _, n := range []int{10, 1000, 1_000_000} {
		random := randomIDs(n)
		sorted := slices.SortedFunc(slices.Values(random), compareBytes)
		for i, input := range [][]objectid.ID{random, sorted} {
			ids := make([]objectid.ID, n)
			b.Run(fmt.Sprint([]string{"random/", "sorted/"}[i], n), func(b *testing.B) {
				b.ReportAllocs()
				for range b.N {
					copy(ids, input)
					objectid.Sort(ids)
				}
			})
		}
	}
}
