package objectid_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const (
	knownHex = "4e71009ce0395a172f000001"
	knownRaw = "\x4e\x71\x00\x9c\xe0\x39\x5a\x17\x2f\x00\x00\x01"
	zeroHex  = "000000000000000000000000"
	topHex   = "ffffffffffffffffffffffff"
)

var (
	known     = objectid.ID([]byte(knownRaw))
	knownTime = time.Date(2011, 9, 14, 19, 29, 32, 0, time.UTC)

	// untouched is what a receiver holds before a decode.
	untouched = objectid.ID([]byte("not changed!"))
)

// Results go here so that the compiler keeps the work.
var (
	sinkID     objectid.ID
	sinkInt    int
	sinkBool   bool
	sinkString string
	sinkErr    error
	sinkBytes  []byte
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomIDs(n int) []objectid.ID {
	r, ids := seeded(), make([]objectid.ID, n)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], r.Uint32())
		binary.BigEndian.PutUint64(ids[i][4:], r.Uint64())
	}
	return ids
}

func generator(t testing.TB, options ...objectid.Option) *objectid.Generator {
	g, err := objectid.NewGenerator(options...)
	require.NoError(t, err)
	return g
}

func frozenAt(at time.Time) objectid.Option {
	return objectid.WithClock(func() time.Time { return at })
}

func knownIdentity() objectid.Option { return objectid.WithIdentity(known.Machine(), known.PID()) }

func identity(id objectid.ID) [5]byte { return [5]byte(id[4:9]) }

func compareBytes(a, b objectid.ID) int { return bytes.Compare(a[:], b[:]) }

func assertDistinct(t *testing.T, ids []objectid.ID) {
	t.Helper()
	sorted := slices.SortedFunc(slices.Values(ids), compareBytes)
	assert.Equal(t, len(ids), len(slices.Compact(sorted)), "distinct IDs")
}

func bytesAllocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// builtWith reports whether a flag of this build holds value.
func builtWith(flag, value string) bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == flag && strings.Contains(s.Value, value)
	})
}

// assertInvalid checks that err is a short error that names cause.
func assertInvalid(t *testing.T, err error, cause string) {
	t.Helper()
	if assert.ErrorIs(t, err, objectid.ErrInvalid) {
		assert.ErrorContains(t, err, cause)
		assert.Less(t, len(err.Error()), 350)
	}
}

// assertRefused checks that decode fails for cause and leaves its receiver alone.
func assertRefused(t *testing.T, cause string, decode func(*objectid.ID) error) {
	t.Helper()
	id := untouched
	assertInvalid(t, decode(&id), cause)
	assert.Equal(t, untouched, id)
}

// assertDecodes checks that decode gives want if ok, and is refused if not.
func assertDecodes(t *testing.T, want objectid.ID, ok bool, decode func(*objectid.ID) error) {
	t.Helper()
	if !ok {
		assertRefused(t, "", decode)
		return
	}
	id := untouched
	assert.NoError(t, decode(&id))
	assert.Equal(t, want, id)
}

// plainParse is the oracle for Parse.
func plainParse(s string) (objectid.ID, bool) {
	raw, err := hex.DecodeString(s)
	if err != nil || len(raw) != 12 {
		return objectid.ID{}, false
	}
	return objectid.ID(raw), true
}

type bsonValue struct {
	typ  byte
	data string
}

func (v bsonValue) decode(id *objectid.ID) error { return id.UnmarshalBSONValue(v.typ, []byte(v.data)) }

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

// spell puts the known digits in the place of each # in form.
func spell(form string) string { return strings.ReplaceAll(form, "#", knownHex) }

var pastedForms = []string{
	" #", "#\n", "#\r\n", "\t# ", "\uFEFF#", "\u00a0#",
	`"#"`, `'#'`, "\uFEFF \"#\"\r\n",
	`ObjectId("#")`, `ObjectId('#')`, `new ObjectId("#")`, `ObjectID("#")`, `ObjectIdHex("#")`, `ObjectId(#)`,
	"NEW \t objectid ( '#' )", `OBJECTIDHEX( # )`,
	`{"$oid": "#"}`, `{"$oid":"#"}`, "{\n  \"$oid\" : \"#\"\n}", `{ '$oid': '#' }`, `{$oid: "#"}`,
	`0x#`, `0X#`, `\x#`, ` \x# `,
	`BSON::ObjectId('#')`, `bson.ObjectId("#")`, `new mongoose.Types.ObjectId("#")`, `bson_1.objectid.ObjectId('#')`,
	`objectid.ObjectId("#")`, `newton.ObjectId("#")`,
}

var badForms = map[string]string{
	`ObjectId("#"`:                "parentheses",
	`ObjectId"#"`:                 "parentheses",
	`ObjectId("#)`:                "unbalanced quotes",
	`ObjectId("#')`:               "unbalanced quotes",
	`ObjectId()`:                  "empty",
	`ObjectId("#0")`:              "25 hex digits",
	`ObjectId("#") ObjectId("#")`: "more than one ID",
	`"#","#"`:                     "more than one ID",
	`newObjectId("#")`:            "position 1",
	`new #`:                       "position 1",
	`UUID("#")`:                   "position 1",
	`""#""`:                       "position 1",
	`0x0x#`:                       "position 2",
	`{"$oid": "#"`:                "unbalanced braces",
	`{"$oid": #}`:                 "$oid",
	`{"id": "#"}`:                 "$oid",
	`{"$oid": "#", "a": "b"}`:     "one key",
	`.ObjectId("#")`:              "position 1",
	`bson..ObjectId("#")`:         "position 2",
	`bson:ObjectId("#")`:          "position 2",
	`1.ObjectId("#")`:             "position 2",
	`bson.UUID("#")`:              "position 2",
	`#.ObjectId("#")`:             "more than one ID",
	`#,,`:                         "position 25",
	`ObjectId("#");,`:             "parentheses",
	`"#,"`:                        "position 25",
	`"`:                           "unbalanced quotes",
	"  ":                          "empty",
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
