// Package bench times objectid beside its peers. The script in this folder runs the
// benchmarks in interleaved rounds. Each one's name ends in lib= and a contestant.
package bench
