package bench

import (
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"github.com/rs/xid"
	"github.com/segmentio/ksuid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

func BenchmarkNew(b *testing.B) {
	b.Run("lib=ours", loop(func(int) { sinkID = objectid.New() }))
	b.Run("lib=xid", loop(newXID))
	b.Run("lib=driver", loop(newDriverID))
	b.Run("lib=mgo", loop(func(int) { sinkString = string(mgo.NewObjectId()) }))
	b.Run("lib=googleUUIDv7", loop(func(int) { sinkWide, _ = uuid.NewV7() }))
	b.Run("lib=ULID", loop(func(int) { sinkWide = ulid.Make() }))
	b.Run("lib=KSUID", loop(func(int) { sinkBool = ksuid.New().IsNil() }))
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
	onTwo("ours", func() { objectid.New() })
	onTwo("xid", func() { xid.New() })
	onTwo("driver", func() { bson.NewObjectID() })
	onTwo("mgo", func() { mgo.NewObjectId() })
}
