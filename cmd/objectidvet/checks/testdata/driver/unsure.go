package driver

import (
	"context"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// These values are not surely the driver's, and are reported all the same.

var defaults = bson.M{"x": objectid.New()}

func unseen(ctx context.Context, doc bson.M, event other.Event, store interface{ Last() bson.M }, v any, id objectid.ID) {
	_ = doc["x"].(objectid.ID)                       // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch`
	_ = event.Document["x"] == id                    // want `never equals`
	_ = store.Last()["x"] == id                      // want `never equals this; first put any call in a variable; write`
	_ = store.Last()["x"].(objectid.ID)              // want `panics`
	_ = other.Filter()["x"].(objectid.ID)            // want `panics`
	_ = defaults["x"].(objectid.ID)                  // want `panics`
	_ = v.(bson.M)["x"].(objectid.ID)                // want `panics`
	_ = ctx.Value("doc").(bson.M)["x"].(objectid.ID) // want `panics`
}

func wrapped(result other.Result) {
	_ = result.InsertedID.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := result.InsertedID.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
}

func filledElsewhere(load func(any), id objectid.ID) {
	empty, started := bson.M{}, bson.M{"x": id}
	load(empty)
	load(&started)
	_ = empty["x"].(objectid.ID)   // want `panics`
	_ = started["x"].(objectid.ID) // want `panics`
}

func decodedOverALiteral(cursor *mongo.Cursor, id objectid.ID) {
	doc := bson.M{"x": id}
	doc["y"] = id
	cursor.Decode(doc)
	_ = doc["y"].(objectid.ID) // want `panics`
	_ = doc["x"].(objectid.ID) // want `panics`
}

func copiedIntoALiteral(result *mongo.InsertOneResult) {
	doc := bson.M{"name": "Ada"}
	doc["_id"] = result.InsertedID
	_ = doc["_id"].(objectid.ID) // want `panics`
}

func sometimesOurs(doc bson.M, result *mongo.UpdateResult, id objectid.ID) {
	if doc["x"] == nil {
		doc["x"] = id
	}
	_ = doc["x"].(objectid.ID) // want `panics`

	v := result.UpsertedID
	if v == nil {
		v = id
	}
	_ = v.(objectid.ID) // want `panics`
}

func editedElsewhere(cursor *mongo.Cursor) {
	var doc bson.M
	cursor.Decode(&doc)
	other.Stamp(doc)
	_ = doc["_id"].(objectid.ID) // want `panics`
}

func editedByAnotherName(ctx context.Context, cursor *mongo.Cursor) {
	var docs []bson.M
	cursor.All(ctx, &docs)
	for _, doc := range docs {
		doc["x"] = objectid.New()
	}
	_ = docs[0]["x"].(objectid.ID) // want `panics`
}

// The driver's type is handled here, but not for the same value, or not safely.
func halfHandled(one, two []bson.M) {
	for _, doc := range one {
		_, _ = doc["x"].(bson.ObjectID)
	}
	for _, doc := range two {
		_ = doc["x"].(objectid.ID) // want `panics`
		_ = doc["y"].(bson.ObjectID)
		_ = doc["y"].(objectid.ID) // want `panics`
	}
}

func notDiverted(doc bson.M, id objectid.ID) bool {
	if _, ok := doc["a"].(bson.ObjectID); !ok {
		return false
	}
	_ = doc["a"].(objectid.ID) // want `panics`

	switch doc["b"].(type) {
	case bson.ObjectID:
	}
	_ = doc["b"].(objectid.ID) // want `panics`

	switch doc["c"].(type) {
	case objectid.ID: // want `never runs`
	case primitive.ObjectID: // of the other driver
	}

	if doc["d"] == (bson.ObjectID{}) {
		return false
	}
	return doc["d"] == id // want `never equals`
}

func throughALiteral(one, two *mongo.InsertOneResult, doc bson.M) {
	for _, v := range []any{one.InsertedID, two.InsertedID, objectid.New()} {
		_ = v.(objectid.ID) // want `panics`
	}
	for _, d := range []bson.M{doc} {
		_ = d["_id"].(objectid.ID) // want `panics`
	}
	_ = bson.M{"_id": one.InsertedID}["_id"].(objectid.ID) // want `panics`
}

func replacedSince(doc bson.M, id objectid.ID) {
	doc["_id"] = id
	doc = other.Filter()
	_ = doc["_id"].(objectid.ID) // want `panics`
}

func standIn(id objectid.ID) {
	result := &mongo.InsertOneResult{InsertedID: id}
	_ = result.InsertedID.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := result.InsertedID.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
}

func converted(many *mongo.InsertManyResult) {
	for i, v := range many.InsertedIDs {
		many.InsertedIDs[i] = objectid.ID(v.(bson.ObjectID))
	}
	_ = many.InsertedIDs[0].(objectid.ID) // want `panics`
}

func convertedInPlace(result *mongo.InsertOneResult) {
	result.InsertedID = objectid.ID(result.InsertedID.(bson.ObjectID))
	_ = result.InsertedID.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := result.InsertedID.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
}

func parsed(cursor *mongo.Cursor) {
	var doc bson.M
	cursor.Decode(&doc)
	doc["_id"], _ = objectid.Parse("")
	_ = doc["_id"].(objectid.ID) // want `panics`
}
