package main

// isClosedPipe knows no such error on Plan 9, so it is reported like any other.
func isClosedPipe(error) bool { return false }
