//go:build !purego

package hex24

import "unsafe"

// Encode writes the digits of src to dst.
//
//go:noescape
func Encode(dst *[24]byte, src *[12]byte)

// Decode writes the bytes that s spells to dst.
//
//go:noescape
func Decode(dst *[12]byte, s string) bool

// String returns the digits of src.
func String(src *[12]byte) string {
	// Encoding into the string's own memory saves a copy. Nothing else holds
	// text, so the string never changes.
	text := new([24]byte)
	Encode(text, src)
	return unsafe.String(&text[0], len(text))
}
