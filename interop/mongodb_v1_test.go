package interop

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/mongo"
	"go.mongodb.org/mongo-driver/mongo/options"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodecv1"
)

func connectV1(ctx context.Context, uri string) (*mongo.Client, error) {
	mongocodecv1.Register(bson.DefaultRegistry)
	return mongo.Connect(ctx, options.Client().ApplyURI(uri))
}

func collectionV1(t *testing.T, settings *options.ClientOptions) *mongo.Collection {
	client := must(mongo.Connect(t.Context(), settings.ApplyURI(address(t, mongoVariable))))(t)
	t.Cleanup(func() { assert.NoError(t, client.Disconnect(context.Background())) })
	return client.Database(database).Collection(t.Name())
}

func findV1(t *testing.T, nodes *mongo.Collection, filter any, limit int64) (found []Node) {
	cursor := must(nodes.Find(t.Context(), filter, options.Find().SetSort(bson.M{"_id": 1}).SetLimit(limit)))(t)
	require.NoError(t, cursor.All(t.Context(), &found))
	return found
}

func insertV1(t *testing.T, nodes *mongo.Collection, batch []Node) {
	var backwards []any
	for i := range batch {
		backwards = append(backwards, batch[len(batch)-1-i])
	}
	must(nodes.InsertMany(t.Context(), backwards))(t)
}

func TestMongoDBV1FailsLoudlyWithoutTheCodec(t *testing.T) {
	v2, nodes := collection(t), collectionV1(t, options.Client())
	for _, value := range []any{known, &known, []objectid.ID{known}, Node{ID: known}, wrapper{known}, UserID(known), valid(known), objectid.NullID{}, validUser(known), NullUserID{}} {
		_, err := nodes.InsertOne(t.Context(), bson.M{"value": value})
		assert.ErrorContains(t, err, "register the codec", "%T", value)
	}
	assert.Empty(t, find(t, v2, map[string]any{}))

	insertBackwards(t, v2, []objectid.ID{known})
	assert.ErrorContains(t, nodes.FindOne(t.Context(), bson.M{"_id": known}).Err(), "register the codec")
	assert.ErrorContains(t, nodes.FindOne(t.Context(), bson.M{}).Decode(new(Node)), "cannot decode")
}

func TestMongoDBV1CodecStoresObjectIds(t *testing.T) {
	original := bson.DefaultRegistry
	t.Cleanup(func() { bson.DefaultRegistry = original })
	bson.DefaultRegistry = bson.NewRegistry() // as at start-up
	client := must(connectV1(t.Context(), address(t, mongoVariable)))(t)
	t.Cleanup(func() { assert.NoError(t, client.Disconnect(context.Background())) })
	v2, nodes := collection(t), client.Database(database).Collection(t.Name())
	ids := sorted(variedIDs(200))
	family := nodesOf(ids)
	for i := range family[1:] {
		family[i].Parent = &ids[i+1]
	}
	insertV1(t, nodes, family)

	var views []serverView
	require.NoError(t, must(nodes.Aggregate(t.Context(), typeAndDate))(t).All(t.Context(), &views))
	assertServerAgrees(t, ids, views)
	assert.Equal(t, family, findV1(t, nodes, bson.M{}, 0))
	assert.Equal(t, family, find(t, v2, map[string]any{}))
	assert.Equal(t, family[:len(ids)-1], findV1(t, nodes, bson.M{"parent": bson.M{"$type": "objectId", "$in": ids}}, 0))
}

func TestMongoDBV1ACodecOnTheClientDoesNotReachMarshal(t *testing.T) {
	collection(t) // for its clean-up
	nodes := collectionV1(t, options.Client().SetRegistry(mongocodecv1.NewRegistry()))
	insertV1(t, nodes, nodesOf([]objectid.ID{known}))
	_, err := bson.Marshal(Node{ID: known})
	assert.ErrorContains(t, err, "mongocodecv1.Register(bson.DefaultRegistry)")

	// These errors are the driver's own, and docs/mongodb.md quotes them.
	stored := must(nodes.FindOne(t.Context(), bson.M{}).Raw())(t)
	assert.ErrorContains(t, bson.Unmarshal(stored, new(Node)), "cannot decode objectID into")
	assert.ErrorContains(t, bson.Unmarshal(stored, new(struct {
		ID objectid.NullID `bson:"_id"`
	})), "cannot decode objectID into")
}

type otherProxy struct{}

func (otherProxy) ProxyBSON() (any, error) { return "proxied", nil }

func TestMongoDBV1CodecEveryType(t *testing.T) {
	v2, nodes := collection(t), collectionV1(t, options.Client().SetRegistry(mongocodecv1.NewRegistry()))
	want := everyTypeOf(known)
	must(nodes.InsertOne(t.Context(), want))(t)
	assertStoredAsObjectIds(t, v2)

	got := everyType{Nil: new(UserID), Null: valid(known), NoUser: validUser(known)}
	require.NoError(t, nodes.FindOne(t.Context(), bson.M{"binary": want.Binary, "wrapper": want.Wrapper}).Decode(&got))
	assert.Equal(t, want, got)

	assert.Equal(t, "proxied", must(nodes.InsertOne(t.Context(), bson.M{"_id": otherProxy{}}))(t).InsertedID)
}

func TestMongoDBV1CodecOrderRangesAndPaging(t *testing.T) {
	collection(t) // for its clean-up
	nodes, all := collectionV1(t, options.Client().SetRegistry(mongocodecv1.NewRegistry())), nodesOf(timeline(t, 100))
	insertV1(t, nodes, all)

	bounds := bson.M{"$gte": objectid.MinAt(midnight.Add(2 * time.Second)), "$lte": objectid.MaxAt(midnight.Add(5 * time.Second))}
	assert.Equal(t, all[200:600], findV1(t, nodes, bson.M{"_id": bounds}, 0))

	var last objectid.ID
	for start := 0; start < len(all); start += 250 {
		page := findV1(t, nodes, bson.M{"_id": bson.M{"$gt": last}}, 250)
		require.Equal(t, all[start:start+250], page)
		last = page[249].ID
	}
}

func TestMongoDBV1CodecReadsOtherValues(t *testing.T) {
	collection(t) // for its clean-up
	nodes := collectionV1(t, options.Client().SetRegistry(mongocodecv1.NewRegistry()))
	byDriver := must(nodes.InsertOne(t.Context(), bson.M{"parent": (*objectid.ID)(nil)}))(t).InsertedID
	byServer := must(nodes.UpdateOne(t.Context(), bson.M{"n": 1}, bson.M{"$set": bson.M{"n": 1}}, options.Update().SetUpsert(true)))(t).UpsertedID
	for _, made := range []any{byDriver, byServer} {
		id := objectid.ID(made.(primitive.ObjectID))
		assert.Equal(t, []Node{{ID: id}}, findV1(t, nodes, bson.M{"_id": id}, 0))
	}

	must(nodes.InsertOne(t.Context(), bson.M{"_id": 7}))(t)
	assert.ErrorIs(t, nodes.FindOne(t.Context(), bson.M{"_id": 7}).Decode(new(Node)), objectid.ErrInvalid)
}
