package objectid

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// BSON element types.
const (
	bsonString    = 0x02
	bsonBinary    = 0x05
	bsonUndefined = 0x06 // old JavaScript clients wrote it
	bsonObjectID  = 0x07
	bsonNull      = 0x0a
)

// What precedes the content of a value: its little-endian length and, for
// binary, a subtype. A string's length counts its closing NUL.
const (
	bsonLengthSize   = 4
	bsonBinaryHeader = "\x0c\x00\x00\x00" + "\x00"
	bsonEmptyString  = "\x01\x00\x00\x00" + "\x00" // header and content
)

// MarshalBSONValue makes version 2 of MongoDB's Go driver store id as an ObjectId.
func (id ID) MarshalBSONValue() (typ byte, data []byte, err error) {
	return bsonObjectID, id[:], nil
}

// UnmarshalBSONValue reads an ObjectId, a string of 24 hex digits, or 12 bytes of
// binary subtype 0. Null is the zero ID.
func (id *ID) UnmarshalBSONValue(typ byte, data []byte) error {
	switch typ {
	case bsonObjectID:
		return id.store(FromBytes(data))
	case bsonString:
		size := len(data) - bsonLengthSize
		if size < 1 || int(binary.LittleEndian.Uint32(data)) != size || data[len(data)-1] != 0 {
			return invalid(data, "BSON string is malformed")
		}
		return id.setHex(data[bsonLengthSize : len(data)-1])
	case bsonBinary:
		raw, ok := bytes.CutPrefix(data, []byte(bsonBinaryHeader))
		if !ok {
			return invalid(data, "BSON binary is not 12 bytes of subtype 0")
		}
		return id.store(FromBytes(raw))
	case bsonNull:
		if len(data) != 0 {
			return invalid(data, "BSON null with content")
		}
		*id = ID{}
		return nil
	case bsonUndefined: // a pointer would be left at the zero ID, and not nil
		return fmt.Errorf("%w: BSON undefined is no ID: read it into a NullID or NullOf", ErrInvalid)
	}
	return invalid(data, fmt.Sprintf("BSON type 0x%02x, want an ObjectId (0x07), a string, binary or null", typ))
}

// ProxyBSON always fails, to stop version 1 of MongoDB's Go driver from silently
// storing an ID as binary data. That driver needs the codec in
// [github.com/objectid/objectid/adapters/mongocodecv1].
func (ID) ProxyBSON() (any, error) {
	return nil, errors.New("objectid: MongoDB driver v1 would store this ID as binary, not as an ObjectId: " + driverV1Cure)
}

const driverV1Cure = "register the codec in github.com/objectid/objectid/adapters/mongocodecv1 " +
	"by calling mongocodecv1.Register(bson.DefaultRegistry) at start-up, or use driver v2"

// GetBSON always fails, to stop mgo from silently storing an ID as something that
// matches no ObjectId. Convert the ID to mgo's own type first.
func (ID) GetBSON() (any, error) {
	return nil, errors.New("objectid: mgo would not store this ID as an ObjectId: " +
		"convert it with bson.ObjectIdHex(id.String()), or use MongoDB's driver v2")
}
