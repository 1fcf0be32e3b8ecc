package interop

// Each test here makes a mistake that objectidvet reports. It shows the harm that the
// message names, and that the cure works.

import (
	"database/sql/driver"
	"encoding/json"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	bsonv1 "go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/primitive"
	optionsv1 "go.mongodb.org/mongo-driver/mongo/options"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodecv1"
)

func TestHarmOfSeekingAnIDInADriverValue(t *testing.T) {
	nodes, ctx := collection(t), t.Context()
	one := must(nodes.InsertOne(ctx, bson.M{"_id": known, "list": bson.A{known}}))(t)
	var (
		m bson.M
		d bson.D
	)
	require.NoError(t, nodes.FindOne(ctx, bson.M{}).Decode(&m))
	require.NoError(t, nodes.FindOne(ctx, bson.M{}).Decode(&d))
	require.NoError(t, nodes.Drop(ctx))
	many := must(nodes.InsertMany(ctx, []Node{{ID: known}}))(t)
	require.NoError(t, nodes.Drop(ctx))
	update := must(nodes.ReplaceOne(ctx, bson.M{"_id": known}, bson.M{}, options.Replace().SetUpsert(true)))(t)

	assert.Panics(t, func() { _ = one.InsertedID.(objectid.ID) }) //objectidvet:ignore the mistake
	_, ok := m["_id"].(objectid.ID)                               //objectidvet:ignore the mistake
	assert.False(t, ok)
	assert.False(t, d[0].Value == known) //objectidvet:ignore the mistake
	switch update.UpsertedID.(type) {
	case objectid.ID, UserID, objectid.NullID, NullUserID, objectid.Binary: //objectidvet:ignore the mistake
		t.Error("the case ran")
	}

	for _, v := range []any{
		m["_id"], m["list"].(bson.A)[0], d[0].Value, one.InsertedID, many.InsertedIDs[0], update.UpsertedID,
	} {
		assert.Equal(t, known, objectid.ID(v.(bson.ObjectID)))
		assert.True(t, v == bson.ObjectID(known))
	}
}

// With a type map entry, the driver gives our type. So -fix must write code that takes both.
func TestTheFixSuitsEveryRegistry(t *testing.T) {
	mapped := bson.NewRegistry()
	register := mapped.RegisterTypeMapEntry // a direct call would turn off two checks for every test here
	register(bson.TypeObjectID, reflect.TypeFor[objectid.ID]())
	nodes, ctx := collection(t), t.Context()
	for registry, want := range map[*bson.Registry]any{bson.NewRegistry(): bson.ObjectID(known), mapped: known} {
		one := must(nodes.Clone(options.Collection().SetRegistry(registry)).InsertOne(ctx, Node{ID: known}))(t)
		assert.Equal(t, want, one.InsertedID)
		assert.Equal(t, known, objectid.MustParse(one.InsertedID.(interface{ Hex() string }).Hex()))
		require.NoError(t, nodes.Drop(ctx))
	}
}

func TestHarmOfSeekingAnIDInADriverV1Value(t *testing.T) {
	nodes, ctx := collectionV1(t, optionsv1.Client().SetRegistry(mongocodecv1.NewRegistry())), t.Context()
	one := must(nodes.InsertOne(ctx, bsonv1.M{"_id": known, "list": bsonv1.A{known}}))(t)
	var (
		m bsonv1.M
		d bsonv1.D
	)
	require.NoError(t, nodes.FindOne(ctx, bsonv1.M{}).Decode(&m))
	require.NoError(t, nodes.FindOne(ctx, bsonv1.M{}).Decode(&d))
	require.NoError(t, nodes.Drop(ctx))
	many := must(nodes.InsertMany(ctx, []any{Node{ID: known}}))(t)
	require.NoError(t, nodes.Drop(ctx))
	update := must(nodes.ReplaceOne(ctx, bsonv1.M{"_id": known}, bsonv1.M{}, optionsv1.Replace().SetUpsert(true)))(t)
	require.NoError(t, nodes.Drop(ctx))

	assert.Panics(t, func() { _ = one.InsertedID.(objectid.ID) }) //objectidvet:ignore the mistake
	for _, v := range []any{
		m["_id"], m["list"].(bsonv1.A)[0], d[0].Value, one.InsertedID, many.InsertedIDs[0], update.UpsertedID,
	} {
		assert.False(t, v == known) //objectidvet:ignore the mistake
		assert.Equal(t, known, objectid.ID(v.(primitive.ObjectID)))
		assert.Equal(t, known, objectid.MustParse(v.(interface{ Hex() string }).Hex())) // as -fix writes it
	}
}

