package interop

import (
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// measureTable fills a table whose two columns each have an index. It returns the
// sizes of its rows and of its indexes, in megabytes as PostgreSQL counts them.
func measureTable(t *testing.T, columnType string, newKey func() any) (table, indexes float64) {
	const rows, megabyte = 200_000, 1 << 20
	conn := must(pgx.Connect(t.Context(), address(t, postgresVariable)))(t)
	defer func() { assert.NoError(t, conn.Close(t.Context())) }()
	must(conn.Exec(t.Context(), "CREATE TEMPORARY TABLE sized (id "+columnType+" PRIMARY KEY, parent "+columnType+" NOT NULL)"))(t)
	must(conn.Exec(t.Context(), "CREATE INDEX ON sized (parent)"))(t)

	r, values := rand.New(rand.NewPCG(1, 2)), make([][]any, rows)
	for i := range values {
		values[i] = []any{newKey(), nil}
		values[i][1] = values[r.IntN(i+1)][0]
	}
	copied := must(conn.CopyFrom(t.Context(), pgx.Identifier{"sized"}, []string{"id", "parent"}, pgx.CopyFromRows(values)))(t)
	require.EqualValues(t, rows, copied)

	require.NoError(t, conn.QueryRow(t.Context(), "SELECT pg_table_size('sized'), pg_indexes_size('sized')").Scan(&table, &indexes))
	return table / megabyte, indexes / megabyte
}

// docs/sql.md gives these figures. Run it with -v to see them.
func TestPostgreSQLSizes(t *testing.T) {
	for _, c := range []struct {
		columnType     string
		newKey         func() any
		table, indexes float64
	}{
		{`text COLLATE "C"`, func() any { return objectid.New() }, 16.1, 17.3},
		{"bytea", func() any { return objectid.Binary{ID: objectid.New()} }, 11.5, 11.5},
		{"uuid", func() any { return uuid.Must(uuid.NewV7()) }, 11.5, 11.5},
	} {
		table, indexes := measureTable(t, c.columnType, c.newKey)
		t.Logf("%s: table %.1f MB, indexes %.1f MB, total %.1f MB", c.columnType, table, indexes, table+indexes)
		assert.InEpsilon(t, c.table, table, 0.02, c.columnType)
		assert.InEpsilon(t, c.indexes, indexes, 0.02, c.columnType)
	}
}
