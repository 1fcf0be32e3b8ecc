package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const (
	idA, idB = "4e71009ce0395a172f000001", "5294e1005e953e0dcbc515db"

	table = "" +
		"ID                        TIME                  MACHINE    PID   COUNTER\n" +
		"4e71009ce0395a172f000001  2011-09-14T19:29:32Z  e0395a    5935         1\n" +
		"5294e1005e953e0dcbc515db  2013-11-26T17:57:20Z  5e953e    3531  12916187\n"
	jsonA = `{"id":"4e71009ce0395a172f000001","time":"2011-09-14T19:29:32Z","machine":"e0395a","pid":5935,"counter":1}` + "\n"
)

var testNow = time.Date(2024, 2, 1, 0, 0, 0, 5, time.UTC)

type result struct {
	status         int
	stdout, stderr string
}

func runWith(stdin io.Reader, stdout io.Writer, args ...string) (status int, stderr string) {
	var messages strings.Builder
	a := app{stdin: stdin, terminal: stdin == nil, stdout: bufio.NewWriter(stdout), stderr: &messages, now: testNow}
	return a.run(args), messages.String()
}

func runOn(stdin io.Reader, args ...string) result {
	var stdout strings.Builder
	status, stderr := runWith(stdin, &stdout, args...)
	return result{status, stdout.String(), stderr}
}

// runLine runs with a terminal as input.
func runLine(line string) result { return runOn(nil, strings.Fields(line)...) }

func TestResults(t *testing.T) {
	const from, to = "65b98d800000000000000000", "65badf000000000000000000"
	for line, want := range map[string]string{
		"":                                        `^[0-9a-f]{24}\n$`,
		"new":                                     `^[0-9a-f]{24}\n$`,
		"new -n 0":                                `^$`,
		"new -n=010":                              `^([0-9a-f]{24}\n){10}$`,
		"new --format shell":                      `^ObjectId\("[0-9a-f]{24}"\)\n$`,
		"new -format ejson -n 2 -at 2024-01-31":   `^(\{"\$oid":"65b98d80[0-9a-f]{16}"\}\n){2}$`,
		"inspect " + idA + " 0x" + idB:            "^" + table + "$",
		"inspect -json " + idA:                    "^" + jsonA + "$",
		"inspect ObjectId('" + idA + "') -json":   "^" + jsonA + "$",
		"inspect -json -- " + idA:                 "^" + jsonA + "$",
		"range 2024-01-31 now":                    `^\{_id: \{\$gte: ObjectId\("` + from + `"\), \$lt: ObjectId\("` + to + `"\)\}\}\n$`,
		"range 2024-01-31 -format ejson now":      `^\{"_id":\{"\$gte":\{"\$oid":"` + from + `"\},"\$lt":\{"\$oid":"` + to + `"\}\}\}\n$`,
		"range 2024-01-31 1706745600 -format=hex": "^" + from + "\n" + to + "\n$",
		"range now-1d":                            `^\{_id: \{\$gte: ObjectId\("` + from + `"\)\}\}\n$`,
		"range now-1d -format ejson":              `^\{"_id":\{"\$gte":\{"\$oid":"` + from + `"\}\}\}\n$`,
		"range -tz Asia/Tokyo 2024-01-31T09:00 -format hex":                  "^" + from + "\n$",
		"new -at 2024-01-31T09:00 -tz Asia/Tokyo":                            `^65b98d80`,
		"inspect -format shell " + strings.ToUpper(idA):                      `^ObjectId\("` + idA + `"\)\n$`,
		"inspect -format hex https://x.test/" + idA + "?f=%22" + idB + "%22": "^" + idA + "\n" + idB + "\n$",
		"inspect -json -tz Asia/Tokyo " + idA:                                `"time":"2011-09-15T04:29:32\+09:00"`,
		"inspect -tz Europe/London " + idA + " " + idB:                       `^ID {24}TIME {23}MACHINE .*\n.*T20:29:32\+01:00  e0395a .*\n.*T17:57:20Z {7}5e953e`,
		"-version":     `^objectid \S+\n$`,
		"-h":           `(?s)Usage:.*Examples:`,
		"help range":   `(?s)^Usage: objectid range.*Examples:`,
		"new --help":   `(?s)^Usage: objectid new.*Examples:`,
		"inspect x -h": `(?s)Machine and PID are\srandom.*Examples:`,
	} {
		got := runLine(line)
		assert.Equal(t, result{0, got.stdout, ""}, got, line)
		assert.Regexp(t, want, got.stdout, line)
	}
}

