package objectid_test

import (
	"database/sql"
	"database/sql/driver"
	"io"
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

type failingValuer struct{}

func (failingValuer) Value() (driver.Value, error) { return nil, io.EOF }

func TestScanTakesThePackagesOwnTypes(t *testing.T) {
	typed := userID(known)
	for _, src := range []any{known, &known, typed, &typed, objectid.Binary{ID: known}, known.OrNull(), typed.OrNull()} {
		assertDecodes(t, known, true, func(id *objectid.ID) error { return id.Scan(src) })
		var n nullUserID
		require.NoError(t, n.Scan(src))
		assert.Equal(t, typed.OrNull(), n, "%T", src)
	}
	for _, null := range []any{objectid.NullID{ID: known}, nullUserID{}, (*objectid.ID)(nil), (*nullUserID)(nil)} { //objectidvet:ignore an ID that is not Valid
		assertRefused(t, "cannot scan NULL", func(id *objectid.ID) error { return id.Scan(null) })
		n := known.OrNull()
		require.NoError(t, n.Scan(null))
		assert.Zero(t, n, "%T", null)
	}

	assertRefused(t, "EOF", func(id *objectid.ID) error { return id.Scan(failingValuer{}) })
	n := known.OrNull()
	assertInvalid(t, n.Scan(failingValuer{}), "EOF")
	assert.Equal(t, known.OrNull(), n)
}

// database/sql takes a decimal as it is, and never calls its Value.
type decimal struct{ failingValuer }

func (decimal) Decompose([]byte) (form byte, negative bool, coefficient []byte, exponent int32) {
	return 0, false, nil, 0
}

func TestScanRefusesAValuerThatStandsForItself(t *testing.T) {
	assertRefused(t, "cannot scan objectid_test.decimal", func(id *objectid.ID) error { return id.Scan(decimal{}) })
	assertInvalid(t, new(objectid.NullID).Scan(decimal{}), "cannot scan objectid_test.decimal")
}

func TestBinaryBindsText(t *testing.T) {
	bind := func(s string) func(*objectid.ID) error {
		return func(id *objectid.ID) error {
			b := objectid.Binary{ID: *id}
			err := b.Bind(s)
			*id = b.ID
			return err
		}
	}
	assertDecodes(t, known, true, bind(knownHex))
	assertDecodes(t, objectid.ID{}, true, bind(""))
	assertRefused(t, "position 1", bind("Thermometers"))
}
