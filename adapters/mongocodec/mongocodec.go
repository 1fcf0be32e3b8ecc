// Package mongocodec makes version 2 of MongoDB's Go driver encode and decode IDs
// nearly as fast as its own bson.ObjectID:
//
//	mongo.Connect(options.Client().ApplyURI(uri).SetRegistry(mongocodec.NewRegistry()))
//
// It changes only the speed. IDs are stored, accepted and refused just as they are
// without it.
package mongocodec

import (
	"reflect"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

// NewRegistry returns the driver's default registry, with [objectid.ID],
// [objectid.NullID] and [objectid.Binary] registered.
func NewRegistry() *bson.Registry {
	r := bson.NewRegistry()
	Register[objectid.ID](r)
	r.RegisterTypeEncoder(reflect.TypeFor[objectid.Binary](), bson.ValueEncoderFunc(encodeBinary))
	r.RegisterTypeDecoder(reflect.TypeFor[objectid.Binary](), bson.ValueDecoderFunc(decodeBinary))
	return r
}

// Register makes r treat T and *T as it does [objectid.ID] and its pointer. For
// objectid.Of[User], that covers objectid.NullOf[User] too. Call it for each
// objectid.Of type, before r is first used.
func Register[T ~[12]byte](r *bson.Registry) {
	r.RegisterTypeEncoder(reflect.TypeFor[T](), bson.ValueEncoderFunc(encode[T]))
	r.RegisterTypeDecoder(reflect.TypeFor[T](), bson.ValueDecoderFunc(decode[T]))
	r.RegisterTypeEncoder(reflect.TypeFor[*T](), bson.ValueEncoderFunc(encodePointer[T]))
	r.RegisterTypeDecoder(reflect.TypeFor[*T](), bson.ValueDecoderFunc(decodePointer[T]))
	if optional := optionalOf[T](); optional != nil {
		r.RegisterTypeEncoder(optional, bson.ValueEncoderFunc(encodeOptional[T]))
		r.RegisterTypeDecoder(optional, bson.ValueDecoderFunc(decodeOptional))
	}
}
