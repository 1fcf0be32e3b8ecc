package interop

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/objectid/objectid"
)

// The recipes of docs/mongodb.md, which the MongoDB tests run.

type Node struct {
	ID     objectid.ID  `bson:"_id"`
	Parent *objectid.ID `bson:"parent,omitempty"`
}

func insertFamily(ctx context.Context, nodes *mongo.Collection, children int) error {
	ids := make([]objectid.ID, 1+children)
	objectid.Fill(ids)
	batch := []Node{{ID: ids[0]}}
	for _, id := range ids[1:] {
		batch = append(batch, Node{ID: id, Parent: &ids[0]})
	}
	_, err := nodes.InsertMany(ctx, batch)
	return err
}

func lock(transaction context.Context, nodes *mongo.Collection, id objectid.ID) error {
	return nodes.FindOneAndUpdate(transaction,
		bson.M{"_id": id}, bson.M{"$set": bson.M{"lock": objectid.New()}}).Err()
}
