package objectid_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

type (
	user       struct{}
	userID     = objectid.Of[user]
	nullUserID = objectid.NullOf[user]
)

func TestNewOfAndParseOf(t *testing.T) {
	before, id := objectid.New(), objectid.NewOf[user]()
	assert.True(t, before.Less(id.ID()))

	id, err := objectid.ParseOf[user](knownHex)
	require.NoError(t, err)
	assert.Equal(t, known, id.ID())

	id, err = objectid.ParseOf[user]("12")
	assertInvalid(t, err, "2 hex digits")
	assert.Zero(t, id)
}

func TestMustParseOf(t *testing.T) {
	assert.Equal(t, userID(known), objectid.MustParseOf[user](knownHex))
	assert.Panics(t, func() { objectid.MustParseOf[user]("12") })
}

func TestAsIDsSharesMemory(t *testing.T) {
	users := make([]userID, 2, 3)
	ids := objectid.AsIDs(users)
	_ = append(ids[:1], known, untouched)
	assert.Equal(t, []userID{{}, userID(known), userID(untouched)}, users[:3])
	assert.Equal(t, []int{2, 3}, []int{len(ids), cap(ids)})
	assert.Nil(t, objectid.AsIDs[user](nil))
	assert.Equal(t, []objectid.ID{}, objectid.AsIDs([]userID{}))
}

func TestTypedIDsHaveEveryMethodOfPlainOnes(t *testing.T) {
	toTyped := strings.NewReplacer(
		"objectid.ID", reflect.TypeFor[userID]().String(),
		"objectid.NullID", reflect.TypeFor[nullUserID]().String())
	for plain, typed := range map[any]any{
		objectid.ID{}: userID{}, new(objectid.ID): new(userID),
		objectid.NullID{}: nullUserID{}, new(objectid.NullID): new(nullUserID),
	} {
		for i := range reflect.TypeOf(plain).NumMethod() {
			want := reflect.TypeOf(plain).Method(i)
			got, ok := reflect.TypeOf(typed).MethodByName(want.Name)
			require.True(t, ok, "%T lacks %s", typed, want.Name)
			assert.Equal(t, toTyped.Replace(want.Type.String()), got.Type.String(), want.Name)
		}
	}
}

func TestNullOfHasTheFieldsOfNullID(t *testing.T) {
	plain, typed := reflect.TypeFor[objectid.NullID](), reflect.TypeFor[nullUserID]()
	require.Equal(t, plain.Size(), typed.Size())
	for i := range plain.NumField() {
		want, got := plain.Field(i), typed.Field(i)
		want.Type, got.Type = nil, nil
		assert.Equal(t, want, got)
	}
}

// callMethod calls a method of the ID that pointer points to. It returns the results
// and then the ID, with typed IDs converted to plain ones.
func callMethod(pointer any, name string, arguments []any) (results []any) {
	receiver := reflect.ValueOf(pointer)
	method := receiver.MethodByName(name)
	var in []reflect.Value
	for i, argument := range arguments {
		in = append(in, reflect.ValueOf(argument).Convert(method.Type().In(i)))
	}
	for _, out := range append(method.Call(in), receiver.Elem()) {
		result := out.Interface()
		switch typed := result.(type) {
		case userID:
			result = typed.ID()
		case nullUserID:
			result = objectid.NullID{ID: typed.ID.ID(), Valid: typed.Valid}
		}
		results = append(results, result)
	}
	return results
}

// assertDelegates calls every method on a copy of plain and a copy of typed, and
// compares what they do.
func assertDelegates[Plain, Typed any](t *testing.T, plain Plain, typed Typed) {
	texts := [][]any{{knownHex}, {knownRaw}, {spell(`"#"`)}, {""}, {"bad"}}
	others := [][]any{{known}, {untouched}, {objectid.MustParse(topHex)}}
	for i := range reflect.TypeFor[*Plain]().NumMethod() {
		method, calls := reflect.TypeFor[*Plain]().Method(i), texts
		switch {
		case method.Name == "Format": // see TestEachTypeFormatsAsItself
			continue
		case method.Name == "UnmarshalBSONValue":
			calls = [][]any{{0x07, knownRaw}, {0x0a, ""}, {0x10, "bad"}}
		case method.Name == "UnmarshalYAML":
			calls = [][]any{{decoderOf(`"#"`)}, {decoderOf(`""`)}, {decoderOf(`"bad"`)}}
		case method.Type.NumIn() == 1:
			calls = [][]any{nil}
		case method.Type.In(1) == reflect.TypeFor[objectid.ID]():
			calls = others
		}
		for _, arguments := range calls {
			plain, typed := plain, typed
			assert.Equal(t, callMethod(&plain, method.Name, arguments), callMethod(&typed, method.Name, arguments), "%s%q", method.Name, arguments)
		}
	}
}

func TestTypedIDsDelegate(t *testing.T) {
	for _, id := range []objectid.ID{untouched, {}} {
		assertDelegates(t, id, userID(id))
		for _, valid := range []bool{true, false} {
			assertDelegates(t, objectid.NullID{ID: id, Valid: valid}, nullUserID{ID: userID(id), Valid: valid})
		}
	}
}
