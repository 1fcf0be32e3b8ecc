package driver

import (
	"context"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// None of these gets a fix, so this file has no golden one.

type store interface{ Insert() *mongo.InsertOneResult }

var latest *mongo.InsertOneResult

func perhapsFake(ctx context.Context, c *mongo.Collection, s store, given *mongo.InsertOneResult) {
	_ = s.Insert().InsertedID.(objectid.ID) // want `panics`
	kept := s.Insert()
	_ = kept.InsertedID.(objectid.ID) // want `panics`

	either, _ := c.InsertOne(ctx, nil)
	if either == nil {
		either = s.Insert()
	}
	_ = either.InsertedID.(objectid.ID) // want `panics`

	if given == nil {
		given, _ = c.InsertOne(ctx, nil)
		latest, _ = c.InsertOne(ctx, nil)
	}
	_ = given.InsertedID.(objectid.ID)  // want `panics`
	_ = latest.InsertedID.(objectid.ID) // want `panics`

	for _, each := range []*mongo.InsertOneResult{kept} {
		_ = each.InsertedID.(objectid.ID) // want `panics`
	}
}

func inAParameter(bulk *mongo.ClientBulkWriteResult) {
	_ = bulk.InsertResults[0].InsertedID.(objectid.ID) // want `panics`
}

func changedSince(ctx context.Context, c *mongo.Collection, cursor *mongo.Cursor, id objectid.ID) {
	one, _ := c.InsertOne(ctx, nil)
	one.InsertedID = id
	_ = one.InsertedID.(objectid.ID) // want `panics`

	many, _ := c.InsertMany(ctx, nil)
	many.InsertedIDs[0] = id
	_ = many.InsertedIDs[0].(objectid.ID) // want `panics`

	update, _ := c.UpdateOne(ctx, nil, nil)
	v := update.UpsertedID
	if v == nil {
		v = id
	}
	_ = v.(objectid.ID) // want `panics`

	var doc bson.M
	cursor.Decode(&doc)
	_ = doc["_id"].(objectid.ID) // want `panics`
}

// The first three do not panic, so a cure changes what a running program does.
func otherCures(ctx context.Context, c *mongo.Collection, id objectid.ID) {
	one, _ := c.InsertOne(ctx, nil)
	_ = one.InsertedID == id            // want `never equals`
	_, _ = one.InsertedID.(objectid.ID) // want `always false`
	switch one.InsertedID.(type) {
	case objectid.ID: // want `never runs`
	}
	_ = one.InsertedID.(objectid.NullID) // want `panics`
}

func textWouldBeLost(ctx context.Context, c *mongo.Collection) {
	one, _ := c.InsertOne(ctx, nil)
	_ = one.InsertedID.( /* a comment */ objectid.ID) // want `panics`
	_ = one.                                          // want `panics`
								InsertedID.(objectid.Of[struct {
		Name string `json:"name"`
	}])
}

func shadowed(ctx context.Context, objectid *mongo.Collection) {
	one, _ := objectid.InsertOne(ctx, nil)
	_ = one.InsertedID.(other.UserID) // want `panics`
}
