package objectid_test

import (
	"database/sql"
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestScanCopies(t *testing.T) {
	for _, src := range [][]byte{[]byte(knownHex), []byte(knownRaw)} {
		var binary objectid.Binary
		require.NoError(t, binary.Scan(src))
		clear(src)
		assert.Equal(t, known, binary.ID)
	}
}

func TestScanRefuses(t *testing.T) {
	for _, c := range []struct {
		src   any
		cause string
	}{
		{nil, "*objectid.ID or sql.Null[objectid.ID]"},
		{"Thermometers", "position 1"},
		{"", "empty"},
		{[]byte{}, "0 bytes, want 12 bytes or 24 hex digits"},
		{make([]byte, 16), "16 bytes"},
		{make([]byte, 24), "position 1"},
		{int64(123456789012), "number"},
		{1e23, "number"},
		{knownTime, "time.Time"},
	} {
		assertRefused(t, c.cause, func(id *objectid.ID) error { return id.Scan(c.src) })
	}
}

func TestNullable(t *testing.T) {
	var null sql.Null[objectid.ID]
	for _, stored := range []driver.Value{knownHex, nil} {
		require.NoError(t, null.Scan(stored))
		got, err := null.Value()
		require.NoError(t, err)
		assert.Equal(t, stored, got)
	}
	got, err := driver.DefaultParameterConverter.ConvertValue((*objectid.ID)(nil))
	require.NoError(t, err)
	assert.Nil(t, got)
}

func FuzzScan(f *testing.F) {
	addTextSeeds(f)
	f.Add(knownRaw)
	f.Fuzz(func(t *testing.T, s string) {
		want, ok := plainParse(s)
		assertDecodes(t, want, ok, func(id *objectid.ID) error { return id.Scan(s) })
		if len(s) == 12 {
			want, ok = objectid.ID([]byte(s)), true
		}
		assertDecodes(t, want, ok, func(id *objectid.ID) error { return id.Scan([]byte(s)) })
	})
}
