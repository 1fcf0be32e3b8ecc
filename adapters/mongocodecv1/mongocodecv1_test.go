package mongocodecv1_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/bsoncodec"
	"go.mongodb.org/mongo-driver/bson/bsonrw"
	"go.mongodb.org/mongo-driver/bson/primitive"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodecv1"
)

type user struct{}

var known = objectid.MustParse("4e71009ce0395a172f000001")

type holder[T any] struct{ V T }

func encode(t *testing.T, r *bsoncodec.Registry, document any) bson.Raw {
	var out bytes.Buffer
	w, err := bsonrw.NewBSONValueWriter(&out)
	require.NoError(t, err)
	encoder, err := bson.NewEncoder(w)
	require.NoError(t, err)
	require.NoError(t, encoder.SetRegistry(r))
	require.NoError(t, encoder.Encode(document))
	return out.Bytes()
}

func decode(document bson.Raw, into any) error {
	return bson.RawValue{Type: bson.TypeEmbeddedDocument, Value: document}.UnmarshalWithRegistry(mongocodecv1.NewRegistry(), into)
}

// assertStoredAs checks that value is stored as the driver stores theirs, and is read back.
func assertStoredAs[T any](t *testing.T, theirs any, value T) {
	t.Helper()
	stored := encode(t, bson.NewRegistry(), holder[any]{theirs})
	for _, document := range []any{holder[T]{value}, &holder[T]{value}, bson.M{"v": value}} {
		assert.Equal(t, stored, encode(t, mongocodecv1.NewRegistry(), document), "%T", document)
	}
	var got holder[T]
	require.NoError(t, decode(stored, &got))
	assert.Equal(t, value, got.V)
}

func TestEveryTypeIsAnObjectId(t *testing.T) {
	theirs, typed := primitive.ObjectID(known), objectid.Of[user](known)
	assertStoredAs(t, theirs, known)
	assertStoredAs(t, theirs, typed)
	assertStoredAs(t, theirs, &typed)
	assertStoredAs(t, theirs, known.OrNull())
	assertStoredAs(t, theirs, typed.OrNull())
	assertStoredAs(t, theirs, objectid.Binary{ID: known})
	assertStoredAs(t, theirs, struct{ objectid.ID }{known})
	assertStoredAs(t, bson.A{theirs, nil}, []*objectid.ID{&known, nil})
	assertStoredAs(t, nil, (*objectid.ID)(nil))
	assertStoredAs(t, nil, objectid.NullID{})
	assertStoredAs(t, nil, objectid.NullOf[user]{})
}

func TestBadValuesAreRefused(t *testing.T) {
	got := holder[objectid.ID]{known}
	assert.ErrorIs(t, decode(encode(t, bson.NewRegistry(), bson.M{"v": 7}), &got), objectid.ErrInvalid)
	assert.Equal(t, known, got.V)

	type unmarshaler interface{ UnmarshalBSONValue(byte, []byte) error }
	assert.ErrorContains(t, decode(encode(t, bson.NewRegistry(), bson.M{"v": nil}), new(holder[unmarshaler])), "decode into a variable or field")
}

func TestUndefinedNeedsAnOptionalID(t *testing.T) {
	stored := encode(t, bson.NewRegistry(), bson.M{"v": primitive.Undefined{}})
	plain, typed := holder[objectid.NullID]{known.OrNull()}, holder[objectid.NullOf[user]]{objectid.Of[user](known).OrNull()}
	for _, into := range []any{&plain, &typed} {
		assert.NoError(t, decode(stored, into))
	}
	assert.Zero(t, plain)
	assert.Zero(t, typed)

	for _, into := range []any{new(holder[objectid.ID]), new(holder[objectid.Of[user]]), new(holder[objectid.Binary])} {
		assert.Regexp(t, "undefined.*NullID", decode(stored, into), "%T", into)
	}

	pointer := holder[*objectid.ID]{new(objectid.ID)}
	assert.NoError(t, decode(stored, &pointer))
	assert.Nil(t, pointer.V, "this driver reads undefined as nil for every pointer")
}

type proxy struct{}

func (proxy) ProxyBSON() (any, error) { return "proxied", nil }

func TestOtherProxiesKeepTheirEncoder(t *testing.T) {
	assert.Equal(t, "proxied", encode(t, mongocodecv1.NewRegistry(), bson.M{"v": proxy{}}).Lookup("v").StringValue())

	own := bson.NewRegistry()
	own.RegisterInterfaceEncoder(reflect.TypeFor[bsoncodec.Proxy](), bsoncodec.ValueEncoderFunc(
		func(_ bsoncodec.EncodeContext, w bsonrw.ValueWriter, _ reflect.Value) error {
			return w.WriteString("own")
		}))
	mongocodecv1.Register(own)
	stored := encode(t, own, bson.M{"v": proxy{}, "id": known})
	assert.Equal(t, "own", stored.Lookup("v").StringValue())
	assert.Equal(t, primitive.ObjectID(known), stored.Lookup("id").ObjectID())
}

func TestAnEmptyRegistryIsRefused(t *testing.T) {
	assert.Panics(t, func() { mongocodecv1.Register(bsoncodec.NewRegistry()) })
}

func TestTheDefaultRegistryServesMarshalAndUnmarshal(t *testing.T) {
	original := bson.DefaultRegistry
	t.Cleanup(func() { bson.DefaultRegistry = original })
	want := holder[objectid.NullOf[user]]{objectid.Of[user](known).OrNull()}
	_, err := bson.Marshal(want)
	assert.ErrorContains(t, err, "mongocodecv1.Register(bson.DefaultRegistry)")

	bson.DefaultRegistry = bson.NewRegistry() // as at start-up, before it has cached any type
	mongocodecv1.Register(bson.DefaultRegistry)
	stored, err := bson.Marshal(want)
	require.NoError(t, err)
	assert.Equal(t, primitive.ObjectID(known), bson.Raw(stored).Lookup("v").ObjectID())
	var got holder[objectid.NullOf[user]]
	require.NoError(t, bson.Unmarshal(stored, &got))
	assert.Equal(t, want, got)
}
