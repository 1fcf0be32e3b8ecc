package objectid_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

var goodBSON = map[bsonValue]objectid.ID{
	{0x07, knownRaw}: known,
	{0x02, "\x19\x00\x00\x00" + knownHex + "\x00"}: known,
	{0x05, "\x0c\x00\x00\x00\x00" + knownRaw}:      known,
	{0x0a, ""}: {},
}

var badBSON = map[bsonValue]string{
	{0x02, "\x0d\x00\x00\x00Thermometers\x00"}:            `input "Thermometers": "T" at position 1 is not a hex digit`,
	{0x02, "\x01\x00\x00\x00\x00"}:                        `input "": empty, want 24 hex digits`,
	{0x02, "\x18\x00\x00\x00" + knownHex + "\x00"}:        "malformed",
	{0x02, "\x19\x00\x00\x00" + knownHex + "0"}:           "malformed",
	{0x02, "\x00\x00\x00\x00"}:                            "malformed",
	{0x02, "\x19\x00\x00\x00" + knownHex[1:] + "g\x00"}:   "position 24",
	{0x05, "\x0c\x00\x00\x00\x80" + knownRaw}:             "subtype 0",
	{0x05, "\x10\x00\x00\x00\x00" + knownRaw + "\x00xyz"}: "12 bytes",
	{0x06, ""}:                 "undefined is no ID: read it into a NullID",
	{0x10, "\x01\x00\x00\x00"}: "type 0x10",
	{0x03, knownRaw}:           "type 0x03",
}

func TestUnmarshalBSONValue(t *testing.T) {
	for value, want := range goodBSON {
		assertDecodes(t, want, true, value.decode)
		for n := range len(value.data) {
			assertRefused(t, "", bsonValue{value.typ, value.data[:n]}.decode)
		}
		assertRefused(t, "", bsonValue{value.typ, value.data + "\x00"}.decode)
	}
	for value, cause := range badBSON {
		assertRefused(t, cause, value.decode)
	}
}

func TestProxyBSONNamesTheFix(t *testing.T) {
	_, err := known.ProxyBSON()
	assert.Regexp(t, "register the codec in .*/adapters/mongocodecv1", err)
	_, err = known.OrNull().ProxyBSON()
	assert.Regexp(t, "register the codec in .*/adapters/mongocodecv1", err)
}

func TestGetBSONNamesTheFix(t *testing.T) {
	for _, id := range []interface{ GetBSON() (any, error) }{
		known, userID(known), objectid.Binary{ID: known}, known.OrNull(), objectid.NullID{}, nullUserID{},
	} {
		_, err := id.GetBSON()
		assert.ErrorContains(t, err, "bson.ObjectIdHex(id.String())", "%T", id)
	}
}

func plainBSON(typ byte, data []byte) (objectid.ID, bool) {
	switch {
	case typ == 0x07 && len(data) == 12:
		return objectid.ID(data), true
	case typ == 0x02 && len(data) == 29 && binary.LittleEndian.Uint32(data) == 25 && data[28] == 0:
		return plainParse(string(data[4:28]))
	case typ == 0x05 && len(data) == 17 && binary.LittleEndian.Uint32(data) == 12 && data[4] == 0:
		return objectid.ID(data[5:]), true
	}
	return objectid.ID{}, typ == 0x0a && len(data) == 0
}

func FuzzUnmarshalBSONValue(f *testing.F) {
	for value := range goodBSON {
		f.Add(value.typ, []byte(value.data))
	}
	for value := range badBSON {
		f.Add(value.typ, []byte(value.data))
	}
	f.Fuzz(func(t *testing.T, typ byte, data []byte) {
		want, ok := plainBSON(typ, data)
		assertDecodes(t, want, ok, bsonValue{typ, string(data)}.decode)
	})
}
