package bench

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/xid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

// A service calls New once between other work, which leaves the caches and the
// branch predictor cold. A loop cannot show that, so these benchmarks time single calls.

const smallJSON = `{"user":"ada","items":[{"sku":"A-100","count":2,"price":9.5},` +
	`{"sku":"B-200","count":1,"price":120}],"note":"leave at the door","gift":false}` // 140 bytes

func BenchmarkNewAfterWork(b *testing.B) { timeSingleCalls(b, 10_000, decodingJSON(b, smallJSON)) }

func BenchmarkNewAfter5KB(b *testing.B) {
	timeSingleCalls(b, 1000, decodingJSON(b, "["+strings.Repeat(smallJSON+",", 35)+smallJSON+"]"))
}

func decodingJSON(b *testing.B, document string) func() {
	data := []byte(document)
	return func() {
		var decoded any
		check(b, json.Unmarshal(data, &decoded))
	}
}

func BenchmarkNewAfterSleep(b *testing.B) {
	timeSingleCalls(b, 300, func() { time.Sleep(time.Millisecond) })
}

// BenchmarkNewInANewSecond times the first call in each of five seconds, after a sleep.
func BenchmarkNewInANewSecond(b *testing.B) {
	objectid.New() // first use is not the subject
	times := make([][]time.Duration, len(singleCalls))
	for range 5 {
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
		for _, i := range rand.Perm(len(singleCalls)) {
			time.Sleep(time.Millisecond)
			times[i] = append(times[i], timeOf(singleCalls[i].call))
		}
	}
	reportMedians(b, times)
}

// BenchmarkNewInANewSecondOfALoop calls each library in a loop, and times the round
// in which our timestamp changes. It does that five times.
func BenchmarkNewInANewSecondOfALoop(b *testing.B) {
	times, round := make([][]time.Duration, len(singleCalls)), make([]time.Duration, len(singleCalls))
	for second := objectid.New().Timestamp(); len(times[0]) < 5; {
		var ours objectid.ID
		for i, library := range singleCalls {
			if round[i] = timeOf(library.call); library.name == "ours" {
				ours = sinkID
			}
		}
		if ours.Timestamp() != second {
			second = ours.Timestamp()
			for i := range times {
				times[i] = append(times[i], round[i])
			}
		}
	}
	reportMedians(b, times)
}

var singleCalls = []struct {
	name string
	call func()
}{
	{"empty", func() {}},
	{"ours", func() { sinkID = objectid.New() }},
	{"xid", func() { sinkID = xid.New() }},
	{"driver", func() { sinkID = bson.NewObjectID() }},
	{"mgo", func() { sinkString = string(mgo.NewObjectId()) }},
}

// timeSingleCalls calls each library n times in a random order, each time after between.
func timeSingleCalls(b *testing.B, n int, between func()) {
	times := make([][]time.Duration, len(singleCalls))
	for _, turn := range rand.Perm(n * len(singleCalls)) {
		i := turn % len(singleCalls)
		between()
		times[i] = append(times[i], timeOf(singleCalls[i].call))
	}
	reportMedians(b, times)
}

func timeOf(call func()) time.Duration {
	start := time.Now()
	call()
	return time.Since(start)
}

// reportMedians reports each library's median, less that of the empty call.
func reportMedians(b *testing.B, times [][]time.Duration) {
	median := func(i int) time.Duration { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2] }
	for i := 1; i < len(singleCalls); i++ {
		report(b, singleCalls[i].name, map[string]float64{"ns/op": float64(median(i) - median(0))})
	}
}
