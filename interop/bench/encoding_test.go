package main

import (
	"encoding/json"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

type document[T any] struct {
	ID T `json:"_id" bson:"_id"`
}

func BenchmarkJSONEncode(b *testing.B) { encodeBoth(b, json.Marshal) }
func BenchmarkJSONDecode(b *testing.B) { decodeBoth(b, json.Marshal, json.Unmarshal) }
func BenchmarkBSONEncode(b *testing.B) { encodeBoth(b, bson.Marshal) }
func BenchmarkBSONDecode(b *testing.B) { decodeBoth(b, bson.Marshal, bson.Unmarshal) }

func encodeBoth(b *testing.B, marshal func(any) ([]byte, error)) {
	b.Run("ours", encode[objectid.ID](marshal))
	b.Run("driver", encode[bson.ObjectID](marshal))
}

func encode[T ~[12]byte](marshal func(any) ([]byte, error)) func(*testing.B) {
	documents := each(func(id objectid.ID) document[T] { return document[T]{T(id)} })
	return func(b *testing.B) {
		for i := range b.N {
			_, err := marshal(&documents[i%inputs])
			check(b, err)
		}
	}
}

func decodeBoth(b *testing.B, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	encoded := each(func(id objectid.ID) []byte {
		data, err := marshal(document[objectid.ID]{id})
		check(b, err)
		return data
	})
	into := func(target any) func(*testing.B) {
		return func(b *testing.B) {
			for i := range b.N {
				check(b, unmarshal(encoded[i%inputs], target))
			}
		}
	}
	b.Run("ours", into(new(document[objectid.ID])))
	b.Run("driver", into(new(document[bson.ObjectID])))
}
