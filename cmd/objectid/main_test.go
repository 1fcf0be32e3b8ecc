package main

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"syscall"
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
		"-version":                                `^objectid \S+\n$`,
		"-h":                                      `(?s)Usage:.*Examples:`,
		"help range":                              `(?s)^Usage: objectid range.*Examples:`,
		"new --help":                              `(?s)^Usage: objectid new.*Examples:`,
		"inspect x -h":                            `(?s)Machine and PID are\srandom.*Examples:`,
	} {
		got := runLine(line)
		assert.Equal(t, result{0, got.stdout, ""}, got, line)
		assert.Regexp(t, want, got.stdout, line)
	}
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
		{"range now", 2, "want FROM and TO"},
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

func TestAnEmptyRangeWarns(t *testing.T) {
	got := runLine("range now now")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stderr, "selects nothing")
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

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedWrites(t *testing.T) {
	for _, line := range []string{"", "-h", "-version", "new -n 999999999999", "inspect", "inspect " + idA, "range 0 now"} {
		status, stderr := runWith(strings.NewReader(idA), failingWriter{errors.New("disk full")}, strings.Fields(line)...)
		assert.Equal(t, result{1, "", "objectid: disk full\n"}, result{status, "", stderr}, line)

		status, stderr = runWith(strings.NewReader(idA), failingWriter{syscall.EPIPE}, strings.Fields(line)...)
		assert.Zero(t, result{status, "", stderr}, line)
	}
}
