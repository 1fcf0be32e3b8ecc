package step

import "sync/atomic"

// The types here stand in for those of sync/atomic, in a copy of the library that
// TestEveryAtomicStep builds. Each operation is a step of its own.

// Ticks stands in for clock.Ticks in that copy. A test may replace it.
var Ticks = func() uint64 { return 0 }

// Uint64 is like atomic.Uint64.
type Uint64 struct{ v atomic.Uint64 }

func (x *Uint64) Load() uint64                      { Pause(); return x.v.Load() }
func (x *Uint64) Store(n uint64)                    { Pause(); x.v.Store(n) }
func (x *Uint64) Add(n uint64) uint64               { Pause(); return x.v.Add(n) }
func (x *Uint64) CompareAndSwap(old, n uint64) bool { Pause(); return x.v.CompareAndSwap(old, n) }

// Int64 is like atomic.Int64.
type Int64 struct{ v atomic.Int64 }

func (x *Int64) Load() int64                      { Pause(); return x.v.Load() }
func (x *Int64) Store(n int64)                    { Pause(); x.v.Store(n) }
func (x *Int64) CompareAndSwap(old, n int64) bool { Pause(); return x.v.CompareAndSwap(old, n) }

// Pointer is like atomic.Pointer.
type Pointer[T any] struct{ v atomic.Pointer[T] }

func (x *Pointer[T]) Load() *T                      { Pause(); return x.v.Load() }
func (x *Pointer[T]) Store(p *T)                    { Pause(); x.v.Store(p) }
func (x *Pointer[T]) CompareAndSwap(old, p *T) bool { Pause(); return x.v.CompareAndSwap(old, p) }
