//go:build !purego

package hex24

// Encode writes the digits of src to dst.
//
//go:noescape
func Encode(dst *[24]byte, src *[12]byte)

// Decode writes the bytes that s spells to dst.
//
//go:noescape
func Decode(dst *[12]byte, s string) bool
