package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/objectid/objectid"
)

const inspectHelp = `Usage: objectid inspect [-json | -format hex|shell|ejson] [-tz ZONE] [ID|FILE|TEXT...]

Shows the time, machine, PID and counter of each ID. Machine and PID are
random in IDs from current MongoDB drivers and in backdated ones.

An argument is an ID in any pasted form, or else a file to search, or else text
to search, such as a URL. With no argument, or with -, it searches standard input.

  -json     print one object a line, with the keys id, time, machine, pid, counter
  -format   print the IDs alone: hex, shell for ObjectId("..."), or ejson
  -tz ZONE  show times in an IANA zone, such as Europe/Paris, or local (default UTC)

Examples:
  objectid inspect 4e71009ce0395a172f000001
  objectid inspect 'ObjectId("4e71009ce0395a172f000001")' -json
  objectid inspect -format hex app.log | sort -u
`

// maxWarnings is how many near misses in one input are reported one by one.
const maxWarnings = 5

// An inspector shows the IDs that it finds.
type inspector struct {
	*app
	appendLine lineAppender
}

func (a *app) inspect(args []string) error {
	flags := flag.NewFlagSet("inspect", flag.ContinueOnError)
	asJSON, form, zone := flags.Bool("json", false, ""), formatFlag(flags, ""), zoneFlag(flags)
	operands, err := parseFlags(flags, args)
	switch {
	case err != nil:
		return err
	case *asJSON && *form != format{}:
		return usageError("give -json or -format, not both")
	case len(operands) == 0 && a.terminal:
		return usageError("no ID given, and no input")
	case len(operands) == 0:
		operands = []string{"-"}
	}

	appendLine := tableLines(*zone)
	if *asJSON {
		appendLine = jsonLines(*zone)
	} else if *form != (format{}) {
		appendLine = form.lines()
	}
	in := inspector{a, appendLine}

	var status error
	for _, operand := range operands {
		if err := in.operand(operand); err != nil {
			if a.stdout.Flush() != nil { // a failed write ends the run
				return err
			}
			a.warnf("%s", strings.TrimPrefix(err.Error(), "objectid: "))
			status = errReported
		}
	}
	return status
}

func (in inspector) show(id objectid.ID) error {
	_, err := in.stdout.Write(in.appendLine(in.stdout.AvailableBuffer(), id))
	return err
}

func (in inspector) operand(operand string) error {
	id, notID := objectid.ParseAny(operand)
	if notID == nil {
		return in.show(id)
	}
	if operand == "-" {
		return in.search(in.stdin, "")
	}
	if _, err := os.Stat(operand); err == nil {
		file, err := os.Open(operand)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		return in.search(file, operand)
	}
	mayBePath := strings.ContainsAny(operand, "./") && !strings.Contains(operand, "://")
	switch found := holdsID(operand); {
	case !found && mayBePath:
		return fmt.Errorf("%w; it is not a readable file either", notID)
	case !found:
		return notID
	case mayBePath:
		in.warnf("warning: %.80q is not a readable file, so it is searched as text", operand)
	}
	return in.search(strings.NewReader(operand), "")
}

func holdsID(text string) (found bool) {
	s := scanner{found: func(digits []byte) error {
		found = found || len(digits) == idDigits
		return nil
	}}
	_ = s.scan(strings.NewReader(text)) // nothing here can fail
	return found
}

// search shows the IDs in r. Messages name the file, if r is one.
func (in inspector) search(r io.Reader, file string) error {
	warning, place := "warning: ", "on standard input"
	if file != "" {
		warning, place = "warning: "+file+": ", "in "+file
	}
	if in.isOutput(r) {
		return fmt.Errorf("skipped the text %s: that file is also the output", place)
	}
	var ids, nearMisses int64
	var s scanner
	s.found = func(digits []byte) error {
		if len(digits) == idDigits {
			ids++
			var id objectid.ID
			if err := id.UnmarshalText(digits); err != nil {
				return err
			}
			return in.show(id)
		}
		if nearMisses++; nearMisses <= maxWarnings {
			in.warnf("%sline %d: %s has %d hex digits, not 24", warning, s.line(), digits, len(digits))
		}
		return nil
	}
	err := s.scan(flushingReader{r, in.app})

	if nearMisses > maxWarnings {
		in.warnf("%s%d more runs of nearly 24 hex digits, %d in all", warning, nearMisses-maxWarnings, nearMisses)
	}
	if s.sawNUL {
		in.warnf("%sthe input has a NUL byte, so it may be binary, and only IDs in text are found: "+
			"pass BSON through bsondump, and a .gz file through gunzip", warning)
	}
	if err == nil && ids == 0 {
		return fmt.Errorf("no ID found %s: want 24 hex digits as a word of their own, in text (UTF-16 needs its byte-order mark)", place)
	}
	return err
}

// isOutput reports whether the results go to the file that r reads, which would then
// never end. A terminal or a socket may well be both input and output.
func (a *app) isOutput(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	input, err := file.Stat()
	return err == nil && input.Mode().IsRegular() && os.SameFile(input, a.output)
}

// A flushingReader sends the results so far before it waits for more input, so
// that inspect can follow a growing log.
type flushingReader struct {
	input io.Reader
	app   *app
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.app.stdout.Flush(); err != nil {
		return 0, err
	}
	return r.input.Read(p)
}
