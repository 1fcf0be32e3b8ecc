package main

import (
	"bufio"
	"io"
	"strings"
	"time"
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
