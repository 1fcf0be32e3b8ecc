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

func TestUnmarshalParam(t *testing.T) {
	assertDecodes(t, known, true, func(id *objectid.ID) error { return id.UnmarshalParam(knownHex) })
	assertDecodes(t, objectid.ID{}, true, func(id *objectid.ID) error { return id.UnmarshalParam("") })
	assertRefused(t, "position 1", func(id *objectid.ID) error { return id.UnmarshalParam("Thermometers") })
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

func plainJSON(b []byte) (objectid.ID, bool) {
	var value any
	if len(b) > 4096 || json.Unmarshal(b, &value) != nil {
		return objectid.ID{}, false
	}
	switch value := value.(type) {
	case nil:
		return untouched, true
	case string:
		id, ok := plainParse(value)
		return id, ok || value == ""
	case map[string]any:
		if s, ok := value["$oid"].(string); ok && oneMember.Match(b) {
			return plainParse(s)
		}
	}
	return objectid.ID{}, false
}

func FuzzUnmarshalJSON(f *testing.F) {
	for form := range goodJSON {
		f.Add([]byte(spell(form)))
	}
	for form := range badJSON {
		f.Add([]byte(spell(form)))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		want, ok := plainJSON(b)
		assertDecodes(t, want, ok, func(id *objectid.ID) error { return id.UnmarshalJSON(b) })
	})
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
