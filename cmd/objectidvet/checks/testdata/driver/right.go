package driver

import (
	"context"
	"time"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func cures(doc bson.M, id objectid.ID) {
	_ = objectid.ID(doc["x"].(bson.ObjectID))
	_ = objectid.Of[other.User](doc["x"].(bson.ObjectID)).OrNull()
	_ = doc["x"] == bson.ObjectID(id)
	_ = doc["x"].(other.ID)
}

func eitherType(doc bson.M, id objectid.ID) objectid.ID {
	_ = doc["a"] == id || doc["a"] == bson.ObjectID(id)
	switch doc["b"].(type) {
	case objectid.ID:
	case bson.ObjectID:
	}
	if theirs, ok := doc["c"].(bson.ObjectID); ok {
		return objectid.ID(theirs)
	} else if doc["c"] != nil {
		return doc["c"].(objectid.ID)
	}
	switch doc["e"].(type) {
	case bson.ObjectID:
	default:
		_ = doc["e"].(objectid.ID)
	}
	theirs, ok := doc["f"].(bson.ObjectID)
	if ok {
		return objectid.ID(theirs)
	}
	_ = doc["f"].(objectid.ID)
	if id, ok := doc["d"].(objectid.ID); ok {
		return id
	}
	return objectid.ID(doc["d"].(bson.ObjectID))
}

func literals(ctx context.Context, c *mongo.Collection, id objectid.ID, tags []string, state any) {
	m, d := bson.M{"x": id, "state": state, "list": bson.A{id}}, bson.D{{Key: "x", Value: id}}
	m["at"], m["tags"] = time.Now(), tags
	c.InsertOne(ctx, m)
	_ = m["x"].(objectid.ID)
	_ = m["list"].(bson.A)[0].(objectid.ID)
	_ = append(bson.A{}, id)[0].(objectid.ID)
	for _, e := range d {
		_ = e.Value == id
	}
	switch list := m["list"].(type) {
	case bson.A:
		_ = list[0].(objectid.ID)
	}
	built := make(bson.M, len(tags))
	for _, tag := range tags {
		built[tag] = id
	}
	_ = built["x"].(objectid.ID)
}

func generic[T any](doc bson.M) T { return doc["x"].(T) }

func jumps(docs []bson.M) {
	for _, doc := range docs {
		if _, ok := doc["a"].(bson.ObjectID); ok {
			continue
		}
		_ = doc["a"].(objectid.ID)
		if _, ok := doc["b"].(bson.ObjectID); ok {
			break
		}
		_ = doc["b"].(objectid.ID)
	}
}
