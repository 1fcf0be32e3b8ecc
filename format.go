package objectid

import (
	"fmt"
	"strings"
	"sync"

	"github.com/objectid/objectid/internal/hex24"
)

var digitBuffers = sync.Pool{New: func() any { return new([hexLen]byte) }}

// Format prints the 24 digits for %v, %s and %x, in upper case for %X and quoted
// for %q, and a Go expression for %#v. Widths work as for a string.
func (id ID) Format(f fmt.State, verb rune) {
	_, hasWidth := f.Width()
	_, hasPrecision := f.Precision()
	if verb != 'v' && verb != 's' || hasWidth || hasPrecision || f.Flag('#') {
		formatDigits(f, verb, id.Hex())
		return
	}
	// The usual case allocates nothing.
	digits := digitBuffers.Get().(*[hexLen]byte)
	hex24.Encode(digits, (*[rawLen]byte)(&id))
	_, _ = f.Write(digits[:])
	digitBuffers.Put(digits)
}

func formatDigits(f fmt.State, verb rune, s string) {
	switch {
	case isGoSyntax(f, verb):
		printAs(f, 's', `objectid.MustParse("`+s+`")`)
	case verb == 'v', verb == 's':
		printAs(f, 's', s)
	case verb == 'q':
		printAs(f, 'q', s)
	case verb == 'x', verb == 'X':
		if f.Flag('#') {
			s = "0x" + s
		}
		if verb == 'X' {
			s = strings.ToUpper(s)
		}
		printAs(f, 's', s)
	default:
		printAs(f, 's', "%!"+string(verb)+"(objectid.ID="+s+")")
	}
}

func isGoSyntax(f fmt.State, verb rune) bool { return verb == 'v' && f.Flag('#') }

// printAs prints s with a verb, and with the flags and widths of f. A Format method
// has no way to report an error.
func printAs(f fmt.State, verb rune, s string) {
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), s)
}
