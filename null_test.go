package objectid_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestNullIDDecodes(t *testing.T) {
	type null = objectid.NullID
	for name, c := range map[string]struct {
		decode    func(*null, string) error
		good, bad string
		nulls     []string
	}{
		"text":       {func(n *null, s string) error { return n.UnmarshalText([]byte(s)) }, knownHex, "null", []string{""}},
		"form":       {(*null).UnmarshalParam, knownHex, " ", []string{""}},
		"flag":       {(*null).UnmarshalFlag, knownHex, "nope", []string{""}},
		"Bind":       {(*null).Bind, knownHex, "null", []string{""}},
		"binary":     {func(n *null, s string) error { return n.UnmarshalBinary([]byte(s)) }, knownRaw, knownHex, []string{""}},
		"Redis":      {(*null).ScanRedis, knownRaw, "0", []string{""}},
		"SQL string": {func(n *null, s string) error { return n.Scan(s) }, knownHex, "NULL", []string{""}},
		"SQL bytes":  {func(n *null, s string) error { return n.Scan([]byte(s)) }, knownRaw, "0", []string{""}},
		"JSON": {
			func(n *null, s string) error { return n.UnmarshalJSON([]byte(s)) },
			spell(`{"$oid":"#"}`), "null" + strings.Repeat(" ", 4096), []string{"null", ` "" `},
		},
		"BSON": { // the first byte is the type
			func(n *null, s string) error { return n.UnmarshalBSONValue(s[0], []byte(s[1:])) },
			"\x07" + knownRaw, "\x0a\x00", []string{"\x0a", "\x06", "\x02\x01\x00\x00\x00\x00"},
		},
		"BSON undefined": {
			func(n *null, s string) error { return n.UnmarshalBSONValue(s[0], []byte(s[1:])) },
			"\x07" + knownRaw, "\x06\x00", []string{"\x06"},
		},
	} {
		for _, before := range []null{{}, {ID: untouched, Valid: true}} {
			n := before
			assertInvalid(t, c.decode(&n, c.bad), "")
			assert.Equal(t, before, n, name)

			assert.NoError(t, c.decode(&n, c.good), name)
			assert.Equal(t, null{ID: known, Valid: true}, n, name)

			for _, s := range c.nulls {
				n = before
				assert.NoError(t, c.decode(&n, s), name)
				assert.Zero(t, n, name)
			}
		}
	}
}

func TestNullIDScansNULLAndZeros(t *testing.T) {
	var n objectid.NullID
	require.NoError(t, n.Scan(zeroHex))
	assert.Equal(t, objectid.NullID{Valid: true}, n)
	require.NoError(t, n.Scan(nil))
	assert.Zero(t, n)
	assertInvalid(t, n.Scan([]string{}), "cannot scan []string")
}

func TestOmitzeroFollowsValid(t *testing.T) {
	type order struct {
		Coupon objectid.NullID `json:",omitzero"`
	}
	got, err := json.Marshal([]order{{}, {objectid.NullID{ID: known}}, {objectid.NullID{Valid: true}}}) //objectidvet:ignore an ID that is not Valid
	require.NoError(t, err)
	assert.Equal(t, `[{},{},{"Coupon":"`+zeroHex+`"}]`, string(got))
}

func TestNullIDInGob(t *testing.T) {
	want := []objectid.NullID{{}, {Valid: true}, {ID: known, Valid: true}}
	var stream bytes.Buffer
	var got []objectid.NullID
	require.NoError(t, gob.NewEncoder(&stream).Encode(want))
	require.NoError(t, gob.NewDecoder(&stream).Decode(&got))
	assert.Equal(t, want, got)
}

func TestOrNull(t *testing.T) {
	assert.Equal(t, objectid.NullID{ID: known, Valid: true}, known.OrNull())
	assert.Zero(t, objectid.ID{}.OrNull())
}
