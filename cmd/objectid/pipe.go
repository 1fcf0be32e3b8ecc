//go:build !plan9

package main

import (
	"errors"
	"runtime"
	"syscall"
)

// isClosedPipe matters where SIGPIPE has not ended the program already.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // on Windows
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
