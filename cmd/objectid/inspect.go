package main

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/objectid/objectid"
)

const inspectHelp = `Usage: objectid inspect [-json] [ID...]

Shows the time (UTC), machine, PID and counter of each ID. Machine and PID are
random in IDs from current MongoDB drivers and in backdated ones.

An ID may be pasted as 24 hex digits, ObjectId("..."), {"$oid": "..."} and the
like. With no ID, or with -, it finds the IDs in any text on standard input.

  -json  print one object a line, with the keys id, time, machine, pid, counter

Examples:
  objectid inspect 4e71009ce0395a172f000001
  objectid inspect 'ObjectId("4e71009ce0395a172f000001")' -json
  objectid inspect < export.csv
`

const (
	tableHeader = "ID                        TIME                  MACHINE    PID   COUNTER\n"
	tableRow    = "%s  %s  %x   %5d  %8d\n"
	jsonRow     = `{"id":"%s","time":"%s","machine":"%x","pid":%d,"counter":%d}` + "\n"

	// maxWarnings is how many near misses are reported one by one.
	maxWarnings = 5
)

func (a *app) inspect(args []string) error {
	flags := flag.NewFlagSet("inspect", flag.ContinueOnError)
	asJSON := flags.Bool("json", false, "")
	operands, err := parseFlags(flags, args)
	if err != nil {
		return err
	}

	header, row := tableHeader, tableRow
	if *asJSON {
		header, row = "", jsonRow
	}
	show := func(id objectid.ID) error {
		err := a.printf(header+row, id.Hex(), id.Timestamp().Format(time.RFC3339), id.Machine(), id.PID(), id.Counter())
		header = ""
		return err
	}

	switch {
	case len(operands) == 0 && a.terminal:
		return usageError("no ID given, and no input")
	case len(operands) == 0 || slices.Equal(operands, []string{"-"}):
		return a.inspectInput(show)
	}
	var status error
	for _, operand := range operands {
		if id, err := objectid.ParseAny(operand); err != nil {
			message := strings.TrimPrefix(err.Error(), "objectid: ")
			if _, err := os.Stat(operand); err == nil {
				message += "; to read a file, use objectid inspect < FILE"
			}
			a.warnf("%s", message)
			status = errReported
		} else if err := show(id); err != nil {
			return err
		}
	}
	return status
}

func (a *app) inspectInput(show func(objectid.ID) error) error {
	var found, nearMisses int64
	err := scan(flushingReader{a}, func(digits []byte, line int64) error {
		if len(digits) == idDigits {
			found++
			return show(objectid.MustParse(string(digits)))
		}
		if nearMisses++; nearMisses <= maxWarnings {
			a.warnf("warning: line %d: %s has %d hex digits, not 24", line, digits, len(digits))
		}
		return nil
	})
	if nearMisses > maxWarnings {
		a.warnf("warning: %d more runs of nearly 24 hex digits, %d in all", nearMisses-maxWarnings, nearMisses)
	}
	if err == nil && found == 0 {
		return errors.New("no ID found on standard input: want 24 hex digits as a word of their own, in text (UTF-16 needs its byte-order mark)")
	}
	return err
}

// A flushingReader sends the results so far before it waits for more input, so
// that inspect can follow a growing log.
type flushingReader struct{ *app }

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.stdout.Flush(); err != nil {
		return 0, err
	}
	return r.stdin.Read(p)
}
