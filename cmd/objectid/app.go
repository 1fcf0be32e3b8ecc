package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"
)

// app is one run of the program.
type app struct {
	stdin    io.Reader
	terminal bool          // whether stdin is one
	stdout   *bufio.Writer // keeps its first error, which the last Flush reports
	output   fs.FileInfo   // the file behind stdout, or nil
	stderr   io.Writer
	now      time.Time
}

// A usageError is a fault in the shape of the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported stands for bad data about which a message is already out.
var errReported = errors.New("bad data")

func (a *app) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(a.stdout, format, args...)
	return err
}

// warnf writes a message after the results so far.
func (a *app) warnf(format string, args ...any) {
	_ = a.stdout.Flush()
	_, _ = fmt.Fprintf(a.stderr, "objectid: "+format+"\n", args...) // nowhere is left to report a failure
}
