package main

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

func newWithPeers(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for range b.N {
			sinkID = objectid.New()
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
}

// BenchmarkNewQuiet narrows the window to one tick. So each call misses it, reads the
// clock and opens the next, as in a service whose calls are far apart.
func BenchmarkNewQuiet(b *testing.B) {
	width := clock.Width
	clock.Width = min(width, 1)
	objectid.Reseed()
	newWithPeers(b)
	clock.Width = width
	objectid.Reseed()
}

func BenchmarkNew(b *testing.B) {
	newWithPeers(b)
	var word atomic.Uint64
	b.Run("floor", func(b *testing.B) {
		for range b.N {
			sinkInt = int(clock.Now().Second) + int(word.Add(1))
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
	onTwo("floor", func() { clock.Now(); word[16].Add(1) })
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
