package interop

import (
	"reflect"

	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/bsoncodec"
	"go.mongodb.org/mongo-driver/bson/bsonrw"
	"go.mongodb.org/mongo-driver/bson/bsontype"
)

// Some applications have this codec for driver v1 in their own code, in the place of
// mongocodecv1. It must keep working as it is.

type marshaler interface{ MarshalBSONValue() (byte, []byte, error) }
type unmarshaler interface{ UnmarshalBSONValue(byte, []byte) error }

func pastedRegistry() *bsoncodec.Registry {
	r, pointers := bson.NewRegistry(), bsoncodec.NewPointerCodec()
	r.RegisterInterfaceEncoder(reflect.TypeFor[bsoncodec.Proxy](), bsoncodec.ValueEncoderFunc(
		func(c bsoncodec.EncodeContext, w bsonrw.ValueWriter, v reflect.Value) error {
			id, ours := v.Interface().(marshaler)
			if !ours {
				return bsoncodec.DefaultValueEncoders{}.ProxyEncodeValue(c, w, v)
			} else if v.Kind() == reflect.Pointer {
				return pointers.EncodeValue(c, w, v)
			}
			typ, data, err := id.MarshalBSONValue()
			if err != nil {
				return err
			}
			return bsonrw.Copier{}.CopyValueFromBytes(w, bsontype.Type(typ), data)
		}))
	r.RegisterInterfaceDecoder(reflect.TypeFor[unmarshaler](), bsoncodec.ValueDecoderFunc(
		func(c bsoncodec.DecodeContext, r bsonrw.ValueReader, v reflect.Value) error {
			if v.Kind() == reflect.Pointer {
				return pointers.DecodeValue(c, r, v)
			}
			typ, data, err := bsonrw.Copier{}.CopyValueToBytes(r)
			if err != nil {
				return err
			}
			return v.Addr().Interface().(unmarshaler).UnmarshalBSONValue(byte(typ), data)
		}))
	return r
}
