package huma

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
	"github.com/objectid/objectid/interop/stacks/notestest"
)

func TestHuma(t *testing.T) {
	h, api := server(notestest.NewStore(t))
	notestest.Check(t, notestest.REST(t, h))

	described, err := json.Marshal(api.OpenAPI().Components.Schemas.Map()["Note"].Properties)
	require.NoError(t, err)
	const pattern = `"pattern": "^[0-9a-fA-F]{24}$"`
	assert.JSONEq(t, `{
		"id":     {"type": "string", `+pattern+`, "readOnly": true},
		"parent": {"type": ["string", "null"], `+pattern+`},
		"author": {"type": "string", `+pattern+`},
		"editor": {"type": ["string", "null"], `+pattern+`}
	}`, string(described))
}

func TestHumaDescribesEveryTypeAsAString(t *testing.T) {
	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	for _, id := range []any{objectid.ID{}, notes.ID{}, objectid.NullID{}, notes.NullID{}, objectid.Binary{}} {
		described, err := json.Marshal(registry.Schema(reflect.TypeOf(id), true, ""))
		require.NoError(t, err)
		assert.JSONEq(t, `{"type": "string"}`, string(described), "%T", id)
	}
}
