// Package bench times objectid beside its peers. The script in this folder runs the
// benchmarks in interleaved rounds, and prints a table. Each benchmark's name is a row of
// that table, and then lib= and a contestant.
package bench
