// Package mongocodecv1 makes version 1 of MongoDB's Go driver store every type of
// [objectid] as an ObjectId, just as version 2 does. Call this at start-up, before
// anything is encoded or decoded:
//
//	mongocodecv1.Register(bson.DefaultRegistry)
//
// That reaches bson.Marshal, bson.Unmarshal, and each client with no registry of its own.
// Without it, those types refuse to be encoded. It needs driver 1.12 or later.
package mongocodecv1

import (
	"fmt"
	"reflect"

	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/bsoncodec"
	"go.mongodb.org/mongo-driver/bson/bsonrw"
	"go.mongodb.org/mongo-driver/bson/bsontype"

	"github.com/objectid/objectid"
)

// These are the methods that driver v2 calls. Driver v1 looks for other signatures.
type (
	marshaler interface {
		MarshalBSONValue() (byte, []byte, error)
	}
	unmarshaler interface {
		UnmarshalBSONValue(byte, []byte) error
	}
)

// An ID must also be a Proxy, since that is how the codec is reached.
var _ bsoncodec.Proxy = objectid.ID{}

// NewRegistry returns the driver's default registry, with the codec registered. Given
// to a client, it serves that client alone, and not bson.Marshal or bson.Unmarshal.
func NewRegistry() *bsoncodec.Registry {
	r := bson.NewRegistry()
	Register(r)
	return r
}

// Register adds the codec to [bson.DefaultRegistry], or to one from [bson.NewRegistry].
// Call it before r is first used. It serves ID, Of, NullID, NullOf and Binary, their
// pointers, and the structs that embed one.
func Register(r *bsoncodec.Registry) {
	// The driver tries Proxy before any interface that we could add. So the codec takes
	// that place, and passes other proxies on to the encoder that had it.
	type otherProxy struct{ bsoncodec.Proxy }
	others, err := r.LookupEncoder(reflect.TypeFor[otherProxy]())
	if err != nil {
		panic("mongocodecv1: Register needs a registry from bson.NewRegistry: " + err.Error())
	}
	c := codec{others, bsoncodec.NewPointerCodec()}
	r.RegisterInterfaceEncoder(reflect.TypeFor[bsoncodec.Proxy](), c)
	r.RegisterInterfaceDecoder(reflect.TypeFor[unmarshaler](), c)
}

type codec struct {
	others   bsoncodec.ValueEncoder
	pointers *bsoncodec.PointerCodec
}

func (c codec) EncodeValue(context bsoncodec.EncodeContext, w bsonrw.ValueWriter, v reflect.Value) error {
	id, ours := v.Interface().(marshaler)
	if !ours {
		return c.others.EncodeValue(context, w, v)
	}
	if held := reflect.ValueOf(id); held.Kind() == reflect.Pointer {
		return c.pointers.EncodeValue(context, w, held)
	}
	typ, data, err := id.MarshalBSONValue()
	if err != nil {
		return err
	}
	return bsonrw.Copier{}.CopyValueFromBytes(w, bsontype.Type(typ), data)
}

func (c codec) DecodeValue(context bsoncodec.DecodeContext, r bsonrw.ValueReader, v reflect.Value) error {
	if v.Kind() == reflect.Pointer {
		return c.pointers.DecodeValue(context, r, v)
	}
	if !v.CanAddr() || v.Kind() == reflect.Interface {
		return fmt.Errorf("mongocodecv1: decode into a variable or field of an ID type, not an interface or a copy: %w",
			bsoncodec.ValueDecoderError{Name: "mongocodecv1", Types: []reflect.Type{reflect.TypeFor[objectid.ID]()}, Received: v})
	}
	typ, data, err := bsonrw.Copier{}.CopyValueToBytes(r)
	if err != nil {
		return err
	}
	return v.Addr().Interface().(unmarshaler).UnmarshalBSONValue(byte(typ), data)
}
