package bench

import (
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

func BenchmarkNew(b *testing.B) {
	b.Run("lib=ours", func(b *testing.B) {
		for range b.N {
			sinkID = objectid.New()
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for range b.N {
			sinkID = xid.New()
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for range b.N {
			sinkID = bson.NewObjectID()
		}
	})
	b.Run("lib=mgo", func(b *testing.B) {
		for range b.N {
			sinkString = string(mgo.NewObjectId())
		}
	})
	var word atomic.Uint64
	b.Run("lib=floor", func(b *testing.B) {
		for range b.N {
			sinkInt = int(clock.Now().Second) + int(word.Add(1))
		}
	})
	b.Run("lib=UUIDv7", func(b *testing.B) {
		for range b.N {
			sinkWide, _ = uuid.NewV7()
		}
	})
	b.Run("lib=ULID", func(b *testing.B) {
		for range b.N {
			sinkWide = ulid.Make()
		}
	})
	b.Run("lib=KSUID", func(b *testing.B) {
		for range b.N {
			sinkKSUID = ksuid.New()
		}
	})
}

func BenchmarkNewOnTwo(b *testing.B) {
	onTwo := func(name string, newID func()) {
		b.Run("lib="+name, func(b *testing.B) {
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
	onTwo("floor", func() { clock.Now(); word[16].Add(1) })
	onTwo("xid", func() { xid.New() })
	onTwo("driver", func() { bson.NewObjectID() })
	onTwo("mgo", func() { mgo.NewObjectId() })
}

func BenchmarkFill1000(b *testing.B) {
	ids := make([]objectid.ID, 1000)
	b.Run("lib=ours", func(b *testing.B) {
		for range b.N {
			objectid.Fill(ids)
		}
	})
	b.Run("lib=xid", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				ids[j] = objectid.ID(xid.New())
			}
		}
	})
	b.Run("lib=driver", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				ids[j] = objectid.ID(bson.NewObjectID())
			}
		}
	})
	b.Run("lib=mgo", func(b *testing.B) {
		for range b.N {
			for j := range ids {
				copy(ids[j][:], mgo.NewObjectId())
			}
		}
	})
}
