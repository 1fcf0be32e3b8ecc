package objectid_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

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

func TestParseErrorsKeepACopyOfTheInput(t *testing.T) {
	const start = `objectid: invalid input "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa`
	for n, want := range map[int]string{
		48:   `!": "!" at position 48 is not a hex digit`,
		49:   `a"...: more than one ID`,
		50:   `a"...: "!" at position 50 is not a hex digit`,
		1024: `a"...: "!" at position 1024 is not a hex digit`,
		1025: `a"...: too long: 1025 bytes, want 24 hex digits`,
	} {
		input := []byte(strings.Repeat("a", n-1) + "!")
		err := new(objectid.ID).UnmarshalText(input)
		clear(input)
		assert.EqualError(t, err, start+want)
		assert.Same(t, objectid.ErrInvalid, errors.Unwrap(err))
	}
}

func TestParseAnyLooksInsideALongWrapper(t *testing.T) {
	for _, length := range []int{48, 49, 1024} {
		_, err := objectid.ParseAny(fmt.Sprintf("%*s", length, `ObjectId("4e71g")`))
		assert.EqualError(t, err, `objectid: invalid input "4e71g": "g" at position 5 is not a hex digit`, length)
	}
}

func TestAFailedParseAllocatesOnce(t *testing.T) {
	for _, s := range []string{"", "favicon.ico", knownHex[1:] + "g", `ObjectId("` + knownHex[1:] + `")`, strings.Repeat("a", 1<<20)} {
		assert.Equal(t, 1.0, testing.AllocsPerRun(10, func() { _, sinkErr = objectid.Parse(s) }), len(s))
		assert.Equal(t, 1.0, testing.AllocsPerRun(10, func() { _, sinkErr = objectid.ParseAny(s) }), len(s))
	}
}

func TestAFailedParseOfLongTextOnlyCopiesIt(t *testing.T) {
	for _, n := range []int{49, 64, 1024} {
		s := strings.Repeat("a", n)
		assert.Equal(t, 2.0, testing.AllocsPerRun(10, func() { _, sinkErr = objectid.Parse(s) }), n)
	}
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

func TestPastedForms(t *testing.T) {
	for _, form := range pastedForms {
		for _, s := range []string{spell(form), strings.ToUpper(spell(form))} {
			id, err := objectid.ParseAny(s)
			assert.NoError(t, err)
			assert.Equal(t, known, id, s)

			_, err = objectid.Parse(s)
			assertInvalid(t, err, "ParseAny accepts that")
		}
	}
	_, err := objectid.Parse(knownHex + "\n")
	assertInvalid(t, err, "white space")
}

func TestOneCommaOrSemicolonMayFollow(t *testing.T) {
	for _, form := range append(pastedForms, "#") {
		for _, end := range []string{",", ";", " ,\r\n"} {
			id, err := objectid.ParseAny(spell(form + end))
			assert.NoError(t, err)
			assert.Equal(t, known, id, form+end)
		}
	}
}

func TestBadPastedForms(t *testing.T) {
	for form, cause := range badForms {
		_, err := objectid.ParseAny(spell(form))
		assertInvalid(t, err, cause)

		_, err = objectid.Parse(spell(form))
		assert.NotContains(t, err.Error(), "ParseAny")
	}
}

func TestParseAnyLimit(t *testing.T) {
	full := knownHex + strings.Repeat(" ", 1000)
	_, err := objectid.ParseAny(full)
	assert.NoError(t, err)
	_, err = objectid.ParseAny(full + " ")
	assertInvalid(t, err, "the limit is 1024")
}

// pastedGrammar is ParseAny's language. H is the digits, Q is them in quotes,
// N is a name, and _ is one character of padding.
var pastedGrammar = regexp.MustCompile(strings.NewReplacer(
	"H", `([0-9a-f]{24})`,
	"Q", `(?:"([0-9a-f]{24})"|'([0-9a-f]{24})')`,
	"N", `(?-i:[A-Za-z\x5f]\w*)`,
	"_", `[\t-\r\x{85}\x{feff}\pZ]`,
).Replace(`(?i)^_*(?:H|Q|[0\\]xH|(?:new_+)?(?:N(?:\.|::))*objectid(?:hex)?_*\(_*(?:H|Q)_*\)|\{_*(?:"\$oid"|'\$oid'|\$oid)_*:_*Q_*\})_*[,;]?_*$`))

func plainParseAny(s string) (objectid.ID, bool) {
	match := pastedGrammar.FindStringSubmatch(s)
	if match == nil || len(s) > 1024 {
		return objectid.ID{}, false
	}
	return plainParse(strings.Join(match[1:], ""))
}

func FuzzParseAny(f *testing.F) {
	addTextSeeds(f)
	f.Fuzz(func(t *testing.T, s string) { assertParses(t, s, objectid.ParseAny, plainParseAny) })
}