func TestHarmOfAssertingAnyOtherValue(t *testing.T) {
	nodes, ctx := collection(t), t.Context()
	must(nodes.InsertOne(ctx, Node{ID: known}))(t)
	var (
		distinct []any
		plain    map[string]any
	)
	require.NoError(t, nodes.Distinct(ctx, "_id", bson.M{}).Decode(&distinct))
	require.NoError(t, nodes.FindOne(ctx, bson.M{}).Decode(&plain))
	upload := must(nodes.Database().GridFSBucket().OpenUploadStream(ctx, "name"))(t)
	require.NoError(t, upload.Abort())

	cure := func(x any) (got objectid.ID) {
		switch v := x.(type) {
		case objectid.ID:
			got = v
		case bson.ObjectID:
			got = objectid.ID(v)
		}
		return got
	}
	mistake := func(x any) objectid.ID { return x.(objectid.ID) } //objectidvet:ignore the mistake
	for _, v := range []any{distinct[0], plain["_id"], upload.FileID} {
		assert.Panics(t, func() { mistake(v) })
		assert.NotZero(t, cure(v))
	}
	assert.Equal(t, known, cure(known))
}

// writtenForms returns v as JSON, and as a field of a BSON document.
func writtenForms(t *testing.T, v any) (string, bson.RawValue) {
	return string(must(json.Marshal(v))(t)), bson.Raw(must(bson.Marshal(bson.M{"v": v}))(t)).Lookup("v")
}

func TestHarmOfAnIDWithNoValid(t *testing.T) {
	mistake := NullUserID{ID: UserID(known)} //objectidvet:ignore the mistake
	text, stored := writtenForms(t, mistake)
	assert.Equal(t, "null", text)
	assert.Equal(t, bson.TypeNull, stored.Type)
	assert.Nil(t, must(mistake.Value())(t))
	assert.Equal(t, known.Hex(), must(UserID(known).OrNull().Value())(t))
}

func TestHarmOfADefinedType(t *testing.T) {
	type (
		plain    objectid.ID           //objectidvet:ignore the mistake
		typed    objectid.Of[User]     //objectidvet:ignore the mistake
		null     objectid.NullID       //objectidvet:ignore the mistake
		nullUser objectid.NullOf[User] //objectidvet:ignore the mistake
		raw      objectid.Binary       //objectidvet:ignore the mistake
	)
	for mistake, cure := range map[any]any{
		plain(known): known, typed(known): UserID(known),
		null(valid(known)): valid(known), nullUser(validUser(known)): validUser(known),
	} {
		text, stored := writtenForms(t, mistake)
		assert.NotEqual(t, `"`+known.Hex()+`"`, text)
		assert.NotEqual(t, bson.TypeObjectID, stored.Type)
		_, err := driver.DefaultParameterConverter.ConvertValue(mistake)
		assert.ErrorContains(t, err, "unsupported type")

		text, stored = writtenForms(t, cure)
		assert.Equal(t, `"`+known.Hex()+`"`, text)
		assert.Equal(t, bson.TypeObjectID, stored.Type)
		assert.Equal(t, known.Hex(), must(driver.DefaultParameterConverter.ConvertValue(cure))(t))
	}
	assert.Equal(t, known.Hex(), must(raw{known}.Value())(t))
	assert.Equal(t, known[:], must(objectid.Binary{ID: known}.Value())(t))
}

