package interop

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	bsonv1 "go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/bsonrw"
	"go.mongodb.org/mongo-driver/bson/mgocompat"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodec"
	"github.com/objectid/objectid/adapters/mongocodecv1"
)

type shapes[T comparable] struct {
	Value   T
	Pointer *T
	Nil     *T
	Slice   []T
	Keys    map[T]int
	Filter  map[string]any
}

func shapesOf[T comparable](id T) shapes[T] {
	return shapes[T]{id, &id, nil, []T{id}, map[T]int{id: 1}, map[string]any{"$gt": id}}
}

func TestDriverAgreement(t *testing.T) {
	for _, id := range variedIDs(2000) {
		theirs := bson.ObjectID(id)
		require.Equal(t, theirs.Hex(), id.Hex())
		require.Equal(t, theirs.Timestamp(), id.Timestamp())

		for _, codec := range []struct {
			marshal   func(any) ([]byte, error)
			unmarshal func([]byte, any) error
		}{{json.Marshal, json.Unmarshal}, {bson.Marshal, bson.Unmarshal}} {
			want := shapesOf(id)
			stored := must(codec.marshal(shapesOf(theirs)))(t)
			require.Equal(t, stored, must(codec.marshal(want))(t))

			var got shapes[objectid.ID]
			require.NoError(t, codec.unmarshal(stored, &got))
			got.Filter, want.Filter = nil, nil // an any has lost the type
			require.Equal(t, want, got)
		}

		var fromExtended map[string]objectid.ID
		require.NoError(t, json.Unmarshal(must(bson.MarshalExtJSON(bson.M{"id": id}, true, false))(t), &fromExtended))
		require.Equal(t, id, fromExtended["id"])
	}
}

func TestDriverDecoding(t *testing.T) {
	decode := func(value any) (objectid.ID, error) {
		node := Node{ID: known}
		err := bson.Unmarshal(must(bson.Marshal(bson.M{"_id": value}))(t), &node)
		return node.ID, err
	}
	assert.Zero(t, must(decode(nil))(t))
	for _, bad := range []any{"Thermometers", "", 7, bson.Binary{Subtype: 4, Data: known[:]}, []byte{1}, bson.Undefined{}, bson.M{}} {
		id, err := decode(bad)
		assert.ErrorIs(t, err, objectid.ErrInvalid, "%v", bad)
		assert.Equal(t, known, id)
	}
}

// The docs warn of each of these.
func TestDriverTraps(t *testing.T) {
	type defined objectid.ID //objectidvet:ignore the trap
	type crowded struct {    //objectidvet:ignore the trap
		objectid.ID
		Name string
	}
	raw := bson.Raw(must(bson.Marshal(bson.M{"defined": defined(known), "wrapped": wrapper{known}, "crowded": crowded{known, "lost"}}))(t))
	assert.Equal(t, bson.TypeBinary, raw.Lookup("defined").Type)
	assert.Equal(t, bson.TypeObjectID, raw.Lookup("wrapped").Type)
	assert.Equal(t, bson.TypeObjectID, raw.Lookup("crowded").Type)
	assert.Equal(t, `"`+known.Hex()+`"`, string(must(json.Marshal(crowded{known, "lost"}))(t)))

	type optional[T any] struct {
		ID *T `bson:",omitempty"`
	}
	empty := must(bson.Marshal(bson.M{}))(t)
	assert.Equal(t, empty, must(bson.Marshal(optional[objectid.ID]{new(objectid.ID)}))(t))
	assert.Equal(t, empty, must(bson.Marshal(optional[bson.ObjectID]{new(bson.ObjectID)}))(t))

	var theirs bson.ObjectID
	assert.NoError(t, json.Unmarshal([]byte("123456789012"), &theirs))
	assert.ErrorIs(t, json.Unmarshal([]byte("123456789012"), new(objectid.ID)), objectid.ErrInvalid)
}

