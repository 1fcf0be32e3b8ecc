package main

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
	"regexp"
	"strconv"
	"strings"
)

// logs are entries to repeat, each with a place for one ID.
var logs = []struct{ name, entry string }{
	{"an ID in every 100 bytes", `2024-01-31T08:00:00Z INFO request served user="%x" status=200 bytes=5120 ms=3` + "\n"},
	{"the same, after escapes", `2024-01-31T08:00:00Z INFO GET /q?f=%%7B%%22_id%%22%%3A%%22%x%%22%%7D status=200 ms=3` + "\n"},
	{"the same, after colour codes", `2024-01-31T08:00:00Z INFO served user=\u001b[1;32m%x\u001b[0m status=200 ms=3` + "\n"},
	{"an ID in every 2,000 bytes", strings.Repeat(`{"t":{"$date":"2024-01-31T08:00:00.000+00:00"},"s":"I","c":"NETWORK","id":22943,`+
		`"ctx":"listener","msg":"Connection accepted","attr":{"remote":"127.0.0.1:53126","connectionCount":12}}`+"\n", 11) + `{"$oid":"%x"}` + "\n"},
}

// compareInspect prints the processor time that inspect and grep take to list IDs.
func compareInspect(dir string) error {
	program, file := filepath.Join(dir, "objectid"), filepath.Join(dir, "log")
	if _, err := output(exec.Command("go", "build", "-o", program, "github.com/objectid/objectid/cmd/objectid")); err != nil {
		return err
	}
	commands := map[string][]string{
		"ours": {program, "inspect", "-format", "hex", file},
		"grep": {"grep", "-oE", "[0-9a-f]{24}", file},
	}
	fmt.Println("| log | ours, s | grep, s | ratio | target | our peak memory, MB |\n|---|--:|--:|--:|---|--:|")
	for _, log := range logs {
		ids, err := writeLog(file, log.entry, *inspect*1e6)
		if err != nil {
			return err
		}
		times, peak := samples{}, ""
		for range *rounds {
			for name, argv := range commands {
				cmd, lines := exec.Command(argv[0], argv[1:]...), &lineCounter{halfway: ids / 2}
				cmd.Env, cmd.Stdout, lines.cmd = append(os.Environ(), "LC_ALL=C"), lines, cmd
				if err := cmd.Run(); err != nil || lines.count != ids {
					return errors.Join(err, fmt.Errorf("%s printed %d of %d IDs", name, lines.count, ids))
				}
				times[name] = append(times[name], (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
				if name == "ours" {
					peak = lines.peak
				}
			}
		}
		ours, grep := times.median("ours"), times.median("grep")
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %s | %s |\n", log.name, ours, grep, ours/grep, judge(ours/grep, targets["inspect"]), peak)
	}
	return nil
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

// A lineCounter counts a command's lines, and notes its peak memory halfway through.
// After the command ends, the system's figure would include this program's memory.
type lineCounter struct {
	cmd            *exec.Cmd
	count, halfway int
	peak           string // in megabytes
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (c *lineCounter) Write(p []byte) (int, error) {
	if c.count += bytes.Count(p, []byte("\n")); c.count >= c.halfway && c.peak == "" {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid)) // empty if it has ended
		if match := peakLine.FindSubmatch(status); match != nil {
			kibibytes, _ := strconv.ParseFloat(string(match[1]), 64) // the pattern admits only numbers
			c.peak = fmt.Sprintf("%.1f", kibibytes*1024/1e6)
		}
	}
	return len(p), nil
}
