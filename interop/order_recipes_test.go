package interop

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"net/url"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
)

// The recipes of docs/recipes.md, which order_test.go and order_follow_test.go run.

type EventID = objectid.Of[Event]

type Event struct {
	ID   EventID `bson:"_id"`
	Body string
}

func findPage(ctx context.Context, events *mongo.Collection, low, high EventID, order int) (page []Event, err error) {
	cursor, err := events.Find(ctx, bson.M{"_id": bson.M{"$gte": low, "$lt": high}},
		options.Find().SetSort(bson.M{"_id": order}).SetLimit(100))
	if err == nil {
		err = cursor.All(ctx, &page)
	}
	return page, err
}

func readBounds(query url.Values) (low, high EventID, err error) {
	low, lowErr := objectid.ParseOf[Event](cmp.Or(query.Get("low"), "000000000000000000000000"))
	high, highErr := objectid.ParseOf[Event](cmp.Or(query.Get("high"), "ffffffffffffffffffffffff"))
	return low, high, errors.Join(lowErr, highErr)
}

func at(t time.Time) EventID { return EventID(objectid.MinAt(t)) }

func watchInserts(ctx context.Context, events *mongo.Collection, token bson.Raw) (*mongo.ChangeStream, error) {
	settings := options.ChangeStream()
	if len(token) > 0 {
		settings.SetResumeAfter(token)
	}
	return events.Watch(ctx, bson.A{bson.M{"$match": bson.M{"operationType": "insert"}}}, settings)
}

func settled(now time.Time, lag time.Duration) (high EventID) { return at(now.Add(-lag)) }

func expire(ctx context.Context, events *mongo.Collection, cutoff time.Time) error {
	for {
		page, err := findPage(ctx, events, EventID{}.Next(), at(cutoff), 1)
		if err != nil || len(page) == 0 {
			return err
		}
		batch := bson.M{"$gte": page[0].ID, "$lte": page[len(page)-1].ID}
		if _, err := events.DeleteMany(ctx, bson.M{"_id": batch}); err != nil {
			return err
		}
	}
}

func importedID(created time.Time, oldKey string) (EventID, error) {
	sum := sha256.Sum256([]byte(oldKey))
	pid, counter := binary.BigEndian.Uint16(sum[3:]), binary.BigEndian.Uint32(sum[5:])>>8
	id, err := objectid.FromParts(created, [3]byte(sum[:3]), pid, counter)
	return EventID(id), err
}

func insertOnce(ctx context.Context, events *mongo.Collection, event Event) error {
	_, err := events.UpdateByID(ctx, event.ID, bson.M{"$setOnInsert": event}, options.UpdateOne().SetUpsert(true))
	return err
}
