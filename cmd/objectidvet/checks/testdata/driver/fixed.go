package driver

import (
	"context"

	"fixtures/other"
	"github.com/objectid/objectid"
	mongov1 "go.mongodb.org/mongo-driver/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// This is the only file that -fix changes.

func straightFromTheDriver(ctx context.Context, c *mongo.Collection, old *mongov1.Collection) {
	one, _ := c.InsertOne(ctx, nil)
	other.Get(one.InsertedID.(objectid.ID))                  // want `panics`
	_ = one.InsertedID.(other.UserID).Hex()                  // want `panics`
	_ = one. /* kept */ InsertedID.(objectid.Of[other.User]) // want `panics`
	_ = one.InsertedID.(other.Key)                           // want `panics`

	many, _ := c.InsertMany(ctx, nil)
	_ = many.InsertedIDs[0].(objectid.ID) // want `panics`
	for _, v := range many.InsertedIDs {
		_ = v.(objectid.ID) // want `panics`
	}

	var update *mongo.UpdateResult
	update, _ = c.UpdateOne(ctx, nil, nil)
	_ = update.UpsertedID.(objectid.ID) // want `panics`

	v1, _ := old.InsertOne(ctx, nil)
	_ = v1.InsertedID.(objectid.ID) // want `panics`
}
