package v1

import (
	"context"

	"fixtures/other"
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/mongo"
)

func distinct(ctx context.Context, c *mongo.Collection) {
	values, _ := c.Distinct(ctx, "owner", nil)
	for _, v := range values {
		_ = v.(objectid.ID)                 // want `^if this value is the driver's primitive.ObjectID, this assertion panics; write switch v := v.\(type\) { case objectid.ID: got = v; case primitive.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
		_ = v.(other.UserID)                // want `primitive.ObjectID, .*panics`
		_ = v.(objectid.NullID)             // want `primitive.ObjectID, .*panics`
		_ = v.(objectid.NullOf[other.User]) // want `primitive.ObjectID, .*panics`
		_ = v.(objectid.Binary)             // want `primitive.ObjectID, .*panics`
	}
}

func right(ctx context.Context, v any) {
	_ = ctx.Value("user").(objectid.ID)
	switch v.(type) {
	case objectid.ID, primitive.ObjectID:
	}
}
