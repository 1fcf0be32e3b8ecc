package bench

import (
	"bufio"
	"bytes"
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
	program, file := buildCommand(b), filepath.Join(b.TempDir(), "log")
	for _, log := range logs {
		b.Run(log.name, func(b *testing.B) {
			ids, err := writeLog(file, log.entry, 100e6)
			check(b, err)
			report(b, "ours", timeProgram(b, ids, program, "inspect", "-format", "hex", file))
			report(b, "grep", timeProgram(b, ids, "grep", "-oE", "[0-9a-f]{24}", file))
		})
	}
}

// BenchmarkInspectFields shows what it costs to print the fields of a million IDs, beside
// printing the IDs alone.
func BenchmarkInspectFields(b *testing.B) {
	program, file := buildCommand(b), filepath.Join(b.TempDir(), "ids")
	ids, err := writeLog(file, "%x\n", 25e6)
	check(b, err)
	race := func(name string, lines int, args ...string) {
		b.Run(name, func(b *testing.B) {
			report(b, "ours", timeProgram(b, lines, program, args...))
			report(b, "hex", timeProgram(b, ids, program, "inspect", "-format", "hex", file))
		})
	}
	race("json", ids, "inspect", "-json", file)
	race("table", 1+ids, "inspect", file)
}

// BenchmarkCommandNew shows the processor time for a million new IDs.
func BenchmarkCommandNew(b *testing.B) {
	report(b, "ours", timeProgram(b, 1_000_000, buildCommand(b), "new", "-n", "1000000"))
}

func buildCommand(b *testing.B) (program string) {
	program = filepath.Join(b.TempDir(), "objectid")
	output(b, exec.Command("go", "build", "-o", program, "github.com/objectid/objectid/cmd/objectid"))
	return program
}

// timeProgram returns the processor time of a program, which must print so many lines.
func timeProgram(b *testing.B, lines int, program string, args ...string) map[string]float64 {
	var printed lineCounter
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "LC_ALL=C"), &printed, os.Stderr
	check(b, cmd.Run())
	if int(printed) != lines {
		b.Fatalf("%s printed %d lines, want %d", cmd, printed, lines)
	}
	return map[string]float64{"ns/op": float64(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime())}
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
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
