// Command objectid makes, explains and bounds MongoDB-style ObjectIds.
// Run objectid -h for its usage.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

const mainHelp = `objectid makes, explains and bounds MongoDB-style ObjectIds.

Usage:
  objectid                          print one new ID
  objectid new [flags]              print new IDs
  objectid inspect [flags] ARG...   show the fields of IDs, given or found in text
  objectid range [flags] FROM [TO]  print a filter for the IDs of a time range
  objectid -version

Examples:
  objectid new -n 3
  objectid inspect 4e71009ce0395a172f000001
  objectid inspect app.log
  objectid range 2024-01-30 2024-01-31

Run objectid COMMAND -h for more. The exit status is 1 for a bad ID or time or a
failed read or write, and 2 for bad usage.
`

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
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

var commands = map[string]struct {
	run  func(*app, []string) error
	help string
}{
	"new":     {(*app).newIDs, newHelp},
	"inspect": {(*app).inspect, inspectHelp},
	"range":   {(*app).timeRange, rangeHelp},
}

func main() {
	output, _ := os.Stdout.Stat() // if this fails, so does the first write
	a := app{os.Stdin, isTerminal(os.Stdin), bufio.NewWriterSize(os.Stdout, 64<<10), output, os.Stderr, time.Now()}
	os.Exit(a.run(os.Args[1:]))
}

// run returns the exit status.
func (a *app) run(args []string) int {
	help, err := a.dispatch(args)
	if errors.Is(err, flag.ErrHelp) {
		err = a.printf("%s", help)
	}
	if writeErr := a.stdout.Flush(); isClosedPipe(writeErr) {
		return 0
	} else if writeErr != nil {
		err = writeErr
	}

	var usage usageError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &usage):
		a.warnf("%v\n\n%s", usage, help[:len(help)-1])
		return exitUsage
	case !errors.Is(err, errReported):
		a.warnf("%v", err)
	}
	return exitFailure
}

// dispatch runs the command that args name, and also returns its help text.
func (a *app) dispatch(args []string) (help string, err error) {
	if len(args) == 0 {
		args = []string{"new"}
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		if len(args) > 1 && commands[args[1]].run != nil {
			return commands[args[1]].help, flag.ErrHelp
		}
		return mainHelp, flag.ErrHelp
	case "-version", "--version":
		return mainHelp, a.printf("objectid %s\n", version())
	}
	command, ok := commands[args[0]]
	if !ok {
		return mainHelp, usageError(fmt.Sprintf("unknown command %.40q: start with new, inspect or range", args[0]))
	}
	return command.help, command.run(a, args[1:])
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// isTerminal takes any character device but the null device for a terminal.
func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return runtime.GOOS == "windows" || err != nil || !os.SameFile(info, null) // Windows devices have no identity
}

func (a *app) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(a.stdout, format, args...)
	return err
}

// warnf writes a message after the results so far.
func (a *app) warnf(format string, args ...any) {
	_ = a.stdout.Flush()
	_, _ = fmt.Fprintf(a.stderr, "objectid: "+format+"\n", args...) // nowhere is left to report a failure
}
