package driver

import (
	"context"
	"fmt"
	"reflect"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func everyType(cursor *mongo.Cursor) {
	var doc bson.M
	cursor.Decode(&doc)
	_ = doc["x"].(objectid.ID).Hex()           // want `^the driver gives bson.ObjectID, so this assertion panics; assert that type, then convert to objectid.ID$`
	_ = doc["x"].(other.UserID)                // want `panics.* to other.UserID`
	_ = doc["x"].(objectid.NullID)             // want `panics`
	_ = doc["x"].(objectid.NullOf[other.User]) // want `panics`
	_ = doc["x"].(objectid.Binary)             // want `panics`
	_, _ = doc["x"].(objectid.ID)              // want `this assertion is always false`
}

func everyContainer(data []byte) {
	var d bson.D
	bson.Unmarshal(data, &d)
	_ = d[0].Value.(objectid.ID)                 // want `panics`
	_ = d[0].Value.(bson.A)[1:][0].(objectid.ID) // want `panics`
	for _, e := range d {
		_ = e.Value.(objectid.ID) // want `panics`
	}
}

func results(ctx context.Context, c *mongo.Collection, many mongo.InsertManyResult, id objectid.ID) {
	one, _ := c.InsertOne(ctx, bson.M{"_id": id})
	_ = one.InsertedID.(objectid.ID)      // want `panics`
	_ = many.InsertedIDs[0].(objectid.ID) // want `panics`
	ids := many.InsertedIDs
	for _, v := range ids {
		_ = v.(objectid.ID) // want `panics`
	}
	_ = new(mongo.UpdateResult).UpsertedID.(objectid.ID)        // want `panics`
	_ = new(mongo.BulkWriteResult).UpsertedIDs[0].(objectid.ID) // want `panics`
}

func variables(ctx context.Context, cursor *mongo.Cursor) {
	var docs []bson.M
	cursor.All(ctx, &docs)
	for _, doc := range docs {
		v, found := doc["x"]
		var w = v
		if found {
			_ = w.(objectid.ID) // want `panics`
		}
		for _, element := range doc {
			_ = element.(objectid.ID) // want `panics`
		}
	}
}

func comparisons(cursor *mongo.Cursor, id objectid.ID, null objectid.NullID) {
	doc := bson.M{}
	cursor.Decode(&doc)
	_ = doc["x"] == id                     // want `^the driver gives bson.ObjectID, which never equals objectid.ID; convert the ID to bson.ObjectID$`
	_ = other.UserID(id) != (doc["x"])     // want `never equals other.UserID`
	_ = doc["x"] == null                   // want `never equals objectid.NullID`
	_ = doc["x"] == doc["y"].(objectid.ID) // want `never equals` `panics`
	switch doc["x"] {
	case nil, id: // want `never equals`
	}
	switch id {
	case doc["x"]: // want `never equals`
	}
	switch doc["x"].(type) {
	case string, objectid.ID: // want `^the driver gives bson.ObjectID, so this case never runs; add a case for that type, and convert to objectid.ID$`
	}
}

// None of these uses can put an ID in doc.
func harmlessUses(ctx context.Context, c *mongo.Collection, cursor *mongo.Cursor, id objectid.ID) {
	doc := make(bson.M)
	cursor.Decode(&doc)
	doc["seen"], doc["copy"] = true, bson.ObjectID(id)
	filter := bson.M{"_id": id}
	filter["x"] = doc["x"]
	fmt.Println(doc, filter)
	show(doc)
	show(filter)
	c.InsertOne(ctx, doc)
	new(bson.Registry).RegisterTypeMapEntry(bson.TypeEmbeddedDocument, reflect.TypeOf(doc))
	_ = doc["x"].(objectid.ID) // want `panics`
}

func show(v any) { fmt.Println(v) }

func load(cursor *mongo.Cursor) (doc bson.M, err error) {
	err = cursor.Decode(&doc)
	return doc, err
}

func owner(doc bson.M) objectid.ID {
	return doc["owner"].(objectid.ID) // want `panics`
}

func acrossFunctions(cursor *mongo.Cursor) {
	doc, _ := load(cursor)
	owner(doc)
}

// These get no fix, since nothing here shows where the documents come from.
func Unseen(doc bson.M, event other.Event, id objectid.ID) {
	_ = doc["x"].(objectid.ID)    // want `panics`
	_ = event.Document["x"] == id // want `never equals`
}

// This gets no fix, since it hides the package's name.
func shadowed(bson *mongo.InsertOneResult) {
	_ = bson.InsertedID.(objectid.ID) // want `panics`
}
