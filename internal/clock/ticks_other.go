//go:build !linux || !(amd64 || arm64) || purego

package clock

// Width is zero, so no window ever opens.
var Width uint64

// Ticks is always zero here.
func Ticks() uint64 { return 0 }
