package driver

import (
	"context"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func everyType(cursor *mongo.Cursor) {
	var doc bson.M
	cursor.Decode(&doc)
	_ = doc["x"].(objectid.ID).Hex()           // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := doc\["x"\].\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
	_ = doc["x"].(other.UserID)                // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := doc\["x"\].\(type\) { case other.UserID: got = v; case bson.ObjectID: got = other.UserID\(v\); default: panic\("not an ID"\) }$`
	_ = doc["x"].(objectid.NullID)             // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := doc\["x"\].\(type\) { case objectid.NullID: got = v; case bson.ObjectID: got = objectid.ID\(v\).OrNull\(\); default: panic\("not an ID"\) }$`
	_ = doc["x"].(objectid.NullOf[other.User]) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := doc\["x"\].\(type\) { case objectid.NullOf\[other.User\]: got = v; case bson.ObjectID: got = objectid.Of\[other.User\]\(v\).OrNull\(\); default: panic\("not an ID"\) }$`
	_ = doc["x"].(objectid.Binary)             // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := doc\["x"\].\(type\) { case objectid.Binary: got = v; case bson.ObjectID: got = objectid.Binary{ID: objectid.ID\(v\)}; default: panic\("not an ID"\) }$`
	_, _ = doc["x"].(objectid.ID)              // want `^if this value is the driver's bson.ObjectID, this assertion is always false; write ok = true; switch v := doc\["x"\].\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: ok = false }$`
}

func everyContainer(data []byte) {
	var d bson.D
	bson.Unmarshal(data, &d)
	_ = d[0].Value.(objectid.ID)                 // want `panics`
	_ = d[0].Value.(bson.A)[1:][0].(objectid.ID) // want `panics`
	for _, e := range d {
		_ = e.Value.(objectid.ID) // want `panics`
		switch list := e.Value.(type) {
		case bson.A:
			_ = list[0].(objectid.ID) // want `panics`
		}
	}
	pointer := &bson.M{}
	bson.Unmarshal(data, pointer)
	_ = (*pointer)["x"].(objectid.ID) // want `panics`
}

func results(one *mongo.InsertOneResult, many mongo.InsertManyResult) {
	other.Get(one.InsertedID.(objectid.ID)) // want `panics`
	_ = many.InsertedIDs[0].(objectid.ID)   // want `panics`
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
			func() { _ = w.(objectid.ID) }() // want `panics`
		}
		for _, element := range doc {
			_ = element.(objectid.ID) // want `panics`
		}
	}
}

func comparisons(cursor *mongo.Cursor, id objectid.ID, null objectid.NullID) {
	doc := bson.M{}
	cursor.Decode(&doc)
	_ = doc["x"].(bson.ObjectID)
	_ = doc["x"] == id                     // want `^if this value is the driver's bson.ObjectID, it never equals this; write \(doc\["x"\] == id \|\| doc\["x"\] == bson.ObjectID\(id\)\)$`
	_ = other.UserID(id) != (doc["x"])     // want `^if this value is the driver's bson.ObjectID, it never equals this; first put any call in a variable; write !\(\(doc\["x"\]\) == other.UserID\(id\) \|\| \(doc\["x"\]\) == bson.ObjectID\(other.UserID\(id\)\)\)$`
	_ = doc["x"] == null                   // want `^if this value is the driver's bson.ObjectID, it never equals this; write \(doc\["x"\] == null \|\| doc\["x"\] == bson.ObjectID\(null.ID\)\)$`
	_ = doc["x"] == doc["y"].(objectid.ID) // want `never equals` `panics`
	switch doc["x"] {
	case nil, id: // want `never equals`
	}
	switch id {
	case doc["x"]: // want `never equals`
	}
	switch doc["z"].(type) {
	case string, objectid.ID: // want `^if this value is the driver's bson.ObjectID, this case never runs; write switch v := doc\["z"\].\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\) }$`
	}
}
