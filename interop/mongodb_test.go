package interop

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodec"
)

// The recipes of docs/mongodb.md.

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

// The tests.

func TestMongoDBTypeAndDate(t *testing.T) {
	nodes, ids := collection(t), append(variedIDs(200), objectid.New())
	insertBackwards(t, nodes, ids)
	var views []serverView
	require.NoError(t, must(nodes.Aggregate(t.Context(), typeAndDate))(t).All(t.Context(), &views))
	assertServerAgrees(t, ids, views)
	assert.Equal(t, nodesOf(sorted(ids)), find(t, nodes, bson.M{}))
	assert.Equal(t, nodesOf(sorted(ids[:5])), find(t, nodes, bson.M{"_id": bson.M{"$in": ids[:5]}}))
}

func connect(uri string) (*mongo.Client, error) {
	registry := mongocodec.NewRegistry()
	mongocodec.Register[UserID](registry)
	return mongo.Connect(options.Client().ApplyURI(uri).SetRegistry(registry))
}

func TestMongoDBEveryType(t *testing.T) {
	plain, client := collection(t), must(connect(address(t, mongoVariable)))(t)
	t.Cleanup(func() { assert.NoError(t, client.Disconnect(context.Background())) })
	for _, nodes := range []*mongo.Collection{plain, client.Database(database).Collection(t.Name())} {
		want := everyTypeOf(known)
		must(nodes.InsertOne(t.Context(), want))(t)
		assertStoredAsObjectIds(t, plain)

		got := everyType{Null: valid(known), NoUser: validUser(known)}
		filter := bson.M{"_id": bson.M{"$in": want.List}, "binary": want.Binary, "valid": want.Valid, "null": want.Null, "user": want.User, "nouser": want.NoUser}
		require.NoError(t, nodes.FindOneAndDelete(t.Context(), filter).Decode(&got))
		assert.Equal(t, want, got)
	}
}

func TestMongoDBFamilyInOneBatch(t *testing.T) {
	nodes := collection(t)
	require.NoError(t, insertFamily(t.Context(), nodes, 3))
	join := bson.A{
		bson.M{"$match": bson.M{"parent": nil}},
		bson.M{"$lookup": bson.M{"from": nodes.Name(), "localField": "_id", "foreignField": "parent", "as": "children"}},
	}
	var families []struct {
		Node     `bson:",inline"`
		Children []Node
	}
	require.NoError(t, must(nodes.Aggregate(t.Context(), join))(t).All(t.Context(), &families))
	require.Len(t, families, 1)
	require.Len(t, families[0].Children, 3)
	assert.Equal(t, &families[0].ID, families[0].Children[2].Parent)
}

func TestMongoDBOrderAndBounds(t *testing.T) {
	nodes, ids := collection(t), timeline(t, 105)
	insertBackwards(t, nodes, ids)
	assert.Equal(t, nodesOf(ids), find(t, nodes, bson.M{}), "creation order, across a carry")

	from, to := midnight.Add(2*time.Second), midnight.Add(5*time.Second)
	through := bson.M{"_id": bson.M{"$gte": objectid.MinAt(from), "$lte": objectid.MaxAt(to)}}
	assert.Equal(t, nodesOf(ids[2*105:6*105]), find(t, nodes, through))
}

func TestMongoDBReadsIDsMadeElsewhere(t *testing.T) {
	nodes := collection(t)
	type blank struct {
		ID objectid.ID `bson:"_id,omitempty"`
	}
	byDriver := must(nodes.InsertOne(t.Context(), blank{}))(t).InsertedID
	upsert := options.UpdateOne().SetUpsert(true)
	byServer := must(nodes.UpdateOne(t.Context(), bson.M{"n": 1}, bson.M{"$set": bson.M{"n": 1}}, upsert))(t).UpsertedID
	ours := must(nodes.InsertOne(t.Context(), Node{ID: objectid.New()}))(t).InsertedID

	for _, made := range []any{byDriver, byServer, ours} {
		require.IsType(t, bson.ObjectID{}, made)
		assert.Panics(t, func() { _ = made.(objectid.ID) }, "the docs warn of this") //objectidvet:ignore the mistake
		id := objectid.ID(made.(bson.ObjectID))
		assert.Equal(t, []Node{{ID: id}}, find(t, nodes, bson.M{"_id": id}))
		assert.WithinDuration(t, time.Now(), id.Timestamp(), time.Minute)
	}
}

func TestMongoDBStringsAndBinaryReadButDoNotMatch(t *testing.T) {
	nodes := collection(t)
	must(nodes.InsertMany(t.Context(), []bson.M{{"_id": known.Hex()}, {"_id": known[:]}}))(t)
	assert.Equal(t, []Node{{ID: known}, {ID: known}}, find(t, nodes, bson.M{}))
	assert.Empty(t, find(t, nodes, bson.M{"_id": known}))
}

// begin returns a context in a new transaction.
func begin(t *testing.T, nodes *mongo.Collection) (context.Context, *mongo.Session) {
	session := must(nodes.Database().Client().StartSession())(t)
	t.Cleanup(func() { session.EndSession(context.Background()) })
	require.NoError(t, session.StartTransaction())
	return mongo.NewSessionContext(t.Context(), session), session
}

func assertWriteConflict(t *testing.T, err error) {
	var conflict mongo.CommandError
	require.ErrorAs(t, err, &conflict)
	assert.Equal(t, "WriteConflict", conflict.Name)
	assert.True(t, conflict.HasErrorLabel("TransientTransactionError"))
}

func TestMongoDBTransactionLock(t *testing.T) {
	nodes := collection(t)
	must(nodes.InsertOne(t.Context(), bson.M{"_id": known, "lock": known}))(t)

	// Writing the value that is there already keeps nobody out.
	idle, _ := begin(t, nodes)
	require.NoError(t, nodes.FindOneAndUpdate(idle, bson.M{"_id": known}, bson.M{"$set": bson.M{"lock": known}}).Err())

	first, holder := begin(t, nodes)
	require.NoError(t, lock(first, nodes, known))
	second, _ := begin(t, nodes)
	assertWriteConflict(t, lock(second, nodes, known))

	require.NoError(t, holder.CommitTransaction(first))
	retry, retrier := begin(t, nodes)
	require.NoError(t, lock(retry, nodes, known))
	require.NoError(t, retrier.CommitTransaction(retry))
}
