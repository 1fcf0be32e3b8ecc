package main

import (
	"errors"
	"flag"
	"io"
	"strings"
	"time"
	_ "time/tzdata" // for systems that have no zone files
)

// parseFlags sets flags from anywhere in args before a "--", and returns the rest.
func parseFlags(flags *flag.FlagSet, args []string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		arg, n := args[0], 1
		switch {
		case arg == "--":
			return append(operands, args[1:]...), nil
		case len(arg) < 2 || arg[0] != '-' || '0' <= arg[1] && arg[1] <= '9': // a negative number is no flag
			operands = append(operands, arg)
		default:
			if takesValue(flags.Lookup(strings.TrimLeft(arg, "-"))) {
				n = min(2, len(args))
			}
			if err := flags.Parse(args[:n]); errors.Is(err, flag.ErrHelp) {
				return nil, err
			} else if err != nil {
				return nil, usageError(err.Error())
			}
		}
		args = args[n:]
	}
	return operands, nil
}

func takesValue(f *flag.Flag) bool {
	if f == nil { // unknown, or given as -name=value
		return false
	}
	_, isBool := f.Value.(interface{ IsBoolFlag() bool })
	return !isBool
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

// zoneFlag defines -tz.
func zoneFlag(flags *flag.FlagSet) **time.Location {
	zone := time.UTC
	flags.Func("tz", "", func(name string) (err error) {
		if strings.EqualFold(name, "local") {
			zone = time.Local
		} else if zone, err = time.LoadLocation(name); err != nil || name == "" {
			return errors.New("want an IANA name, such as Europe/Paris, or local")
		}
		return nil
	})
	return &zone
}
