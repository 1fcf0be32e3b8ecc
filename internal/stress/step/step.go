// Package step runs concurrent calls one step at a time, in every order, so that a
// test finds a race on every run. A step ends where a call reaches [Pause].
package step

import (
	"iter"
	"slices"
)

// A Schedule names the call that took each step.
type Schedule []int

// Before reports whether call a returned before call b began.
func (s Schedule) Before(a, b int) bool { return !slices.Contains(s[slices.Index(s, b):], a) }

var (
	running int
	pauses  []func(struct{}) bool // one for each call; nil outside a run
)

// Running returns the index of the call that is taking a step.
func Running() int { return running }

// Pause ends the running call's step. Outside a run, it does nothing.
func Pause() {
	if pauses != nil {
		pauses[running](struct{}{})
	}
}

// Explore tries every schedule that interrupts an unfinished call at most limit
// times, and returns how many there are. For each, prepare returns fresh calls and
// a check to run after them.
func Explore(limit int, prepare func() (calls []func(), check func(Schedule))) (count int) {
	for pending := []Schedule{nil}; len(pending) > 0; count++ {
		last := len(pending) - 1
		calls, check := prepare()
		schedule, branches := play(calls, pending[last], limit)
		check(schedule)
		pending = append(pending[:last], branches...)
	}
	return count
}

// play follows prefix, and then runs each call to its end. It returns the whole
// schedule, and a prefix for each other turn that it could have taken.
func play(calls []func(), prefix Schedule, interruptions int) (schedule Schedule, branches []Schedule) {
	pauses = make([]func(struct{}) bool, len(calls))
	defer func() { pauses = nil }()
	steps, done := make([]func() (struct{}, bool), len(calls)), make([]bool, len(calls))
	for i, call := range calls {
		steps[i], _ = iter.Pull(func(pause func(struct{}) bool) {
			pauses[i] = pause
			call()
		})
	}

	for paused := false; slices.Contains(done, false); {
		next := slices.Index(done, false)
		if paused {
			next = running
		}
		if len(schedule) < len(prefix) {
			next = prefix[len(schedule)]
		} else if !paused || interruptions > 0 {
			for other := range calls {
				if other != next && !done[other] {
					branches = append(branches, append(slices.Clone(schedule), other))
				}
			}
		}
		if paused && next != running {
			interruptions--
		}
		running, schedule = next, append(schedule, next)
		_, paused = steps[next]()
		done[next] = !paused
	}
	return schedule, branches
}
