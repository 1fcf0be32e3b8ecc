package main

import (
	"encoding/hex"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"github.com/rs/xid"
	"github.com/segmentio/ksuid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/internal/clock"
)

// Each loop is written out, since a call through a function value would cost as
// much as some of the operations. Results go to these variables so that the
// compiler keeps the work.
var (
	sinkID     [12]byte
	sinkWide   [16]byte
	sinkKSUID  ksuid.KSUID
	sinkInt    int
	sinkString string
	sinkBytes  []byte
)

func BenchmarkNew(b *testing.B) {
	var word atomic.Uint64
	b.Run("ours", func(b *testing.B) {
		for range b.N {
			sinkID = objectid.New()
		}
	})
	b.Run("floor", func(b *testing.B) {
		for range b.N {
			sinkInt = int(clock.Unix()) + int(word.Add(1))
		}
	})
	b.Run("xid", func(b *testing.B) {
		for range b.N {
			sinkID = xid.New()
		}
	})
	b.Run("driver", func(b *testing.B) {
		for range b.N {
			sinkID = bson.NewObjectID()
		}
	})
	b.Run("mgo", func(b *testing.B) {
		for range b.N {
			sinkString = string(mgo.NewObjectId())
		}
	})
	b.Run("UUIDv7", func(b *testing.B) {
		for range b.N {
			sinkWide, _ = uuid.NewV7()
		}
	})
	b.Run("ULID", func(b *testing.B) {
		for range b.N {
			sinkWide = ulid.Make()
		}
	})
	b.Run("KSUID", func(b *testing.B) {
		for range b.N {
			sinkKSUID = ksuid.New()
		}
	})
}

func BenchmarkNewOnTwo(b *testing.B) {
	onTwo := func(name string, newID func()) {
		b.Run(name, func(b *testing.B) {
			var wg sync.WaitGroup
			for range 2 {
				wg.Go(func() {
					for range b.N / 2 {
						newID()
					}
				})
			}
			wg.Wait()
		})
	}
	word := new([32]atomic.Uint64) // the middle has a cache line to itself
	onTwo("ours", func() { objectid.New() })
	onTwo("floor", func() { clock.Unix(); word[16].Add(1) })
	onTwo("xid", func() { xid.New() })
	onTwo("driver", func() { bson.NewObjectID() })
	onTwo("mgo", func() { mgo.NewObjectId() })
}

func BenchmarkFill1000(b *testing.B) {
	ids := make([]objectid.ID, 1000)
	b.Run("ours", func(b *testing.B) {
		for range b.N {
			objectid.Fill(ids)
		}
	})
	b.Run("xid", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				ids[j] = objectid.ID(xid.New())
			}
		}
	})
	b.Run("driver", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				ids[j] = objectid.ID(bson.NewObjectID())
			}
		}
	})
	b.Run("mgo", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				copy(ids[j][:], mgo.NewObjectId())
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	hexes, base32s := each(objectid.ID.Hex), each(func(id objectid.ID) string { return xid.ID(id).String() })
	b.Run("ours", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = objectid.Parse(hexes[i%inputs])
		}
	})
	b.Run("xid", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = xid.FromString(base32s[i%inputs])
		}
	})
	b.Run("driver", func(b *testing.B) {
		for i := range b.N {
			sinkID, _ = bson.ObjectIDFromHex(hexes[i%inputs])
		}
	})
	b.Run("mgo", func(b *testing.B) {
		for i := range b.N {
			sinkString = string(mgo.ObjectIdHex(hexes[i%inputs]))
		}
	})
}

func BenchmarkAppendText(b *testing.B) {
	ids, room := each(as[objectid.ID]), make([]byte, 24)
	b.Run("ours", func(b *testing.B) {
		for i := range b.N {
			sinkBytes, _ = ids[i%inputs].AppendText(room[:0])
		}
	})
	b.Run("xid", func(b *testing.B) {
		for i := range b.N {
			sinkBytes = xid.ID(ids[i%inputs]).Encode(room)
		}
	})
	b.Run("hex", func(b *testing.B) {
		for i := range b.N {
			sinkBytes = hex.AppendEncode(room[:0], ids[i%inputs][:])
		}
	})
}

func BenchmarkHex(b *testing.B) {
	ids, mgos := each(as[objectid.ID]), each(func(id objectid.ID) mgo.ObjectId { return mgo.ObjectId(id[:]) })
	b.Run("ours", func(b *testing.B) {
		for i := range b.N {
			sinkString = ids[i%inputs].Hex()
		}
	})
	b.Run("xid", func(b *testing.B) {
		for i := range b.N {
			sinkString = xid.ID(ids[i%inputs]).String()
		}
	})
	b.Run("driver", func(b *testing.B) {
		for i := range b.N {
			sinkString = bson.ObjectID(ids[i%inputs]).Hex()
		}
	})
	b.Run("mgo", func(b *testing.B) {
		for i := range b.N {
			sinkString = mgos[i%inputs].Hex()
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	ids, xids := each(as[objectid.ID]), each(as[xid.ID])
	b.Run("ours", func(b *testing.B) {
		for i := range b.N {
			sinkInt = ids[i%inputs].Compare(ids[(i+1)%inputs])
		}
	})
	b.Run("xid", func(b *testing.B) {
		for i := range b.N {
			sinkInt = xids[i%inputs].Compare(xids[(i+1)%inputs])
		}
	})
}
