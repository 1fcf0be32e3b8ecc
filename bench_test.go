package objectid_test

// A sub-benchmark named baseline does the same job with the standard library alone. For a
// race against other libraries, see interop/bench, where each name means what it does here.

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/objectid/objectid"
)

// inputs is how many different values a benchmark cycles through.
const inputs = 1 << 12

var (
	benchIDs   = (*[inputs]objectid.ID)(randomIDs(inputs))
	benchHexes = each(objectid.ID.Hex)

	sinkTime  time.Time
	sinkValue any
)

func each[T any](f func(objectid.ID) T) *[inputs]T {
	var out [inputs]T
	for i, id := range benchIDs {
		out[i] = f(id)
	}
	return &out
}

// measure times loop, which makes n calls. Each loop is written out, since a call through a
// function value would cost as much as some of the operations.
func measure(b *testing.B, loop func(n int)) {
	b.ReportAllocs()
	b.ResetTimer()
	loop(b.N)
}

// measureBeside times our loop, and then the baseline.
func measureBeside(b *testing.B, ours, baseline func(n int)) {
	b.Run("objectid", func(b *testing.B) { measure(b, ours) })
	b.Run("baseline", func(b *testing.B) { measure(b, baseline) })
}

var plainCounter atomic.Uint64

// plainNew is the least that an ID needs: the time, and an atomic add.
func plainNew() (id objectid.ID) {
	binary.BigEndian.PutUint32(id[:], uint32(time.Now().Unix()))
	binary.BigEndian.PutUint64(id[4:], plainCounter.Add(1))
	return id
}

func BenchmarkNew(b *testing.B) {
	measureBeside(b, func(n int) {
		for range n {
			sinkID = objectid.New()
		}
	}, func(n int) {
		for range n {
			sinkID = plainNew()
		}
	})
}

// BenchmarkNewReadingTheClock calls time.Now for each ID. A busy New reuses a reading.
func BenchmarkNewReadingTheClock(b *testing.B) {
	g := generator(b, objectid.WithClock(time.Now))
	measure(b, func(n int) {
		for range n {
			sinkID = g.New()
		}
	})
}

func BenchmarkNewParallel(b *testing.B) {
	inParallel := func(newID func() objectid.ID) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					newID()
				}
			})
		}
	}
	b.Run("objectid", inParallel(objectid.New))
	b.Run("baseline", inParallel(plainNew))
}

func BenchmarkNewAt(b *testing.B) {
	times := each(objectid.ID.Timestamp)
	measure(b, func(n int) {
		for i := range n {
			sinkID, sinkErr = objectid.NewAt(times[i%inputs])
		}
	})
}

func BenchmarkFill10(b *testing.B)   { measureFill(b, 10) }
func BenchmarkFill1000(b *testing.B) { measureFill(b, 1000) }

func measureFill(b *testing.B, size int) {
	ids := make([]objectid.ID, size)
	measure(b, func(n int) {
		for range n {
			objectid.Fill(ids)
		}
	})
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(size), "ns/ID")
}

func parseLoop(texts *[inputs]string) func(n int) {
	return func(n int) {
		for i := range n {
			sinkID, sinkErr = objectid.Parse(texts[i%inputs])
		}
	}
}

func hexDecodeLoop(texts *[inputs]string) func(n int) {
	return func(n int) {
		for i := range n {
			_, sinkErr = hex.Decode(sinkID[:], []byte(texts[i%inputs]))
		}
	}
}

func BenchmarkParse(b *testing.B) { measureBeside(b, parseLoop(benchHexes), hexDecodeLoop(benchHexes)) }

// BenchmarkParseBadDigit has text of the right length with one bad digit, at any place.
func BenchmarkParseBadDigit(b *testing.B) {
	texts := each(func(id objectid.ID) string {
		text := []byte(id.Hex())
		text[id[11]%24] = 'x'
		return string(text)
	})
	measureBeside(b, parseLoop(texts), hexDecodeLoop(texts))
}

func parseAnyLoop(texts *[inputs]string) func(n int) {
	return func(n int) {
		for i := range n {
			sinkID, sinkErr = objectid.ParseAny(texts[i%inputs])
		}
	}
}

func BenchmarkParseAny(b *testing.B) { measure(b, parseAnyLoop(benchHexes)) }

func BenchmarkParseAnyWrapped(b *testing.B) {
	measure(b, parseAnyLoop(each(func(id objectid.ID) string { return `ObjectId("` + id.Hex() + `")` })))
}

func BenchmarkIsValid(b *testing.B) {
	measure(b, func(n int) {
		for i := range n {
			sinkBool = objectid.IsValid(benchHexes[i%inputs])
		}
	})
}

func BenchmarkHex(b *testing.B) {
	measureBeside(b, func(n int) {
		for i := range n {
			sinkString = benchIDs[i%inputs].Hex()
		}
	}, func(n int) {
		for i := range n {
			sinkString = hex.EncodeToString(benchIDs[i%inputs][:])
		}
	})
}

