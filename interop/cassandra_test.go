package interop

import (
	"testing"

	apache "github.com/apache/cassandra-gocql-driver/v2"
	"github.com/gocql/gocql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// docs/stacks.md points here. gocql takes no array type, so CQL wraps the ID. It serves
// blob and text columns, and both keep the order. Scan a nullable column into a *CQL.

type CQL struct{ objectid.ID }

func (c CQL) MarshalCQL(column gocql.TypeInfo) ([]byte, error) {
	if column.Type() == gocql.TypeBlob {
		return c.MarshalBinary()
	}
	return c.MarshalText()
}

func (c *CQL) UnmarshalCQL(column gocql.TypeInfo, data []byte) error {
	if column.Type() == gocql.TypeBlob {
		return c.UnmarshalBinary(data)
	}
	return c.Scan(string(data))
}

// apacheCQL is the same adapter for the Apache driver, whose package is also named gocql.
type apacheCQL struct{ objectid.ID }

func (c apacheCQL) MarshalCQL(column apache.TypeInfo) ([]byte, error) {
	if column.Type() == apache.TypeBlob {
		return c.MarshalBinary()
	}
	return c.MarshalText()
}

func (c *apacheCQL) UnmarshalCQL(column apache.TypeInfo, data []byte) error {
	if column.Type() == apache.TypeBlob {
		return c.UnmarshalBinary(data)
	}
	return c.Scan(string(data))
}

// checkCQL tests an adapter with one driver's codec. No server takes part.
func checkCQL[T ~struct{ objectid.ID }, Column any](
	t *testing.T, blob, text Column, marshal func(Column, any) ([]byte, error), unmarshal func(Column, []byte, any) error,
) {
	for size, column := range map[int]Column{12: blob, 24: text} {
		var cells []string
		for _, id := range sorted(variedIDs(2000)) {
			cell := must(marshal(column, T{id}))(t)
			require.Len(t, cell, size)
			cells = append(cells, string(cell))

			var got T
			require.NoError(t, unmarshal(column, cell, &got))
			require.Equal(t, T{id}, got)
		}
		assert.IsIncreasing(t, cells, "Cassandra orders both kinds of column by their bytes")

		optional := &T{known}
		require.NoError(t, unmarshal(column, nil, &optional))
		assert.Nil(t, optional)
		assert.Nil(t, must(marshal(column, optional))(t))
		assert.ErrorIs(t, unmarshal(column, nil, new(T)), objectid.ErrInvalid)
		assert.ErrorIs(t, unmarshal(column, make([]byte, 36-size), new(T)), objectid.ErrInvalid)

		_, err := marshal(column, known)
		assert.Error(t, err, "a plain ID needs the adapter")
	}
}

func TestCassandraWithGocql(t *testing.T) {
	checkCQL[CQL, gocql.TypeInfo](t, gocql.NewNativeType(4, gocql.TypeBlob, ""), gocql.NewNativeType(4, gocql.TypeText, ""), gocql.Marshal, gocql.Unmarshal)
}

func TestCassandraWithTheApacheDriver(t *testing.T) {
	checkCQL[apacheCQL](t, apache.NewNativeType(4, apache.TypeBlob, ""), apache.NewNativeType(4, apache.TypeText, ""), apache.Marshal, apache.Unmarshal)
}
