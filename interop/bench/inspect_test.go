package bench

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// logs are entries to repeat, each with a place for one ID. The sparse one takes
// 2,000 bytes, and the others about 100.
var logs = []struct{ name, entry string }{
	{"dense", `2024-01-31T08:00:00Z INFO request served user="%x" status=200 bytes=5120 ms=3` + "\n"},
	{"escapes", `2024-01-31T08:00:00Z INFO GET /q?f=%%7B%%22_id%%22%%3A%%22%x%%22%%7D status=200 ms=3` + "\n"},
	{"colours", `2024-01-31T08:00:00Z INFO served user=\u001b[1;32m%x\u001b[0m status=200 ms=3` + "\n"},
	{"sparse", strings.Repeat(`{"t":{"$date":"2024-01-31T08:00:00.000+00:00"},"s":"I","c":"NETWORK","id":22943,`+
		`"ctx":"listener","msg":"Connection accepted","attr":{"remote":"127.0.0.1:53126","connectionCount":12}}`+"\n", 11) + `{"$oid":"%x"}` + "\n"},
}

// BenchmarkInspect shows the processor time that inspect and grep take to list the IDs in 100 MB.
func BenchmarkInspect(b *testing.B) {
	program, file := filepath.Join(b.TempDir(), "objectid"), filepath.Join(b.TempDir(), "log")
	output(b, exec.Command("go", "build", "-o", program, "github.com/objectid/objectid/cmd/objectid"))
	for _, log := range logs {
		b.Run(log.name, func(b *testing.B) {
			ids, err := writeLog(file, log.entry, 100e6)
			check(b, err)
			measure := func(lib string, cmd *exec.Cmd) {
				cmd.Env = append(os.Environ(), "LC_ALL=C")
				if lines := strings.Count(output(b, cmd), "\n"); lines != ids {
					b.Fatalf("%s printed %d of %d IDs", lib, lines, ids)
				}
				report(b, lib, map[string]float64{"ns/op": float64(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime())})
			}
			measure("ours", exec.Command(program, "inspect", "-format", "hex", file))
			measure("grep", exec.Command("grep", "-oE", "[0-9a-f]{24}", file))
		})
	}
}

func writeLog(path, entry string, size int) (ids int, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	out, r := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	for written := 0; written < size && err == nil; ids++ {
		var n int
		n, err = fmt.Fprintf(out, entry, binary.BigEndian.AppendUint64([]byte{0x65, 0xb9, 0x8d, byte(ids)}, r.Uint64()))
		written += n
	}
	return ids, errors.Join(err, out.Flush(), file.Close())
}