func TestHarmOfEmbedding(t *testing.T) {
	type (
		plain struct { //objectidvet:ignore the mistake
			objectid.ID
			Name string
		}
		null struct { //objectidvet:ignore the mistake
			*NullUserID
			Name string
		}
		cured struct {
			ID   objectid.ID
			Name string
		}
	)
	user := validUser(known)
	for _, mistake := range []any{plain{known, "Ada"}, null{&user, "Ada"}} {
		text, stored := writtenForms(t, mistake)
		assert.Equal(t, `"`+known.Hex()+`"`, text)
		assert.Equal(t, bson.TypeObjectID, stored.Type)
	}
	text, stored := writtenForms(t, cured{known, "Ada"})
	assert.Contains(t, text, "Ada")
	assert.Contains(t, stored.String(), "Ada")
}

// ownButUnused has marshalers of its own, but each encoder prefers one that it inherits.
type ownButUnused struct { //objectidvet:ignore the mistake
	objectid.NullID
	Name string
}

func (o ownButUnused) MarshalText() ([]byte, error) { return []byte(o.Name), nil }
func (o ownButUnused) MarshalBSON() ([]byte, error) { return bson.Marshal(bson.M{"name": o.Name}) }

func TestHarmOfEmbeddingBesideOtherMarshalers(t *testing.T) {
	text, stored := writtenForms(t, ownButUnused{valid(known), "Ada"})
	assert.Equal(t, `"`+known.Hex()+`"`, text)
	assert.Equal(t, bson.TypeObjectID, stored.Type)
}

func TestHarmOfOmitempty(t *testing.T) {
	var mistake struct {
		A objectid.ID     `json:",omitempty"` //objectidvet:ignore the mistake
		B UserID          `json:",omitempty"` //objectidvet:ignore the mistake
		C objectid.Binary `json:",omitempty"` //objectidvet:ignore the mistake
		D objectid.NullID `json:",omitempty"` //objectidvet:ignore the mistake
		E NullUserID      `json:",omitempty"` //objectidvet:ignore the mistake
	}
	var cure struct {
		A objectid.ID     `json:",omitempty,omitzero"`
		B UserID          `json:",omitempty,omitzero"`
		C objectid.Binary `json:",omitempty,omitzero"`
		D objectid.NullID `json:",omitempty,omitzero"`
		E NullUserID      `json:",omitempty,omitzero"`
	}
	text := string(must(json.Marshal(mistake))(t))
	assert.Regexp(t, `^{"A":"0{24}","B":"0{24}","C":"0{24}","D":null,"E":null}$`, text)
	assert.Equal(t, "{}", string(must(json.Marshal(cure))(t)))
}

func TestHarmOfConvertingOneOfToAnother(t *testing.T) {
	type order struct{}
	orders := map[objectid.Of[order]]string{objectid.Of[order](known): "someone's order"}
	user := UserID(known)
	assert.Equal(t, "someone's order", orders[objectid.Of[order](user)], "a user's ID is taken for an order's") //objectidvet:ignore the mistake
}

//nolint:errorlint // comparing with == is the mistake
func TestHarmOfComparingErrors(t *testing.T) {
	_, badText := objectid.Parse("x")
	_, badBytes := objectid.FromBytes(nil)
	_, badTime := objectid.NewAt(time.Unix(-1, 0))
	for _, err := range []error{badText, badBytes, badTime, new(objectid.ID).Scan(1)} {
		assert.False(t, err == objectid.ErrInvalid) //objectidvet:ignore the mistake
		assert.True(t, errors.Is(err, objectid.ErrInvalid))
	}
	assert.False(t, badTime == objectid.ErrTimeRange) //objectidvet:ignore the mistake
	assert.True(t, errors.Is(badTime, objectid.ErrTimeRange))
}
