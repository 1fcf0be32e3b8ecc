package objectid_test

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

var (
	_ encoding.TextAppender   = objectid.ID{}
	_ encoding.BinaryAppender = objectid.ID{}
)

func TestUnmarshalText(t *testing.T) {
	assertDecodes(t, known, true, func(id *objectid.ID) error { return id.UnmarshalText([]byte(knownHex)) })
	assertDecodes(t, objectid.ID{}, true, func(id *objectid.ID) error { return id.UnmarshalText(nil) })
	for s, cause := range badText {
		if s != "" {
			assertRefused(t, cause, func(id *objectid.ID) error { return id.UnmarshalText([]byte(s)) })
		}
	}
}

func TestUnmarshalParamAndUnmarshalFlag(t *testing.T) {
	for _, read := range []func(*objectid.ID, string) error{(*objectid.ID).UnmarshalParam, (*objectid.ID).UnmarshalFlag} {
		assertDecodes(t, known, true, func(id *objectid.ID) error { return read(id, knownHex) })
		assertDecodes(t, known, true, func(id *objectid.ID) error { return read(id, strings.ToUpper(knownHex)) })
		assertDecodes(t, objectid.ID{}, true, func(id *objectid.ID) error { return read(id, "") })
		for s, cause := range badText {
			if s != "" {
				assertRefused(t, cause, func(id *objectid.ID) error { return read(id, s) })
			}
		}
		for _, form := range pastedForms {
			assertRefused(t, "ParseAny accepts that", func(id *objectid.ID) error { return read(id, spell(form)) })
		}
	}
}

func TestScanRedis(t *testing.T) {
	for _, s := range []string{knownHex, knownRaw} {
		assertDecodes(t, known, true, func(id *objectid.ID) error { return id.ScanRedis(s) })
	}
	for s, cause := range map[string]string{"": "0 bytes", knownHex[1:]: "23 bytes", knownHex[1:] + "g": "position 24"} {
		assertRefused(t, cause, func(id *objectid.ID) error { return id.ScanRedis(s) })
	}
}

func TestBinary(t *testing.T) {
	got, err := known.AppendBinary([]byte("id="))
	require.NoError(t, err)
	assert.Equal(t, "id="+knownRaw, string(got))
	for _, s := range []string{"", knownRaw[1:], knownRaw + "x", knownHex} {
		assertRefused(t, "want 12", func(id *objectid.ID) error { return id.UnmarshalBinary([]byte(s)) })
	}
}

var goodJSON = map[string]objectid.ID{
	`"#"`:                             known,
	` "#" `:                           known,
	`"\u0034e71009CE0395A172F000001"`: known,
	`{"$oid":"#"}`:                    known,
	"{ \"\\u0024oid\" :\n\"#\" }":     known,
	" {\t\"$oid\"\r\n: \"#\" } ":      known,
	`""`:                              {},
	`null`:                            untouched,
}

var badJSON = map[string]string{
	`123456789012`:                 "wrong JSON type",
	`1`:                            "wrong JSON type",
	`1e999`:                        "wrong JSON type",
	`12345678901234567890123456`:   "wrong JSON type",
	`true`:                         "wrong JSON type",
	`[1,2,3,4,5,6,7,8,9,10,11,12]`: "wrong JSON type",
	`["#"]`:                        "wrong JSON type",
	`"Thermometers"`:               "position 1",
	`"4e71009ce0395a172f00000g"`:   "position 24",
	`" #"`:                         "white space",
	`{}`:                           "$oid",
	`{"$oid":"#","a":1}`:           "one key",
	`{"a":1,"$oid":"#"}`:           "one key",
	`{"$oid":"#","$oid":"#"}`:      "one key",
	`{"$OID":"#"}`:                 "one key",
	`{"$oid":""}`:                  "empty",
	`{"$oid":null}`:                "holds a string",
	`{"$oid":12}`:                  "holds a string",
	`{"$oid":{"$oid":"#"}}`:        "holds a string",
	`{"$oid":"#0"}`:                "25 hex digits",
	``:                             "malformed",
	`"#`:                           "malformed",
	`"#"x`:                         "malformed",
	`'#'`:                          "malformed",
	`{"$oid""#"}`:                  "malformed",
	`{:"#"}`:                       "malformed",
	`{"#"}`:                        "malformed",
	`{"$oid":"#",}`:                "malformed",
	"{\"$oid\":\f\"#\"}":           "malformed",
	"\"#\n\"":                      "malformed",
	`"#" "#"`:                      "malformed",
	`"`:                            "malformed",
	"\"\xff\"":                     "\"\uFFFD\" at position 1",
	`{"$oid":"#"`:                  "malformed",
}

func TestUnmarshalJSON(t *testing.T) {
	for form, want := range goodJSON {
		assertDecodes(t, want, true, func(id *objectid.ID) error { return json.Unmarshal([]byte(spell(form)), id) })
	}
	for form, cause := range badJSON {
		assertRefused(t, cause, func(id *objectid.ID) error { return id.UnmarshalJSON([]byte(spell(form))) })
	}
}

func TestUnmarshalJSONLimit(t *testing.T) {
	full := fmt.Appendf(nil, "%-4096q", knownHex)
	assertDecodes(t, known, true, func(id *objectid.ID) error { return id.UnmarshalJSON(full) })
	assertRefused(t, "4097 bytes, the limit is 4096", func(id *objectid.ID) error { return id.UnmarshalJSON(append(full, ' ')) })

	huge := []byte(`"` + strings.Repeat("\xff", 10<<20) + `"`)
	assert.Less(t, bytesAllocated(func() { sinkErr = sinkID.UnmarshalJSON(huge) }), uint64(1<<20))
	assertInvalid(t, sinkErr, "10485762 bytes")
}

