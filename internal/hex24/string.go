package hex24

import "unsafe"

// String returns the digits of src as a string.
func String(src *[12]byte) string {
	// Encoding into the string's own memory saves a copy. Nothing else holds
	// text, so the string never changes.
	text := new([24]byte)
	Encode(text, src)
	return unsafe.String(&text[0], len(text))
}

// DecodeBytes is Decode for a slice, which it does not copy.
func DecodeBytes(dst *[12]byte, b []byte) bool {
	// Decode only reads the string, and does not keep it.
	return Decode(dst, unsafe.String(unsafe.SliceData(b), len(b)))
}