func BenchmarkAppendText(b *testing.B) {
	room := make([]byte, 0, 24)
	measureBeside(b, func(n int) {
		for i := range n {
			sinkBytes, _ = benchIDs[i%inputs].AppendText(room)
		}
	}, func(n int) {
		for i := range n {
			sinkBytes = hex.AppendEncode(room, benchIDs[i%inputs][:])
		}
	})
}

func BenchmarkTimestamp(b *testing.B) {
	measure(b, func(n int) {
		for i := range n {
			sinkTime = benchIDs[i%inputs].Timestamp()
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	measureBeside(b, func(n int) {
		for i := range n {
			sinkInt = benchIDs[i%inputs].Compare(benchIDs[(i+1)%inputs])
		}
	}, func(n int) {
		for i := range n {
			sinkInt = compareBytes(benchIDs[i%inputs], benchIDs[(i+1)%inputs])
		}
	})
}

func BenchmarkSort(b *testing.B) {
	random := randomIDs(1_000_000)
	sorted := slices.SortedFunc(slices.Values(random), compareBytes)
	for _, c := range []struct {
		name  string
		input []objectid.ID
		size  int
	}{{"random/1000", random, 1000}, {"random/1000000", random, 1_000_000}, {"sorted/1000", sorted, 1000}} {
		b.Run(c.name+"/objectid", func(b *testing.B) { measureSort(b, c.input, c.size, objectid.Sort) })
		b.Run(c.name+"/baseline", func(b *testing.B) {
			measureSort(b, c.input, c.size, func(ids []objectid.ID) { slices.SortFunc(ids, compareBytes) })
		})
	}
}

// measureSort sorts a new part of input each time, so that the processor cannot learn its order.
func measureSort(b *testing.B, input []objectid.ID, size int, sort func([]objectid.ID)) {
	var unsorted []objectid.ID
	measure(b, func(n int) {
		for range n {
			if len(unsorted) == 0 {
				b.StopTimer()
				unsorted = slices.Clone(input)
				b.StartTimer()
			}
			sort(unsorted[:size])
			unsorted = unsorted[size:]
		}
	})
}

// A benchDocument has five IDs. The baseline keeps them as strings, which it never checks.
type benchDocument[T any] struct {
	ID     T `json:"_id"`
	Owner  T
	Parent *T
	Tags   []T
}

func jsonEncodeLoop[T any](v []T) func(n int) {
	document := &benchDocument[T]{v[0], v[1], &v[2], v[3:5]}
	return func(n int) {
		for range n {
			sinkBytes, sinkErr = json.Marshal(document)
		}
	}
}

func BenchmarkJSONEncode(b *testing.B) {
	measureBeside(b, jsonEncodeLoop(benchIDs[:]), jsonEncodeLoop(benchHexes[:]))
}

func jsonDecodeLoop[T any](data []byte) func(n int) {
	var document benchDocument[T]
	return func(n int) {
		for range n {
			sinkErr = json.Unmarshal(data, &document)
		}
	}
}

func BenchmarkJSONDecode(b *testing.B) {
	data := []byte(spell(`{"_id":"#","Owner":"#","Parent":"#","Tags":["#","#"]}`))
	measureBeside(b, jsonDecodeLoop[objectid.ID](data), jsonDecodeLoop[string](data))
}

// Value and Scan are what database/sql calls.

func BenchmarkValue(b *testing.B) {
	measureBeside(b, func(n int) {
		for i := range n {
			sinkValue, sinkErr = benchIDs[i%inputs].Value()
		}
	}, func(n int) {
		for i := range n {
			sinkValue = hex.EncodeToString(benchIDs[i%inputs][:])
		}
	})
}

func BenchmarkScan(b *testing.B) {
	values := each(func(id objectid.ID) any { return id.Hex() })
	measureBeside(b, func(n int) {
		for i := range n {
			sinkErr = sinkID.Scan(values[i%inputs])
		}
	}, func(n int) {
		for i := range n {
			_, sinkErr = hex.Decode(sinkID[:], []byte(values[i%inputs].(string)))
		}
	})
}

// MarshalBSONValue and UnmarshalBSONValue are what MongoDB's driver calls.

func BenchmarkMarshalBSONValue(b *testing.B) {
	measure(b, func(n int) {
		for i := range n {
			_, sinkBytes, sinkErr = benchIDs[i%inputs].MarshalBSONValue()
		}
	})
}

func BenchmarkUnmarshalBSONValue(b *testing.B) {
	const objectIDType = 0x07
	measure(b, func(n int) {
		for i := range n {
			sinkErr = sinkID.UnmarshalBSONValue(objectIDType, benchIDs[i%inputs][:])
		}
	})
}
