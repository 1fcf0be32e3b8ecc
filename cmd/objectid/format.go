package main

import (
	"errors"
	"flag"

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

// formatFlag defines -format. With no initial name, it starts as the zero format.
func formatFlag(flags *flag.FlagSet, initial string) *format {
	chosen := formats[initial]
	flags.Func("format", "", func(name string) error {
		var ok bool
		if chosen, ok = formats[name]; !ok {
			return errors.New("want hex, shell or ejson")
		}
		return nil
	})
	return &chosen
}

func (f *format) appendID(b []byte, id objectid.ID) []byte {
	b, _ = id.AppendText(append(b, f.before...)) // never fails
	return append(b, f.after...)
}
