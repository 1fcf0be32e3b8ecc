// Package stress holds the tests that need other processes, other builds of the
// library, or real seconds. Most of them need the build tag slow.
package stress
