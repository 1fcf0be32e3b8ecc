//go:build !amd64 || purego

package hex24

// Encode writes the digits of src to dst.
func Encode(dst *[24]byte, src *[12]byte) { encodePlain(dst, src) }

// Decode writes the bytes that s spells to dst.
func Decode(dst *[12]byte, s string) bool { return decodePlain(dst, s) }