var oneMember = regexp.MustCompile(`^\s*\{\s*("(?:[^"\\]|\\.)*")\s*:\s*("(?:[^"\\]|\\.)*")\s*\}\s*$`)

// plainJSON is the oracle for UnmarshalJSON. If it refuses b for the text in it, its error is Parse's.
func plainJSON(b []byte) (objectid.ID, error) {
	var value any
	if len(b) > 4096 || json.Unmarshal(b, &value) != nil {
		return objectid.ID{}, errWrongShape
	}
	switch value := value.(type) {
	case nil:
		return untouched, nil
	case string:
		if value == "" {
			return objectid.ID{}, nil
		}
		return objectid.Parse(value)
	case map[string]any:
		if s, ok := value["$oid"].(string); ok && oneMember.Match(b) {
			return objectid.Parse(s)
		}
	}
	return objectid.ID{}, errWrongShape
}

var (
	errWrongShape = errors.New("JSON of the wrong shape")
	shapeCauses   = regexp.MustCompile(`: (malformed JSON|wrong JSON type, .*|want an object .*|too long: .* 4096)$`)
	emptyJSON     = regexp.MustCompile(`^[ \t\r\n]*(null|"")[ \t\r\n]*$`)
)

func FuzzUnmarshalJSON(f *testing.F) {
	for form := range goodJSON {
		f.Add([]byte(spell(form)))
	}
	for form := range badJSON {
		f.Add([]byte(spell(form)))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		want, wantErr := plainJSON(b)
		assertDecodes(t, want, wantErr == nil, func(id *objectid.ID) error { return id.UnmarshalJSON(b) })

		var n objectid.NullID
		switch err := n.UnmarshalJSON(b); {
		case errors.Is(wantErr, errWrongShape):
			assert.Regexp(t, shapeCauses, err)
		case wantErr != nil:
			assert.EqualError(t, err, wantErr.Error())
		case emptyJSON.Match(b):
			assert.NoError(t, err)
			assert.Zero(t, n)
		default:
			assert.NoError(t, err)
			assert.Equal(t, objectid.NullID{ID: want, Valid: true}, n)
		}
	})
}

func TestEveryRefusalKeepsACopyOfItsInput(t *testing.T) {
	var id objectid.ID
	for cause, decode := range map[string]func([]byte) error{
		"%d bytes, want 12":                                                  id.UnmarshalBinary,
		"%d bytes, want 12 bytes or 24 hex digits":                           func(b []byte) error { return id.Scan(b) },
		`wrong JSON type, want a string of 24 hex digits or {"$oid": "..."}`: id.UnmarshalJSON,
	} {
		for _, n := range []int{1, 48, 49, 1024, 1025} {
			input := bytes.Repeat([]byte("7"), n)
			quoted := fmt.Sprintf("%.48q", input)
			if n > 48 {
				quoted += "..."
			}
			err := decode(input)
			clear(input)
			assert.EqualError(t, err, "objectid: invalid input "+quoted+": "+strings.Replace(cause, "%d", fmt.Sprint(n), 1))
			assert.ErrorIs(t, err, objectid.ErrInvalid)
		}
	}
}

func TestFlag(t *testing.T) {
	var id objectid.ID
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.TextVar(&id, "id", objectid.ID{}, "")
	require.NoError(t, flags.Parse([]string{"-id", knownHex}))
	assert.ErrorContains(t, flags.Parse([]string{"-id", "12"}), "2 hex digits")
	assert.Equal(t, known, id)
}

func TestSlog(t *testing.T) {
	var out bytes.Buffer
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "id", known)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "id", known)
	assert.Contains(t, out.String(), spell("id=#\n"))
	assert.Contains(t, out.String(), spell(`"id":"#"}`))
}

// decoderOf returns what a YAML library gives to UnmarshalYAML: a function that decodes a value
// into any type. JSON is YAML too, so package json stands in. The interop module runs real libraries.
func decoderOf(value string) func(any) error {
	return func(into any) error { return json.Unmarshal([]byte(spell(value)), into) }
}

func TestUnmarshalYAML(t *testing.T) {
	refusal := errors.New("cannot unmarshal a map")
	n, b := untouched.OrNull(), objectid.Binary{ID: untouched}
	for id, unmarshalYAML := range map[*objectid.ID]func(func(any) error) error{&n.ID: n.UnmarshalYAML, &b.ID: b.UnmarshalYAML} {
		assert.Same(t, refusal, unmarshalYAML(func(any) error { return refusal }))
		for _, bad := range []string{`{}`, `{"$oid":"#"}`, `{"ID":"#","Valid":true}`, `["#"]`} {
			assert.Error(t, unmarshalYAML(decoderOf(bad)), bad)
		}
		assertInvalid(t, unmarshalYAML(decoderOf(`"12"`)), "2 hex digits")
		assert.Equal(t, untouched, *id)

		assert.NoError(t, unmarshalYAML(decoderOf(`"#"`)))
		assert.Equal(t, known, *id)
		assert.NoError(t, unmarshalYAML(decoderOf(`""`)))
		assert.Zero(t, *id)
	}
	assert.False(t, n.Valid)
}
