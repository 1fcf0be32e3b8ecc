package interop

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"net/url"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
)

// The recipes of docs/recipes.md, which the recipes_*_test.go files run.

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

var errReplaced = errors.New("the collection was dropped, renamed or replaced: rows may have come with no event")

func follow(ctx context.Context, events *mongo.Collection, token bson.Raw, handle func(Event) error, save func(bson.Raw) error) error {
	settings := options.ChangeStream().SetBatchSize(0) // so that it opens with a token
	if len(token) > 0 {
		settings.SetStartAfter(token)
	}
	kinds := bson.M{"operationType": bson.M{"$in": bson.A{"insert", "invalidate"}}}
	stream, err := events.Watch(ctx, bson.A{bson.M{"$match": kinds}}, settings)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close(ctx) }()
	stream.SetBatchSize(100)
	for stream.Err() == nil {
		if stream.RemainingBatchLength() == 0 {
			if err := save(stream.ResumeToken()); err != nil {
				return err
			}
		}
		if !stream.TryNext(ctx) {
			continue
		}
		var change struct{ FullDocument *Event }
		if err := stream.Decode(&change); err != nil {
			return err
		}
		if change.FullDocument == nil {
			return errors.Join(errReplaced, save(stream.ResumeToken()))
		}
		if err := handle(*change.FullDocument); err != nil {
			return err
		}
	}
	return stream.Err()
}

func settled(low EventID, lastPoll, now time.Time, lag time.Duration) (high EventID, err error) {
	wentBack := now.Unix() < max(lastPoll.Unix(), low.Timestamp().Unix())
	if high = at(now.Add(-lag)); high.Less(low) && wentBack {
		err = errors.New("the clock went back: rewind low to at(a time before it was wrong)")
	}
	return high, err
}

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

func importedID(created time.Time, oldKey uint64) (EventID, error) {
	id, err := objectid.FromParts(created, [3]byte{}, 0, 0)
	binary.BigEndian.PutUint64(id[4:], oldKey)
	return EventID(id), err
}

func insertOnce(ctx context.Context, events *mongo.Collection, event Event) error {
	_, err := events.UpdateByID(ctx, event.ID, bson.M{"$setOnInsert": event}, options.UpdateOne().SetUpsert(true))
	return err
}
