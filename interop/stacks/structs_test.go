package stacks

import (
	"testing"

	"github.com/fatih/structs"
	"github.com/go-viper/mapstructure/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

func TestStructsMapKeepsAnIDWhole(t *testing.T) {
	t.Run("ID", func(t *testing.T) { checkStructsMap(t, known) })
	t.Run("Of", func(t *testing.T) { checkStructsMap(t, notes.ID(known)) })
	t.Run("NullID", func(t *testing.T) { checkStructsMap(t, known.OrNull()) })
	t.Run("NullOf", func(t *testing.T) { checkStructsMap(t, notes.ID(known).OrNull()) })
	t.Run("Binary", func(t *testing.T) { checkStructsMap(t, objectid.Binary{ID: known}) })
}

func checkStructsMap[T any](t *testing.T, id T) {
	type update struct {
		Value, Zero  T
		Pointer, Nil *T
		List         []T
		Nested       holder[T]
		Omitted      T `structs:",omitempty"`
	}
	want := update{Value: id, Pointer: &id, List: []T{id}, Nested: holder[T]{id}}
	fields := structs.Map(want)
	assert.Equal(t, id, fields["Value"])
	assert.NotContains(t, fields, "Omitted")

	// This is what a $set of the map stores, and what the program later reads.
	stored, err := bson.Marshal(fields)
	require.NoError(t, err)
	assert.Equal(t, bson.TypeObjectID, bson.Raw(stored).Lookup("Value").Type)
	var got update
	require.NoError(t, bson.Unmarshal(stored, &got))
	assert.Equal(t, want, got)
}

func TestStructsSeesWhetherAnIDIsSet(t *testing.T) {
	type whole struct {
		Ref objectid.Binary `structs:",omitnested"`
	}
	for _, c := range []struct{ set, unset any }{
		{holder[objectid.ID]{known}, holder[objectid.ID]{}},
		{holder[notes.ID]{notes.ID(known)}, holder[notes.ID]{}},
		{holder[objectid.NullID]{known.OrNull()}, holder[objectid.NullID]{}},
		{holder[notes.NullID]{notes.ID(known).OrNull()}, holder[notes.NullID]{}},
		{whole{objectid.Binary{ID: known}}, whole{}},
	} {
		assert.False(t, structs.IsZero(c.set), "%T", c.set)
		assert.False(t, structs.HasZero(c.set), "%T", c.set)
		assert.True(t, structs.IsZero(c.unset), "%T", c.set)
		assert.True(t, structs.HasZero(c.unset), "%T", c.set)
	}
}

// The docs warn of each of these, and give omitnested as the cure.
func TestStructsTraps(t *testing.T) {
	binary, optional := objectid.Binary{ID: known}, known.OrNull()
	assert.True(t, structs.IsZero(holder[objectid.Binary]{binary}))
	assert.False(t, structs.HasZero(holder[objectid.Binary]{}))

	row := struct {
		Binary        objectid.Binary
		Optional      objectid.NullID
		WholeBinary   objectid.Binary `structs:",omitnested" bson:",omitnested"`
		WholeOptional objectid.NullID `structs:",omitnested" bson:",omitnested"`
	}{binary, optional, binary, optional}
	assert.Equal(t, []any{binary, optional}, structs.Values(row))

	byBSONTags := structs.New(row)
	byBSONTags.TagName = "bson"
	assert.Equal(t, map[string]any{
		"Binary":        map[string]any{"ID": known},
		"Optional":      map[string]any{"ID": known, "Valid": true},
		"WholeBinary":   binary,
		"WholeOptional": optional,
	}, byBSONTags.Map())
}

// mapstructure makes a map of a pointer's struct if that has a named tag, so the json tags of the ID types are empty.
func TestMapstructureKeepsAPointerWhole(t *testing.T) {
	optional, typed := known.OrNull(), notes.ID(known).OrNull()
	row := struct {
		Binary   *objectid.Binary
		Optional *objectid.NullID
		Typed    *notes.NullID
	}{&objectid.Binary{ID: known}, &optional, &typed}

	var got map[string]any
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{Result: &got, TagName: "json"})
	require.NoError(t, err)
	require.NoError(t, decoder.Decode(row))
	assert.Equal(t, map[string]any{"Binary": row.Binary, "Optional": row.Optional, "Typed": row.Typed}, got)
}
