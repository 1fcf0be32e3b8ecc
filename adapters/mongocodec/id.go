package mongocodec

import (
	"reflect"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

func encode[T ~[12]byte](_ bson.EncodeContext, w bson.ValueWriter, v reflect.Value) error {
	if v.CanAddr() { // Interface would copy it to the heap
		return w.WriteObjectID(bson.ObjectID(v.Bytes()))
	}
	return w.WriteObjectID(bson.ObjectID(v.Interface().(T)))
}

func encodePointer[T ~[12]byte](c bson.EncodeContext, w bson.ValueWriter, v reflect.Value) error {
	if v.IsNil() {
		return w.WriteNull()
	}
	return encode[T](c, w, v.Elem())
}

func decode[T ~[12]byte](c bson.DecodeContext, r bson.ValueReader, v reflect.Value) error {
	if !v.CanSet() {
		return bson.ValueDecoderError{Name: "mongocodec", Types: []reflect.Type{reflect.TypeFor[T]()}, Received: v}
	}
	id, err := read(c, r)
	if err == nil {
		copy(v.Bytes(), id[:])
	}
	return err
}

func decodePointer[T ~[12]byte](c bson.DecodeContext, r bson.ValueReader, v reflect.Value) error {
	if r.Type() == bson.TypeNull {
		v.SetZero()
		return r.ReadNull()
	}
	if v.IsNil() {
		v.Set(reflect.ValueOf(new(T)))
	}
	return decode[T](c, r, v.Elem())
}

// A Binary's only field is its ID.

func encodeBinary(c bson.EncodeContext, w bson.ValueWriter, v reflect.Value) error {
	return encode[objectid.ID](c, w, v.Field(0))
}

func decodeBinary(c bson.DecodeContext, r bson.ValueReader, v reflect.Value) error {
	return decode[objectid.ID](c, r, v.Field(0))
}

// read takes an ObjectId straight from r, and leaves any other value to the ID's own method.
func read(c bson.DecodeContext, r bson.ValueReader) (objectid.ID, error) {
	if r.Type() == bson.TypeObjectID {
		theirs, err := r.ReadObjectID()
		return objectid.ID(theirs), err
	}
	var id objectid.ID
	err := unmarshal(c, r, &id)
	return id, err
}

// unmarshal gives the next value to a type's own method, so that both agree on what is valid.
func unmarshal(c bson.DecodeContext, r bson.ValueReader, into bson.ValueUnmarshaler) error {
	decoder, err := c.LookupDecoder(reflect.TypeFor[bson.RawValue]())
	if err != nil {
		return err
	}
	var raw bson.RawValue
	if err := decoder.DecodeValue(c, r, reflect.ValueOf(&raw).Elem()); err != nil {
		return err
	}
	return into.UnmarshalBSONValue(byte(raw.Type), raw.Value)
}
