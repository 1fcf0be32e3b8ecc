package objectid

import (
	"fmt"
	"strings"
	"sync"
)

var quotedBuffers = sync.Pool{New: func() any { return new([quotedLen]byte) }}

// Format prints the 24 digits for %v, %s and %x, in upper case for %X and quoted
// for %q, and a Go expression for %#v. Widths work as for a string.
func (id ID) Format(f fmt.State, verb rune) {
	width, hasWidth := f.Width()
	_, hasPrecision := f.Precision()
	usualVerb := verb == 'v' || verb == 's' || verb == 'x' || verb == 'q'
	if !usualVerb || hasPrecision || f.Flag('#') || hasWidth && f.Flag('0') {
		formatDigits(f, verb, id.Hex())
		return
	}

	// The usual cases allocate nothing.
	quoted := quotedBuffers.Get().(*[quotedLen]byte)
	id.putQuotedHex(quoted)
	shown := quoted[1 : quotedLen-1]
	if verb == 'q' {
		shown = quoted[:]
	}
	if hasWidth {
		writePadded(f, shown, width)
	} else {
		_, _ = f.Write(shown)
	}
	quotedBuffers.Put(quoted)
}

var spaces = []byte(strings.Repeat(" ", 32))

func writePadded(f fmt.State, shown []byte, width int) {
	alignLeft := f.Flag('-')
	if alignLeft {
		_, _ = f.Write(shown)
	}
	for n := width - len(shown); n > 0; n -= len(spaces) {
		_, _ = f.Write(spaces[:min(n, len(spaces))])
	}
	if !alignLeft {
		_, _ = f.Write(shown)
	}
}

// showsDigits reports whether a format asks for an ID's digits, and not for its type too.
func showsDigits(f fmt.State, verb rune) bool {
	switch verb {
	case 'v':
		return !isGoSyntax(f, verb)
	case 's', 'q', 'x', 'X':
		return true
	}
	return false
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
