package driver

import (
	"context"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// The README lists these mistakes as ones that no check sees.
func missed(ctx context.Context, key any, res *mongo.InsertOneResult, id objectid.ID) {
	ctx = context.WithValue(ctx, key, res.InsertedID)
	_ = ctx.Value(key).(objectid.ID)
	_ = res.InsertedID == any(id)
}
