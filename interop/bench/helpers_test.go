package bench

import (
	"encoding/binary"
	"math/rand/v2"
	"os/exec"
	"testing"
	"time"

	"github.com/objectid/objectid"
)

// Results go here so that the compiler keeps the work.
var (
	sinkID      [12]byte
	sinkWide    [16]byte
	sinkMachine [3]byte
	sinkInt     int
	sinkBool    bool
	sinkString  string
	sinkBytes   []byte
	sinkTime    time.Time
	sinkValue   any
	sinkErr     error
)

// inputs is how many different values a benchmark cycles through.
const inputs = 1 << 12

func randomIDs(n int) []objectid.ID {
	r, ids := rand.New(rand.NewPCG(1, 2)), make([]objectid.ID, n)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], r.Uint32())
		binary.BigEndian.PutUint64(ids[i][4:], r.Uint64())
	}
	return ids
}

// daysIDs returns what 16 processes might make in a day, shuffled.
func daysIDs(n int) []objectid.ID {
	const midnight = 1706659200
	r, ids, processes := rand.New(rand.NewPCG(3, 4)), randomIDs(n), randomIDs(16)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], midnight+r.Uint32N(86400))
		copy(ids[i][4:9], processes[r.IntN(len(processes))][4:9])
	}
	return ids
}

// each returns the result of f for each of values.
func each[V, T any](values *[inputs]V, f func(V) T) *[inputs]T {
	var out [inputs]T
	for i, value := range values {
		out[i] = f(value)
	}
	return &out
}

// loop returns a benchmark that gives call the index of each input in turn. A nil call
// gives no benchmark.
func loop(call func(i int)) func(*testing.B) {
	if call == nil {
		return nil
	}
	return func(b *testing.B) {
		b.ResetTimer()
		for i := range b.N {
			call(i % inputs)
		}
	}
}

// enter runs one contestant of a row, if it has a benchmark.
func enter(b *testing.B, row, lib string, benchmark func(*testing.B)) {
	if benchmark != nil {
		b.Run(row+"/lib="+lib, benchmark)
	}
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}

// report gives a contestant figures that were measured without b's timer.
func report(b *testing.B, lib string, figures map[string]float64) {
	b.Run("lib="+lib, func(b *testing.B) {
		b.ReportMetric(0, "ns/op") // hides the timer's figure
		for unit, figure := range figures {
			b.ReportMetric(figure, unit)
		}
	})
}

// output runs cmd, and returns all that it printed.
func output(b *testing.B, cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}
