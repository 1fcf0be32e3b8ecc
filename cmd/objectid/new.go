package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"

	"github.com/objectid/objectid"
)

const newHelp = `Usage: objectid new [-n COUNT] [-at TIME] [-tz ZONE] [-format hex|shell|ejson]

Prints new IDs in ascending order, one a line.

  -n COUNT  how many (default 1)
  -at TIME  backdate them to TIME; for the bounds of a query use objectid range
  -format   hex (default), shell for ObjectId("..."), or ejson for {"$oid":"..."}

` + timeHelp + `
Examples:
  objectid new -n 1000 > ids.txt
  objectid new -at 2024-01-31 -format shell
`

func (a *app) newIDs(args []string) error {
	flags := flag.NewFlagSet("new", flag.ContinueOnError)
	form, zone, count := formatFlag(flags, "hex"), zoneFlag(flags), uint64(1)
	flags.Func("n", "", func(s string) (err error) {
		if count, err = strconv.ParseUint(s, 10, 64); err != nil { // flag.Uint64 would read 010 as 8
			return errors.New("want a whole number, 0 or more")
		}
		return nil
	})
	var at *string
	flags.Func("at", "", func(s string) error { at = &s; return nil })
	operands, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(operands) > 0 {
		return usageError(fmt.Sprintf("unexpected argument %.40q: give a count with -n, and quote a time that has a space", operands[0]))
	}

	fill := objectid.Fill
	if at != nil {
		t, err := a.timeArgument(*at, *zone)
		if err != nil {
			return err
		}
		fill = func(ids []objectid.ID) {
			for i := range ids {
				ids[i], _ = objectid.NewAt(t) // t is known to be in range
			}
		}
	}

	batch := make([]objectid.ID, 1024)
	var lines []byte
	for ; count > 0; count -= uint64(len(batch)) {
		batch, lines = batch[:min(count, uint64(len(batch)))], lines[:0]
		fill(batch)
		for _, id := range batch {
			lines = append(form.appendID(lines, id), '\n')
		}
		if _, err := a.stdout.Write(lines); err != nil {
			return err
		}
	}
	return nil
}
