// Package stress holds the tests that need other processes, other builds of the
// library, or a long time.
package stress