// docs/migrating.md warns of each of these.
func TestMigrationTraps(t *testing.T) {
	var node Node
	assert.Panics(t, func() { reflect.ValueOf(&node).Elem().Field(0).Set(reflect.ValueOf(bson.NewObjectID())) })

	_, err := objectid.Parse("12")
	assert.NotSame(t, objectid.ErrInvalid, err)
	assert.NotErrorIs(t, err, bson.ErrInvalidHex)
	assert.ErrorIs(t, err, objectid.ErrInvalid)

	assert.Implements(t, (*json.Marshaler)(nil), bson.ObjectID{})
	assert.NotImplements(t, (*json.Marshaler)(nil), &known)

	type embedding struct { //objectidvet:ignore the trap
		objectid.ID `bson:"_id"`
		Name        string
	}
	nested := bson.Raw(must(bson.Marshal(bson.M{"user": embedding{known, "lost"}}))(t))
	assert.Equal(t, bson.TypeObjectID, nested.Lookup("user").Type)
	_, err = bson.Marshal(embedding{known, "refused"})
	assert.Error(t, err)

	undefined := must(bson.Marshal(bson.M{"v": bson.Undefined{}}))(t)
	assert.NoError(t, bson.Unmarshal(undefined, new(struct{ V bson.ObjectID })))
	assert.ErrorIs(t, bson.Unmarshal(undefined, new(struct{ V objectid.ID })), objectid.ErrInvalid)

	var optional struct{ V objectid.NullID }
	require.NoError(t, bson.Unmarshal(must(bson.Marshal(bson.M{"v": bson.NilObjectID}))(t), &optional))
	assert.Equal(t, objectid.NullID{Valid: true}, optional.V)

	_, err = objectid.FromBytes([]byte(mgo.ObjectId("")))
	assert.ErrorIs(t, err, objectid.ErrInvalid)
}

func TestMgoConversion(t *testing.T) {
	for _, id := range append(variedIDs(2000), must(objectid.FromBytes([]byte(mgo.NewObjectId())))(t)) {
		theirs := mgo.ObjectId(id[:])
		require.Equal(t, id.Hex(), theirs.Hex())
		require.Equal(t, id.Timestamp(), theirs.Time().UTC())
		require.Equal(t, id.Machine(), [3]byte(theirs.Machine()))
		require.Equal(t, id.PID(), theirs.Pid())
		require.EqualValues(t, id.Counter(), theirs.Counter())
		require.Equal(t, id, must(objectid.FromBytes([]byte(theirs)))(t))
	}
}

func TestMgoHasTheMachineFieldOfHashHostname(t *testing.T) {
	assert.Equal(t, [3]byte(mgo.NewObjectId().Machine()), must(objectid.HashHostname(must(os.Hostname())(t)))(t))
}

func TestMgoRefusesEveryType(t *testing.T) {
	for _, value := range []any{
		known, &known, UserID(known), objectid.Binary{ID: known}, valid(known), objectid.NullID{}, validUser(known), NullUserID{},
		wrapper{known}, []objectid.ID{known}, Node{ID: known}, mgo.D{{Name: "$gt", Value: known}},
	} {
		_, err := mgo.Marshal(mgo.M{"value": value})
		assert.ErrorContains(t, err, "convert it with bson.ObjectIdHex(id.String())", "%T", value)
	}
	assert.Panics(t, func() { _, _ = mgo.Marshal(mgo.M{"value": (*objectid.ID)(nil)}) }, "mgo calls GetBSON on nil")

	converted := bson.Raw(must(mgo.Marshal(mgo.M{"id": mgo.ObjectIdHex(known.String())}))(t))
	assert.Equal(t, bson.ObjectID(known), converted.Lookup("id").ObjectID())
}

func TestMgoCannotReadAnID(t *testing.T) {
	stored := must(mgo.Marshal(mgo.M{"id": mgo.ObjectId(known[:])}))(t)
	assert.Error(t, mgo.Unmarshal(stored, new(struct{ ID objectid.ID })))

	var got struct{ ID objectid.NullID }
	require.NoError(t, mgo.Unmarshal(stored, &got))
	assert.Zero(t, got, "the docs warn of this")
}

// Each driver has a registry that imitates mgo, and so looks for GetBSON too.
func TestDriversThatImitateMgoStoreObjectIds(t *testing.T) {
	want := everyTypeOf(known)
	stored := must(bson.Marshal(want))(t)

	withCodec := bson.NewMgoRegistry()
	mongocodec.Register[objectid.ID](withCodec)
	for _, registry := range []*bson.Registry{bson.NewMgoRegistry(), withCodec} {
		var got bytes.Buffer
		encoder := bson.NewEncoder(bson.NewDocumentWriter(&got))
		encoder.SetRegistry(registry)
		require.NoError(t, encoder.Encode(want))
		assert.Equal(t, bson.Raw(stored).String(), bson.Raw(got.Bytes()).String())
	}

	mongocodecv1.Register(mgocompat.Registry)
	var got bytes.Buffer
	encoder := must(bsonv1.NewEncoder(must(bsonrw.NewBSONValueWriter(&got))(t)))(t)
	require.NoError(t, encoder.SetRegistry(mgocompat.Registry))
	require.NoError(t, encoder.Encode(want))
	assert.Equal(t, bson.Raw(stored).String(), bson.Raw(got.Bytes()).String())
}
