package mongocodec

import (
	"reflect"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

// The fields of objectid.NullID and objectid.NullOf.
const idField, validField = 0, 1

// optionalOf returns NullID for ID, NullOf[X] for Of[X], and nil for any other type.
// Go cannot name X from T, but T's method OrNull has the type as its result.
func optionalOf[T ~[12]byte]() reflect.Type {
	t := reflect.TypeFor[T]()
	orNull, ok := t.MethodByName("OrNull")
	if !ok || t.PkgPath() != reflect.TypeFor[objectid.ID]().PkgPath() {
		return nil
	}
	return orNull.Type.Out(0)
}

func encodeOptional[T ~[12]byte](c bson.EncodeContext, w bson.ValueWriter, v reflect.Value) error {
	if !v.Field(validField).Bool() {
		return w.WriteNull()
	}
	return encode[T](c, w, v.Field(idField))
}

func decodeOptional(c bson.DecodeContext, r bson.ValueReader, v reflect.Value) error {
	if !v.CanSet() {
		return bson.ValueDecoderError{Name: "mongocodec", Types: []reflect.Type{v.Type()}, Received: v}
	}
	switch r.Type() {
	case bson.TypeNull:
		v.SetZero()
		return r.ReadNull()
	case bson.TypeObjectID:
		id, err := r.ReadObjectID()
		if err == nil {
			copy(v.Field(idField).Bytes(), id[:])
			v.Field(validField).SetBool(true)
		}
		return err
	}
	return unmarshal(c, r, v.Addr().Interface().(bson.ValueUnmarshaler))
}
