package objectid_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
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
