package main

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"github.com/objectid/objectid"
)

// A format is a way to write IDs.
type format struct {
	before, after string // around the digits of one ID
	since         string // a filter with a lower bound
	between       string // a filter with both bounds
}

var formats = map[string]format{
	"hex":   {"", "", "%s\n", "%s\n%s\n"},
	"shell": {`ObjectId("`, `")`, "{_id: {$gte: %s}}\n", "{_id: {$gte: %s, $lt: %s}}\n"},
	"ejson": {`{"$oid":"`, `"}`, `{"_id":{"$gte":%s}}` + "\n", `{"_id":{"$gte":%s,"$lt":%s}}` + "\n"},
}

func (f *format) appendID(b []byte, id objectid.ID) []byte {
	b, _ = id.AppendText(append(b, f.before...)) // never fails
	return append(b, f.after...)
}

// A lineAppender appends the line for an ID to b. None uses fmt, which would take most of
// the time that inspect spends on a long list.
type lineAppender func(b []byte, id objectid.ID) []byte

// lines writes each ID alone.
func (f *format) lines() lineAppender {
	return func(b []byte, id objectid.ID) []byte { return append(f.appendID(b, id), '\n') }
}

// jsonLines writes each ID's fields as an object.
func jsonLines(zone *time.Location) lineAppender {
	return func(b []byte, id objectid.ID) []byte {
		b, _ = id.AppendText(append(b, `{"id":"`...)) // never fails
		b = appendTime(append(b, `","time":"`...), id.Timestamp(), zone)
		b = appendMachine(append(b, `","machine":"`...), id)
		b = strconv.AppendUint(append(b, `","pid":`...), uint64(id.PID()), 10)
		b = strconv.AppendUint(append(b, `,"counter":`...), uint64(id.Counter()), 10)
		return append(b, "}\n"...)
	}
}

// tableLines writes each ID's fields as a row, with a header before the first.
func tableLines(zone *time.Location) lineAppender {
	timeWidth := len("2024-01-31T08:00:00+01:00")
	if zone == time.UTC {
		timeWidth = len("2024-01-31T08:00:00Z")
	}
	header := fmt.Sprintf("ID                        %-*s  MACHINE    PID   COUNTER\n", timeWidth, "TIME")
	return func(b []byte, id objectid.ID) []byte {
		b, header = append(b, header...), ""
		b, _ = id.AppendText(b) // never fails
		b = append(b, "  "...)
		timeEnd := len(b) + timeWidth
		b = appendTime(b, id.Timestamp(), zone)
		b = appendSpaces(b, timeEnd-len(b))
		b = appendMachine(append(b, "  "...), id)
		b = appendAlignedRight(b, uint64(id.PID()), 8)
		b = appendAlignedRight(b, uint64(id.Counter()), 10)
		return append(b, '\n')
	}
}

func appendMachine(b []byte, id objectid.ID) []byte {
	machine := id.Machine()
	return hex.AppendEncode(b, machine[:])
}

func appendAlignedRight(b []byte, n uint64, width int) []byte {
	digits := strconv.AppendUint(make([]byte, 0, 20), n, 10)
	return append(appendSpaces(b, width-len(digits)), digits...)
}

func appendSpaces(b []byte, n int) []byte {
	for range n {
		b = append(b, ' ')
	}
	return b
}

func appendTime(b []byte, t time.Time, zone *time.Location) []byte {
	return t.In(zone).AppendFormat(b, time.RFC3339)
}

func showTime(t time.Time, zone *time.Location) string { return string(appendTime(nil, t, zone)) }
