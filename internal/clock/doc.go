// Package clock reads the wall clock in the cheapest exact way a platform has.
// It caches nothing, because a cached or coarse reading is stale after a pause.
package clock
