package bench

import (
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/rs/xid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

func BenchmarkParse(b *testing.B) {
	hexes, base32s := each(objectid.ID.Hex), each(func(id objectid.ID) string { return xid.ID(id).String() })
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = objectid.Parse(hexes[i%inputs])
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = xid.FromString(base32s[i%inputs])
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = bson.ObjectIDFromHex(hexes[i%inputs])
		}
	})
	b.Run("lib=mgo", func(b *testing.B) {
		for i := range b.N {
			sinkString = string(mgo.ObjectIdHex(hexes[i%inputs]))
		}
	})
}

func BenchmarkAppendText(b *testing.B) {
	ids, room := each(as[objectid.ID]), make([]byte, 24)
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkBytes, _ = ids[i%inputs].AppendText(room[:0])
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for i := range b.N {
			sinkBytes = xid.ID(ids[i%inputs]).Encode(room)
		}
	})
	b.Run("lib=hex", func(b *testing.B) {
		for i := range b.N {
			sinkBytes = hex.AppendEncode(room[:0], ids[i%inputs][:])
		}
	})
}

func BenchmarkHex(b *testing.B) {
	ids, mgos := each(as[objectid.ID]), each(func(id objectid.ID) mgo.ObjectId { return mgo.ObjectId(id[:]) })
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkString = ids[i%inputs].Hex()
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for i := range b.N {
			sinkString = xid.ID(ids[i%inputs]).String()
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for i := range b.N {
			sinkString = bson.ObjectID(ids[i%inputs]).Hex()
		}
	})
	b.Run("lib=mgo", func(b *testing.B) {
		for i := range b.N {
			sinkString = mgos[i%inputs].Hex()
		}
	})
}

// BenchmarkParseBad has text of the right length with one bad digit, at any place.
// mgo panics there, and xid's text is of another kind.
func BenchmarkParseBad(b *testing.B) {
	refuse(b, each(func(id objectid.ID) string {
		text := []byte(id.Hex())
		text[id[11]%24] = 'x'
		return string(text)
	}))
}

// BenchmarkParseShort has text of the wrong length.
func BenchmarkParseShort(b *testing.B) {
	refuse(b, each(func(id objectid.ID) string { return id.Hex()[:id[11]%24] }))
}

func refuse(b *testing.B, texts *[inputs]string) {
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkID, sinkErr = objectid.Parse(texts[i%inputs])
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for i := range b.N {
			sinkID, sinkErr = bson.ObjectIDFromHex(texts[i%inputs])
		}
	})
}

func BenchmarkUnmarshalText(b *testing.B) {
	hexes := each(func(id objectid.ID) []byte { return []byte(id.Hex()) })
	base32s := each(func(id objectid.ID) []byte { return []byte(xid.ID(id).String()) })
	b.Run("lib=ours", func(b *testing.B) {
		for i := range b.N {
			sinkErr = (*objectid.ID)(&sinkID).UnmarshalText(hexes[i%inputs])
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for i := range b.N {
			sinkErr = (*xid.ID)(&sinkID).UnmarshalText(base32s[i%inputs])
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for i := range b.N {
			sinkErr = (*bson.ObjectID)(&sinkID).UnmarshalText(hexes[i%inputs])
		}
	})
}

func BenchmarkSprintf(b *testing.B) {
	b.Run("lib=ours", sprintf(each(as[objectid.ID])))
	b.Run("lib=xid", sprintf(each(as[xid.ID])))
	b.Run("lib=driver", sprintf(each(as[bson.ObjectID])))
	b.Run("lib=mgo", sprintf(each(func(id objectid.ID) mgo.ObjectId { return mgo.ObjectId(id[:]) })))
}

func sprintf[T any](ids *[inputs]T) func(*testing.B) {
	return func(b *testing.B) {
		for i := range b.N {
			sinkString = fmt.Sprintf("%v", ids[i%inputs])
		}
	}
}
