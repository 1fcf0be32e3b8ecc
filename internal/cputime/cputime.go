// Package cputime tells how much processor time the process used before this program.
//
// It imports only syscall. So Go initialises it before any package that imports os, time
// or fmt, and the start-up work of a large program does not count.
package cputime

// AtStart is the processor time in nanoseconds that the process had used when this
// package was initialised, or 0 if that is unknown. On Linux, exec keeps the count.
var AtStart = used()
