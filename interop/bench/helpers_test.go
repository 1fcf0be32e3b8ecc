package bench

import (
	"encoding/binary"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/segmentio/ksuid"

	"github.com/objectid/objectid"
)

// Each loop is written out, since a call through a function value would cost as
// much as some of the operations. Results go to these variables so that the
// compiler keeps the work.
var (
	sinkID     [12]byte
	sinkWide   [16]byte
	sinkKSUID  ksuid.KSUID
	sinkInt    int
	sinkString string
	sinkBytes  []byte
	sinkErr    error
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

// each returns the result of f for each of the same varied IDs.
func each[T any](f func(objectid.ID) T) *[inputs]T {
	var out [inputs]T
	for i, id := range daysIDs(inputs) {
		out[i] = f(id)
	}
	return &out
}

// as converts an ID to a peer's type.
func as[T ~[12]byte](id objectid.ID) T { return T(id) }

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
