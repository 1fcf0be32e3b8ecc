package mongocodec_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/mongocodec"
)

type (
	userID     = objectid.Of[struct{}]
	nullUserID = objectid.NullOf[struct{}]
)

var known, before = objectid.MustParse("4e71009ce0395a172f000001"), objectid.ID([]byte("not changed!"))

func registry() *bson.Registry {
	r := mongocodec.NewRegistry()
	mongocodec.Register[userID](r)
	return r
}

type shapes[T comparable] struct {
	Value      T
	Pointer    *T
	Set        *T
	Twice      **T
	Slice      []T
	Pointers   []*T
	Array      [1]T
	Map        map[string]T
	Keys       map[T]int
	Omitted    T  `bson:",omitempty"`
	OmittedPtr *T `bson:",omitempty"`
	Any        any
}

func encode(t *testing.T, r *bson.Registry, value any) []byte {
	var out bytes.Buffer
	encoder := bson.NewEncoder(bson.NewDocumentWriter(&out))
	encoder.SetRegistry(r)
	require.NoError(t, encoder.Encode(value))
	return out.Bytes()
}

func checkEncoding[T comparable](t *testing.T, ids ...T) {
	for _, id := range append(ids, *new(T)) {
		pointer := &id
		value := shapes[T]{id, nil, &id, &pointer, []T{id}, []*T{&id, nil}, [1]T{id}, map[string]T{"a": id}, map[T]int{id: 1}, id, &id, id}
		want := encode(t, bson.NewRegistry(), value)
		assert.Equal(t, want, encode(t, registry(), value))
		assert.Equal(t, want, encode(t, registry(), &value), "addressable")
	}
}

func TestEncodesAsThePlainMethodsDo(t *testing.T) {
	checkEncoding(t, known)
	checkEncoding(t, userID(known))
	checkEncoding(t, objectid.Binary{ID: known})
	checkEncoding(t, known.OrNull(), objectid.NullID{ID: known}, objectid.NullID{Valid: true})       //objectidvet:ignore an ID that is not Valid
	checkEncoding(t, userID(known).OrNull(), nullUserID{ID: userID(known)}, nullUserID{Valid: true}) //objectidvet:ignore an ID that is not Valid
}

var storedValues = []any{
	bson.ObjectID(known), bson.ObjectID{}, known.Hex(), known[:], nil,
	"", bson.Undefined{}, // only for an optional ID
	"Thermometers", known.Hex()[1:] + "g", []byte{1}, bson.Binary{Subtype: 4, Data: known[:]}, bson.Binary{Subtype: 2, Data: known[:]},
	7, 1.5, true, bson.M{}, bson.A{}, bson.Symbol(known.Hex()), bson.DBPointer{DB: "a", Pointer: bson.ObjectID(known)},
}

func checkDecoding[T comparable](t *testing.T, before T, document bson.M) (accepted bool) {
	extended, err := bson.MarshalExtJSON(document, true, false)
	require.NoError(t, err)
	for _, reader := range []func() bson.ValueReader{
		func() bson.ValueReader {
			return bson.NewDocumentReader(bytes.NewReader(encode(t, bson.NewRegistry(), document)))
		},
		func() bson.ValueReader {
			r, err := bson.NewExtJSONValueReader(bytes.NewReader(extended), true)
			require.NoError(t, err)
			return r
		},
	} {
		decode := func(r *bson.Registry) (shapes[T], error) {
			set := before
			into := shapes[T]{Value: before, Set: &set}
			decoder := bson.NewDecoder(reader())
			decoder.SetRegistry(r)
			err := decoder.Decode(&into)
			return into, err
		}
		want, wantErr := decode(bson.NewRegistry())
		got, err := decode(registry())
		assert.Equal(t, want, got, document)
		assert.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), document)
		assert.Equal(t, errors.Is(wantErr, objectid.ErrInvalid), errors.Is(err, objectid.ErrInvalid), document)
		accepted = err == nil
	}
	return accepted
}

func TestDecodesAsThePlainMethodsDo(t *testing.T) {
	for i, stored := range storedValues {
		list := bson.A{stored}
		for field, value := range map[string]any{
			"value": stored, "pointer": stored, "set": stored, "twice": stored,
			"slice": list, "pointers": list, "array": list, "map": bson.M{"a": stored},
		} {
			document := bson.M{field: value}
			checkDecoding(t, userID(before), document)
			checkDecoding(t, objectid.Binary{ID: before}, document)
			checkDecoding(t, userID(before).OrNull(), document)
			checkDecoding(t, objectid.NullID{}, document)
			plain, optional := checkDecoding(t, before, document), checkDecoding(t, before.OrNull(), document)
			if field == "value" {
				assert.Equal(t, []bool{i < 5, i < 7}, []bool{plain, optional}, stored)
			}
		}
	}
}

func TestUndefinedNeedsAnOptionalID(t *testing.T) {
	for _, r := range []*bson.Registry{bson.NewRegistry(), registry()} {
		decode := func(into any) error { return bson.RawValue{Type: bson.TypeUndefined}.UnmarshalWithRegistry(r, into) }
		plain, typed := known.OrNull(), userID(known).OrNull()
		assert.NoError(t, errors.Join(decode(&plain), decode(&typed)))
		assert.Zero(t, plain)
		assert.Zero(t, typed)

		for _, into := range []any{
			new(objectid.ID), new(userID), new(objectid.Binary), new(*objectid.ID), new(*userID), new(*objectid.Binary),
		} {
			assert.Regexp(t, "undefined.*NullID", decode(into), "%T", into)
		}
	}
}

func TestTheCodecsAreTheOnesUsed(t *testing.T) {
	type bare [12]byte // has no methods to fall back on
	r := bson.NewRegistry()
	mongocodec.Register[bare](r)
	assert.Equal(t, bson.TypeObjectID, bson.Raw(encode(t, r, bson.M{"id": bare(known)})).Lookup("id").Type)

	for _, value := range []any{known, userID{}, objectid.NullID{}, nullUserID{}, objectid.Binary{}} {
		decoder, err := registry().LookupDecoder(reflect.TypeOf(value))
		require.NoError(t, err)
		assert.ErrorContains(t, decoder.DecodeValue(bson.DecodeContext{}, nil, reflect.ValueOf(value)), "mongocodec")
	}

	for _, value := range []any{known, &known, userID{}, &userID{}, objectid.NullID{}, nullUserID{}, objectid.Binary{}} {
		encoder, encoderErr := registry().LookupEncoder(reflect.TypeOf(value))
		decoder, decoderErr := registry().LookupDecoder(reflect.TypeOf(value))
		require.NoError(t, errors.Join(encoderErr, decoderErr))
		for _, codec := range []any{encoder, decoder} {
			assert.Contains(t, runtime.FuncForPC(reflect.ValueOf(codec).Pointer()).Name(), "mongocodec", "%T", value)
		}
	}
}

type (
	own         [12]byte
	optionalOwn struct {
		ID    own
		Valid bool
	}
)

func (id own) OrNull() optionalOwn { return optionalOwn{id, true} }

func TestAnotherPackagesOptionalTypeIsLeftAlone(t *testing.T) {
	r := bson.NewRegistry()
	mongocodec.Register[own](r)
	assert.Equal(t, bson.TypeEmbeddedDocument, bson.Raw(encode(t, r, bson.M{"id": own{}.OrNull()})).Lookup("id").Type)
}
