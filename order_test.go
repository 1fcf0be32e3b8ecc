package objectid_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func TestCompareAgreesWithBytes(t *testing.T) {
	ids := randomIDs(5000)
	for i := 1; i < len(ids); i++ {
		a, b := ids[i-1], ids[i]
		copy(b[:i%13], a[:]) // a shared prefix of every length
		require.Equal(t, compareBytes(a, b), a.Compare(b), "%v %v", a, b)
		require.Equal(t, compareBytes(a, b) < 0, a.Less(b), "%v %v", a, b)
		require.Equal(t, compareBytes(a, b) == 0, a.Equal(b), "%v %v", a, b)
	}
}

func TestEveryBitKeepsAnIDFromBeingZero(t *testing.T) {
	assert.True(t, objectid.ID{}.IsZero())
	for bit := range 96 {
		var id objectid.ID
		id[bit/8] = 1 << (bit % 8)
		assert.False(t, id.IsZero(), id)
		assert.False(t, userID(id).IsZero(), id)
		assert.True(t, id.OrNull().Valid, id)
	}
}

func TestNextAndPrev(t *testing.T) {
	for low, high := range map[string]string{
		zeroHex:                    "000000000000000000000001",
		"4e71009ce0395a172fffffff": "4e71009ce0395a1730000000",
		"4e71009ce0395a17ffffffff": "4e71009ce0395a1800000000",
		"0000000000000000ffffffff": "000000000000000100000000",
		"fffffffffffffffeffffffff": "ffffffffffffffff00000000",
		"4e71009cffffffffffffffff": "4e71009d0000000000000000",
		"00000000ffffffffffffffff": "000000010000000000000000",
		"fffffffeffffffffffffffff": "ffffffff0000000000000000",
		"fffffffffffffffffffffffe": topHex,
	} {
		assert.Equal(t, high, objectid.MustParse(low).Next().Hex())
		assert.Equal(t, low, objectid.MustParse(high).Prev().Hex())
		assert.True(t, objectid.MustParse(low).Less(objectid.MustParse(high)))
	}
	assert.Equal(t, topHex, objectid.MustParse(topHex).Next().Hex())
	assert.Equal(t, zeroHex, objectid.ID{}.Prev().Hex())
}

func TestTimeBounds(t *testing.T) {
	for second, at := range map[string]time.Time{
		"4e71009c": knownTime.Add(time.Second - 1),
		"00000000": {},
		"ffffffff": time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC),
	} {
		assert.Equal(t, second+"0000000000000000", objectid.MinAt(at).Hex())
		assert.Equal(t, second+"ffffffffffffffff", objectid.MaxAt(at).Hex())
	}
}