func TestLinesAgreeWithPrintf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, timeWidth := range map[string]int{"UTC": 20, "Europe/London": 25, "Africa/Monrovia": 25} {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		asJSON, asRow := jsonLines(zone), tableLines(zone)
		asRow(nil, objectid.ID{}) // the header
		for range 500 {
			var id objectid.ID
			for i := range id {
				id[i] = byte(random.UintN(256) >> random.UintN(16)) // often 0, for short numbers
			}
			at := id.Timestamp().In(zone).Format(time.RFC3339)
			require.Equal(t, fmt.Sprintf(`{"id":"%s","time":"%s","machine":"%x","pid":%d,"counter":%d}`+"\n", id, at, id.Machine(), id.PID(), id.Counter()),
				string(asJSON(nil, id)))
			require.Equal(t, fmt.Sprintf("%s  %-*s  %x   %5d  %8d\n", id, timeWidth, at, id.Machine(), id.PID(), id.Counter()),
				string(asRow(nil, id)))
		}
	}
}

func TestRangeReadsATimeAsGoPrintsIt(t *testing.T) {
	assert.Equal(t, result{0, "65b9f00e0000000000000000\n", ""}, runOn(nil, "range", "-format", "hex", "2024-01-31 08:00:30 +0100 CET"))
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		line    string
		status  int
		message string
	}{
		{"make", 2, `unknown command "make"`},
		{"-n 3", 2, "start with new"},
		{"new 3", 2, "give a count with -n"},
		{"new -n", 2, "needs an argument"},
		{"new -n -1", 2, "whole number"},
		{"new -n 1e3", 2, "whole number"},
		{"new -format xml", 2, "hex, shell or ejson"},
		{"new -json", 2, "not defined"},
		{"new -at=", 1, "bad time"},
		{"new -at 01/02/2024", 1, "ambiguous"},
		{"inspect", 2, "Usage: objectid inspect"},
		{"inspect -- -json", 1, "not a hex digit"},
		{"inspect -json -format hex " + idA, 2, "not both"},
		{"inspect -tz Paris " + idA, 2, "IANA name"},
		{"inspect -tz= " + idA, 2, "IANA name"},
		{"inspect missing.log", 1, "not a readable file"},
		{"inspect https://x.test/" + idA[1:], 1, "not a hex digit"},
		{"range", 2, "want FROM and TO"},
		{"range -tz Europe/Paris 2024-10-27T02:30", 1, "daylight saving"},
		{"range 2024-01-31 08:00 now", 2, "quote a time"},
		{"range -5 now", 1, "1970-2106"},
		{"range x y", 1, `bad time "y"`},
		{"range now 2024-01-31", 1, "FROM is after TO; put the earlier time first: objectid range 2024-01-31T00:00:00Z 2024-02-01T00:00:00Z"},
	} {
		got := runLine(c.line)
		assert.Equal(t, result{c.status, "", got.stderr}, got, c.line)
		assert.Contains(t, got.stderr, c.message, c.line)
	}
}

func TestWarnings(t *testing.T) {
	for line, want := range map[string]string{
		"range now now": "selects nothing",
		"range 2024-01-31T08:00:00.9Z 2024-01-31T08:00:00.1Z": "selects nothing",
		"range 2024013108 2024013109":                         "2024013108 is read as Unix seconds, which is 2034-02-20T01:51:48Z",
		"inspect missing/" + idA + ".log":                     "searched as text",
		"new -at 2024013108":                                  "read as Unix seconds",
		"inspect " + idA + "/" + idB[1:]:                      "23 hex digits",
	} {
		got := runLine(line)
		assert.Zero(t, got.status, line)
		assert.NotEmpty(t, got.stdout, line)
		assert.Contains(t, got.stderr, want, line)
	}
}

