package main

import (
	"errors"
	"flag"
	"io"
	"strings"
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
