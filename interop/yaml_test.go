package interop

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/objectid/objectid"
)

func TestYAML(t *testing.T) {
	assert.Equal(t, "id: 4e71009ce0395a172f000001\n", string(must(yaml.Marshal(map[string]objectid.ID{"id": known}))(t)))

	for _, id := range variedIDs(200) {
		want := map[objectid.ID]objectid.ID{id: id}
		unquoted := []byte(id.Hex() + ": " + id.Hex())
		for _, document := range [][]byte{must(yaml.Marshal(want))(t), unquoted} {
			var got map[objectid.ID]objectid.ID
			require.NoError(t, yaml.Unmarshal(document, &got))
			require.Equal(t, want, got, "%s", document)
		}
	}
	assert.ErrorIs(t, yaml.Unmarshal([]byte("12"), new(objectid.ID)), objectid.ErrInvalid)
}
