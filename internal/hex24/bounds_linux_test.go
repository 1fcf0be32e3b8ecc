package hex24

import (
	"bytes"
	"os"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fencedPage returns a page whose neighbours fault on any access.
func fencedPage(t *testing.T) []byte {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, syscall.Munmap(pages)) })
	page := pages[size : 2*size]
	require.NoError(t, syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE))
	return page
}

func TestKernelsStayInsideTheirArguments(t *testing.T) {
	const digits = "4e71119ce0395a172f111101" // no zero byte, so that strays can be counted
	rawPage, textPage := fencedPage(t), fencedPage(t)
	for _, version := range versions {
		for _, at := range [][2]int{{0, 0}, {len(rawPage) - 12, len(textPage) - 24}, {101, 103}} {
			clear(rawPage)
			raw, text := (*[12]byte)(rawPage[at[0]:]), (*[24]byte)(textPage[at[1]:])
			copy(text[:], digits)
			require.True(t, version.decode(raw, unsafe.String(&text[0], 24)))
			require.False(t, version.decode(raw, unsafe.String(&text[1], 23)))

			clear(textPage)
			version.encode(text, raw)
			assert.Equal(t, digits, string(text[:]))
			assert.Equal(t, len(rawPage)-12, bytes.Count(rawPage, []byte{0}))
			assert.Equal(t, len(textPage)-24, bytes.Count(textPage, []byte{0}))
		}
	}
}
