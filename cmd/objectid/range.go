package main

import (
	"flag"
	"fmt"
	"time"

	"github.com/objectid/objectid"
)

const rangeHelp = `Usage: objectid range [-format shell|ejson|hex] [-tz ZONE] FROM [TO]

Prints a filter that selects the IDs made from FROM up to, but not including, TO.
Without TO, it has no upper bound.

  -format  shell (default) to paste into mongosh, ejson for mongoexport --query,
           or hex for the bounds, one a line

` + timeHelp + `
Examples:
  objectid range now-2h
  objectid range -tz Europe/Paris 2024-01-30 2024-01-31
  objectid range "2024-01-31 08:00+01:00" now -format ejson
`

func (a *app) timeRange(args []string) error {
	flags := flag.NewFlagSet("range", flag.ContinueOnError)
	form, zone := formatFlag(flags, "shell"), zoneFlag(flags)
	operands, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(operands) != 1 && len(operands) != 2 {
		return usageError(fmt.Sprintf("want FROM and TO, or FROM alone, got %d arguments; quote a time that has a space", len(operands)))
	}

	var bounds [2]time.Time
	var status error
	for i, operand := range operands {
		if bounds[i], err = a.timeArgument(operand, *zone); err != nil {
			a.warnf("%v", err)
			status = errReported
		}
	}
	if status != nil {
		return status
	}
	from, to := bounds[0], bounds[1]
	bound := func(t time.Time) []byte { return form.appendID(nil, objectid.MinAt(t)) }
	if len(operands) == 1 {
		return a.printf(form.since, bound(from))
	}
	if from.After(to) {
		return fmt.Errorf("FROM is after TO; put the earlier time first: objectid range %s %s",
			showTime(to, *zone), showTime(from, *zone))
	}
	if from.Equal(to) {
		a.warnf("warning: FROM and TO are the same second, so the filter selects nothing")
	}
	return a.printf(form.between, bound(from), bound(to))
}
