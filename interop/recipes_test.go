package interop

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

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

func madeBetween(from, to time.Time) bson.M {
	return bson.M{"_id": bson.M{"$gte": objectid.MinAt(from), "$lt": objectid.MinAt(to)}}
}

func pageAfter(ctx context.Context, nodes *mongo.Collection, last objectid.ID) ([]Node, error) {
	cursor, err := nodes.Find(ctx, bson.M{"_id": bson.M{"$gt": last}},
		options.Find().SetSort(bson.M{"_id": 1}).SetLimit(100))
	if err != nil {
		return nil, err
	}
	var page []Node
	err = cursor.All(ctx, &page)
	return page, err
}

func lock(transaction context.Context, nodes *mongo.Collection, id objectid.ID) error {
	return nodes.FindOneAndUpdate(transaction,
		bson.M{"_id": id}, bson.M{"$set": bson.M{"lock": objectid.New()}}).Err()
}
