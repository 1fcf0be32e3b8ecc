package objectid_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// badText is refused by Parse and ParseAny alike, for the cause given.
var badText = map[string]string{
	"":                          "empty",
	"Thermometers":              `"T" at position 1`,
	"123456789012":              "12 hex digits, want 24",
	knownHex[1:]:                "23 hex digits, want 24",
	knownHex + "0":              "25 hex digits, want 24",
	knownHex + knownHex:         "more than one ID",
	knownHex + " " + knownHex:   "more than one ID",
	"4e71009cg0395a172f000001":  `"g" at position 9`,
	"4e71009ce0395a172f0000é":   `"é" at position 23`,
	knownHex[1:] + "\xff":       `"\xff" at position 24`,
	`"` + knownHex:              "unbalanced quotes",
	`"` + knownHex + `'`:        "unbalanced quotes",
	knownHex + `'`:              "unbalanced quotes",
	strings.Repeat("\x00", 999): "position 1",
	strings.Repeat("a", 10<<20): "too long",
}

func TestHexRoundTrip(t *testing.T) {
	for _, id := range randomIDs(2000) {
		want := hex.EncodeToString(id[:])
		require.Equal(t, want, id.Hex())
		require.Equal(t, want, id.String())
		for _, s := range []string{want, strings.ToUpper(want), strings.ToUpper(want[:12]) + want[12:]} {
			require.Equal(t, id, objectid.MustParse(s))
			require.True(t, objectid.IsValid(s))
		}
	}
}

func TestAppendText(t *testing.T) {
	for room := range 30 {
		buffer := []byte("id=" + strings.Repeat(".", room))
		got, err := known.AppendText(buffer[:3:len(buffer)])
		require.NoError(t, err)
		assert.Equal(t, "id="+knownHex, string(got))
		if room > 24 {
			assert.Equal(t, strings.Repeat(".", room-24), string(buffer[27:]))
		}
	}
}

func TestBadText(t *testing.T) {
	for s, cause := range badText {
		for _, parse := range []func(string) (objectid.ID, error){objectid.Parse, objectid.ParseAny} {
			id, err := parse(s)
			assertInvalid(t, err, cause)
			assert.Zero(t, id)
		}
		assert.False(t, objectid.IsValid(s))
		assert.Panics(t, func() { objectid.MustParse(s) })
	}
}

func TestParseErrorQuotesTheInput(t *testing.T) {
	_, err := objectid.Parse("12\n")
	assert.EqualError(t, err, `objectid: invalid input "12\n": "\n" at position 3 is not a hex digit`)
}

// addTextSeeds seeds f with every good and bad form of text.
func addTextSeeds(f *testing.F) {
	for s := range badText {
		f.Add(s[:min(len(s), 2000)])
	}
	for _, form := range pastedForms {
		f.Add(spell(form))
	}
	for form := range badForms {
		f.Add(spell(form))
	}
	f.Add(knownHex)
}

// assertParses checks a parser's result for s against its oracle's.
func assertParses(t *testing.T, s string, parse func(string) (objectid.ID, error), oracle func(string) (objectid.ID, bool)) {
	want, ok := oracle(s)
	got, err := parse(s)
	assert.Equal(t, want, got)
	if ok {
		assert.NoError(t, err)
	} else {
		assertInvalid(t, err, "")
	}
}

func FuzzParse(f *testing.F) {
	addTextSeeds(f)
	f.Fuzz(func(t *testing.T, s string) {
		assertParses(t, s, objectid.Parse, plainParse)
		_, ok := plainParse(s)
		assert.Equal(t, ok, objectid.IsValid(s))
	})
}
