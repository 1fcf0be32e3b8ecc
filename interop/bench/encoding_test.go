package bench

import (
	"bytes"
	"encoding/json"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodec"
)

type document[T any] struct {
	ID     T `json:"_id" bson:"_id"`
	Owner  T
	Parent *T
	Tags   []T
}

func documentOf[T ~[12]byte](id objectid.ID) document[T] {
	parent := T(id.Prev())
	return document[T]{T(id), T(id.Next()), &parent, []T{T(id), parent}}
}

func BenchmarkJSONEncode(b *testing.B) { encodeBoth(b, json.Marshal) }
func BenchmarkJSONDecode(b *testing.B) { decodeBoth(b, json.Marshal, json.Unmarshal) }
func BenchmarkBSONEncode(b *testing.B) { encodeBoth(b, bson.Marshal) }
func BenchmarkBSONDecode(b *testing.B) { decodeBoth(b, bson.Marshal, bson.Unmarshal) }

// The next two use mongocodec's registry for ours, and the default one for the driver.

func BenchmarkCodecEncode(b *testing.B) {
	b.Run("lib=ours", encode(documentOf[objectid.ID], marshalWith(mongocodec.NewRegistry())))
	b.Run("lib=driver", encode(documentOf[bson.ObjectID], marshalWith(bson.NewRegistry())))
}

func BenchmarkCodecDecode(b *testing.B) {
	b.Run("lib=ours", decode(documentOf[objectid.ID], bson.Marshal, unmarshalWith(mongocodec.NewRegistry())))
	b.Run("lib=driver", decode(documentOf[bson.ObjectID], bson.Marshal, unmarshalWith(bson.NewRegistry())))
}

// optionals has five optional IDs. The driver's way to write one is a pointer.
type optionals[T any] struct{ A, B, C, D, E T }

func optionalsOf[T any](wrap func(objectid.ID) T) func(objectid.ID) optionals[T] {
	return func(id objectid.ID) optionals[T] {
		return optionals[T]{wrap(id), wrap(id.Next()), wrap(id.Prev()), wrap(id), wrap(id.Next())}
	}
}

var (
	ourOptionals   = optionalsOf(func(id objectid.ID) objectid.NullOf[account] { return objectid.Of[account](id).OrNull() })
	theirOptionals = optionalsOf(func(id objectid.ID) *bson.ObjectID { return (*bson.ObjectID)(&id) })
)

func typedRegistry() *bson.Registry {
	r := mongocodec.NewRegistry()
	mongocodec.Register[objectid.Of[account]](r)
	return r
}

func BenchmarkCodecOptionalEncode(b *testing.B) {
	b.Run("lib=ours", encode(ourOptionals, marshalWith(typedRegistry())))
	b.Run("lib=driver", encode(theirOptionals, marshalWith(bson.NewRegistry())))
}

func BenchmarkCodecOptionalDecode(b *testing.B) {
	b.Run("lib=ours", decode(ourOptionals, bson.Marshal, unmarshalWith(typedRegistry())))
	b.Run("lib=driver", decode(theirOptionals, bson.Marshal, unmarshalWith(bson.NewRegistry())))
}

func marshalWith(r *bson.Registry) func(any) ([]byte, error) {
	var out bytes.Buffer
	encoder := bson.NewEncoder(bson.NewDocumentWriter(&out))
	encoder.SetRegistry(r)
	return func(value any) ([]byte, error) {
		out.Reset()
		err := encoder.Encode(value)
		return out.Bytes(), err
	}
}

func unmarshalWith(r *bson.Registry) func([]byte, any) error {
	return func(data []byte, target any) error {
		return bson.RawValue{Type: bson.TypeEmbeddedDocument, Value: data}.UnmarshalWithRegistry(r, target)
	}
}

func encodeBoth(b *testing.B, marshal func(any) ([]byte, error)) {
	b.Run("lib=ours", encode(documentOf[objectid.ID], marshal))
	b.Run("lib=driver", encode(documentOf[bson.ObjectID], marshal))
}

func encode[D any](documentOf func(objectid.ID) D, marshal func(any) ([]byte, error)) func(*testing.B) {
	documents := each(documentOf)
	return func(b *testing.B) {
		for i := range b.N {
			_, err := marshal(&documents[i%inputs])
			check(b, err)
		}
	}
}

func decodeBoth(b *testing.B, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	b.Run("lib=ours", decode(documentOf[objectid.ID], marshal, unmarshal))
	b.Run("lib=driver", decode(documentOf[bson.ObjectID], marshal, unmarshal))
}

func decode[D any](documentOf func(objectid.ID) D, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) func(*testing.B) {
	return func(b *testing.B) {
		encoded := each(func(id objectid.ID) []byte {
			data, err := marshal(documentOf(id))
			check(b, err)
			return data
		})
		target := new(D)
		b.ResetTimer()
		for i := range b.N {
			check(b, unmarshal(encoded[i%inputs], target))
		}
	}
}
