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
	b.Run("lib=ours", encode[objectid.ID](marshalWith(mongocodec.NewRegistry())))
	b.Run("lib=driver", encode[bson.ObjectID](marshalWith(bson.NewRegistry())))
}

func BenchmarkCodecDecode(b *testing.B) {
	b.Run("lib=ours", decode[objectid.ID](bson.Marshal, unmarshalWith(mongocodec.NewRegistry())))
	b.Run("lib=driver", decode[bson.ObjectID](bson.Marshal, unmarshalWith(bson.NewRegistry())))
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
	b.Run("lib=ours", encode[objectid.ID](marshal))
	b.Run("lib=driver", encode[bson.ObjectID](marshal))
}

func encode[T ~[12]byte](marshal func(any) ([]byte, error)) func(*testing.B) {
	documents := each(documentOf[T])
	return func(b *testing.B) {
		for i := range b.N {
			_, err := marshal(&documents[i%inputs])
			check(b, err)
		}
	}
}

func decodeBoth(b *testing.B, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	b.Run("lib=ours", decode[objectid.ID](marshal, unmarshal))
	b.Run("lib=driver", decode[bson.ObjectID](marshal, unmarshal))
}

func decode[T ~[12]byte](marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) func(*testing.B) {
	return func(b *testing.B) {
		encoded := each(func(id objectid.ID) []byte {
			data, err := marshal(documentOf[T](id))
			check(b, err)
			return data
		})
		target := new(document[T])
		b.ResetTimer()
		for i := range b.N {
			check(b, unmarshal(encoded[i%inputs], target))
		}
	}
}
