package main

import (
	"flag"
	"fmt"
	"time"

	"github.com/objectid/objectid"
)

const rangeHelp = `Usage: objectid range [-format shell|ejson|hex] FROM TO

Prints a filter that selects the IDs made from FROM up to, but not including, TO.

  -format  shell (default) to paste into mongosh, ejson for mongoexport --query,
           or hex for the two bounds, one a line

` + timeHelp + `
Examples:
  objectid range 2024-01-30 2024-01-31
  objectid range "2024-01-31 08:00+01:00" now -format ejson
`

func (a *app) timeRange(args []string) error {
	flags := flag.NewFlagSet("range", flag.ContinueOnError)
	form := formatFlag(flags, "shell")
	operands, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(operands) != 2 {
		return usageError(fmt.Sprintf("want FROM and TO, got %d arguments; quote a time that has a space", len(operands)))
	}

	var bounds [2]time.Time
	var status error
	for i, operand := range operands {
		if bounds[i], err = parseTime(operand, a.now); err != nil {
			a.warnf("%v", err)
			status = errReported
		}
	}
	if status != nil {
		return status
	}
	from, to := bounds[0], bounds[1]
	if from.After(to) {
		return fmt.Errorf("FROM is after TO; put the earlier time first: objectid range %s %s",
			to.Format(time.RFC3339), from.Format(time.RFC3339))
	}
	if from.Unix() == to.Unix() {
		a.warnf("warning: FROM and TO are the same second, so the filter selects nothing")
	}
	return a.printf(form.filter, form.appendID(nil, objectid.MinAt(from)), form.appendID(nil, objectid.MinAt(to)))
}
