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
	user   struct{}
	userID = objectid.Of[user]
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

func TestOfHasEveryMethodOfID(t *testing.T) {
	typedName := reflect.TypeFor[userID]().String()
	for plain, typed := range map[any]any{objectid.ID{}: userID{}, new(objectid.ID): new(userID)} {
		for i := range reflect.TypeOf(plain).NumMethod() {
			want := reflect.TypeOf(plain).Method(i)
			got, ok := reflect.TypeOf(typed).MethodByName(want.Name)
			require.True(t, ok, "%T lacks %s", typed, want.Name)
			assert.Equal(t, strings.ReplaceAll(want.Type.String(), "objectid.ID", typedName), got.Type.String(), want.Name)
		}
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
		if id, ok := result.(userID); ok {
			result = id.ID()
		}
		results = append(results, result)
	}
	return results
}

func TestOfDelegates(t *testing.T) {
	texts := [][]any{{knownHex}, {knownRaw}, {spell(`"#"`)}, {""}, {"bad"}}
	others := [][]any{{known}, {untouched}, {objectid.MustParse(topHex)}}
	for i := range reflect.TypeFor[*objectid.ID]().NumMethod() {
		method, calls := reflect.TypeFor[*objectid.ID]().Method(i), texts
		switch {
		case method.Name == "Format": // see TestEachTypeFormatsAsItself
			continue
		case method.Name == "UnmarshalBSONValue":
			calls = [][]any{{0x07, knownRaw}, {0x0a, ""}, {0x10, "bad"}}
		case method.Type.NumIn() == 1:
			calls = [][]any{nil}
		case method.Type.In(1) == reflect.TypeFor[objectid.ID]():
			calls = others
		}
		for _, arguments := range calls {
			plain, typed := untouched, userID(untouched)
			assert.Equal(t, callMethod(&plain, method.Name, arguments), callMethod(&typed, method.Name, arguments), "%s%q", method.Name, arguments)
		}
	}
}
