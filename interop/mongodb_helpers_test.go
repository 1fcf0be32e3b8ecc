package interop

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
)

const database = "objectid"

// collection returns an empty collection named after the test.
func collection(t *testing.T) *mongo.Collection {
	client := must(mongo.Connect(options.Client().ApplyURI(address(t, mongoVariable))))(t)
	nodes := client.Database(database).Collection(t.Name())
	t.Cleanup(func() {
		assert.NoError(t, nodes.Drop(context.Background()))
		assert.NoError(t, client.Disconnect(context.Background()))
	})
	return nodes
}

func nodesOf(ids []objectid.ID) (nodes []Node) {
	for _, id := range ids {
		nodes = append(nodes, Node{ID: id})
	}
	return nodes
}

func find(t *testing.T, nodes *mongo.Collection, filter any) (found []Node) {
	cursor := must(nodes.Find(t.Context(), filter, options.Find().SetSort(bson.M{"_id": 1})))(t)
	require.NoError(t, cursor.All(t.Context(), &found))
	return found
}

var midnight = time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)

// timeline returns, in creation order, perSecond IDs for each of ten seconds from
// midnight: first the lowest ID of the second, then made ones, then the highest.
func timeline(t *testing.T, perSecond int) (ids []objectid.ID) {
	now := midnight
	g := must(objectid.NewGenerator(objectid.WithClock(func() time.Time { return now }), objectid.WithCounterStart(0xfffff0)))(t)
	for range 10 {
		ids = append(ids, objectid.MinAt(now))
		for range perSecond - 2 {
			ids = append(ids, g.New())
		}
		ids, now = append(ids, objectid.MaxAt(now)), now.Add(time.Second)
	}
	return ids
}

func insertBackwards(t *testing.T, nodes *mongo.Collection, ids []objectid.ID) {
	batch := nodesOf(ids)
	slices.Reverse(batch)
	must(nodes.InsertMany(t.Context(), batch))(t)
}

// typeAndDate is a pipeline that yields a serverView of each document.
var typeAndDate = []map[string]any{{"$project": map[string]any{
	"type": map[string]string{"$type": "$_id"},
	"date": map[string]string{"$toDate": "$_id"},
}}}

type serverView struct {
	ID   objectid.ID `bson:"_id"`
	Type string
	Date time.Time
}

func assertServerAgrees(t *testing.T, ids []objectid.ID, views []serverView) {
	require.Len(t, views, len(ids))
	for _, view := range views {
		require.Contains(t, ids, view.ID)
		assert.Equal(t, "objectId", view.Type)
		// The server sorts the seconds as unsigned but converts them as signed, so
		// its date is Timestamp's until January 2038, and 2^32 seconds early after.
		want := view.ID.Timestamp()
		if want.Unix() > math.MaxInt32 {
			want = want.Add(-(1 << 32) * time.Second)
		}
		require.Equal(t, want, view.Date.UTC(), view.ID)
	}
}

// everyType has a field of each type that holds an ID.
type everyType struct {
	ID       UserID `bson:"_id"`
	Plain    objectid.ID
	Binary   objectid.Binary
	Wrapper  wrapper
	Pointer  *UserID
	Nil      *UserID
	List     []UserID
	Valid    objectid.NullID
	Null     objectid.NullID
	Left     objectid.NullID `bson:",omitempty"`
	User     NullUserID
	NoUser   NullUserID
	LeftUser NullUserID `bson:",omitempty"`
}

func everyTypeOf(id objectid.ID) everyType {
	typed := UserID(id)
	return everyType{ID: typed, Plain: id, Binary: objectid.Binary{ID: id}, Wrapper: wrapper{id}, Pointer: &typed, List: []UserID{typed}, Valid: valid(id), User: validUser(id)}
}

// assertStoredAsObjectIds checks that the one document in nodes is everyTypeOf(known).
func assertStoredAsObjectIds(t *testing.T, nodes *mongo.Collection) {
	var stored bson.M
	require.NoError(t, nodes.FindOne(t.Context(), bson.M{}).Decode(&stored))
	id := bson.ObjectID(known)
	assert.Equal(t, bson.M{
		"_id": id, "plain": id, "binary": id, "wrapper": id, "pointer": id, "nil": nil, "list": bson.A{id}, "valid": id, "null": nil,
		"user": id, "nouser": nil,
	}, stored)
}