func TestNewIsInOrder(t *testing.T) {
	for _, line := range []string{"new -n 2500", "new -n 2500 -at now"} {
		ids := strings.Fields(runLine(line).stdout)
		require.Len(t, ids, 2500)
		assert.IsIncreasing(t, ids)
		assert.True(t, objectid.IsValid(ids[2499]))
	}
}

func TestOneBadArgumentHidesNoResult(t *testing.T) {
	want := result{1, table, `objectid: invalid input "12": 2 hex digits, want 24` + "\n"}
	assert.Equal(t, want, runLine("inspect "+idA+" 12 "+idB))
}

func TestInspectInput(t *testing.T) {
	for _, args := range [][]string{{"inspect"}, {"inspect", "-"}} {
		assert.Equal(t, result{0, table, ""}, runOn(strings.NewReader("_id\n"+idA+","+idB), args...))
	}

	got := runOn(strings.NewReader(strings.Repeat(idA[1:]+"\r\n", 8)), "inspect")
	assert.Equal(t, result{1, "", got.stderr}, got)
	assert.Regexp(t, `^(objectid: warning: line [1-5]: \w+ has 23 hex digits, not 24\n){5}.* 3 more .* 8 in all\n.*no ID found`, got.stderr)

	// A failed read may have cut a longer word, so the word in hand is no ID.
	broken := io.MultiReader(strings.NewReader(idA+" "+idB), iotest.ErrReader(errors.New("disk fault")))
	assert.Equal(t, result{1, jsonA, "objectid: disk fault\n"}, runOn(broken, "inspect", "-json"))
}

func TestBinaryInputGetsOneWarning(t *testing.T) {
	dump := strings.Repeat("\x07_id\x00Nq\x00\x9c\xe09Z\x17/\x00\x00\x01", 10_000) + "\x02ref\x00\x19\x00\x00\x00" + idB + "\x00"
	got := runOn(strings.NewReader(dump), "inspect", "-format", "hex")
	assert.Equal(t, result{0, idB + "\n", got.stderr}, got)
	assert.Regexp(t, `^objectid: warning: .*bsondump.*gunzip\n$`, got.stderr)
}

func TestInspectFiles(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("needs a working directory")
	}
	dir := t.TempDir()
	t.Cleanup(func() { assert.NoError(t, os.Remove(dir)) }) // TempDir's own clean-up fails under Wine 8
	t.Chdir(dir)
	for name, content := range map[string]string{"a.log": idA + "\n" + idA[1:], idA + ".log": idB, idA: idB, "empty": ""} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
		t.Cleanup(func() { assert.NoError(t, os.Remove(name)) })
	}
	inspect := func(args ...string) result {
		return runOn(strings.NewReader(idB), append([]string{"inspect", "-format", "hex"}, args...)...)
	}
	assert.Equal(t, result{0, idA + "\n", ""}, inspect(idA), "an ID is never a file")
	assert.Equal(t, result{0, idB + "\n", ""}, inspect(idA+".log"), "a file is never text")

	got := inspect("empty", "a.log", ".", "-")
	assert.Equal(t, result{1, idA + "\n" + idB + "\n", got.stderr}, got)
	assert.Regexp(t, `^objectid: no ID found in empty: .*\nobjectid: warning: a.log: line 2: .*\nobjectid: read \.: .*\n$`, got.stderr)
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

var writingCommands = []string{"", "-h", "-version", "new -n 999999999999", "inspect", "inspect " + idA, "range 0 now"}

func TestFailedWrites(t *testing.T) {
	for _, line := range writingCommands {
		status, stderr := runWith(strings.NewReader(idA), failingWriter{errors.New("disk full")}, strings.Fields(line)...)
		assert.Equal(t, result{1, "", "objectid: disk full\n"}, result{status, "", stderr}, line)
	}
}
