package hex24

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var backgrounds = []string{"4e71009ce0395a172f000001", strings.Repeat("0", 24), strings.Repeat("fF", 12), strings.Repeat("9a", 12)}

func TestEncodeEveryByteAtEveryPosition(t *testing.T) {
	for _, version := range versions {
		for _, background := range backgrounds {
			raw, err := hex.DecodeString(background)
			require.NoError(t, err)
			for i := range 12 * 256 {
				src := [12]byte(raw)
				src[i/256] = byte(i)
				var got [24]byte
				version.encode(&got, &src)
				require.Equal(t, hex.EncodeToString(src[:]), string(got[:]), version.name)
				require.Equal(t, string(got[:]), String(&src))
			}
		}
	}
}

func TestDecodeEveryByteAtEveryPosition(t *testing.T) {
	for _, version := range versions {
		for _, background := range backgrounds {
			for i := range 24 * 256 {
				text := []byte(background)
				text[i/256] = byte(i)
				want, err := hex.DecodeString(string(text))
				var got [12]byte
				require.Equal(t, err == nil, version.decode(&got, string(text)), "%s %q", version.name, text)
				if err == nil {
					require.Equal(t, want, got[:], "%s %q", version.name, text)
				}
			}
		}
	}
}

func TestDecodeRefusesOtherLengths(t *testing.T) {
	for _, version := range versions {
		for n := range 50 {
			assert.Equal(t, n == 24, version.decode(new([12]byte), strings.Repeat("a", n)), "%s %d", version.name, n)
		}
	}
}
