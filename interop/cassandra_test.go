package interop

import (
	"testing"

	"github.com/gocql/gocql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// Cassandra orders blob and text values by their bytes. No server takes part.
func TestCassandraCodec(t *testing.T) {
	blob, text := gocql.NewNativeType(4, gocql.TypeBlob, ""), gocql.NewNativeType(4, gocql.TypeText, "")
	var blobs, texts []string
	for _, id := range sorted(variedIDs(2000)) {
		asBlob, asText := must(gocql.Marshal(blob, id[:]))(t), must(gocql.Marshal(text, id.Hex()))(t)
		blobs, texts = append(blobs, string(asBlob)), append(texts, string(asText))

		var raw []byte
		require.NoError(t, gocql.Unmarshal(blob, asBlob, &raw))
		require.Equal(t, id, must(objectid.FromBytes(raw))(t))

		var digits string
		require.NoError(t, gocql.Unmarshal(text, asText, &digits))
		require.Equal(t, id, must(objectid.Parse(digits))(t))
	}
	assert.IsIncreasing(t, blobs)
	assert.IsIncreasing(t, texts)

	_, err := gocql.Marshal(blob, known)
	assert.Error(t, err, "gocql takes no array type")
}
