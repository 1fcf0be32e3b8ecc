package sqlc

import (
	_ "embed"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/interop/stacks/notes"
	"github.com/objectid/objectid/interop/stacks/notestest"
	"github.com/objectid/objectid/interop/stacks/sqlc/generated"
)

//go:embed schema.sql
var schema string

func TestSqlc(t *testing.T) {
	address := os.Getenv("OBJECTID_POSTGRES")
	require.NotEmpty(t, address, "this test needs a server: start it with interop/stacks/run")
	conn, err := pgx.Connect(t.Context(), address)
	require.NoError(t, err)
	defer func() { assert.NoError(t, conn.Close(t.Context())) }()
	_, err = conn.Exec(t.Context(), "SET search_path = pg_temp; "+schema)
	require.NoError(t, err)

	notestest.Check(t, notestest.REST(t, notes.Handler(store{generated.New(conn)})))

	var nulls int
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT count(*) FROM notes WHERE parent IS NULL AND editor IS NULL").Scan(&nulls))
	assert.Equal(t, 1, nulls)
}
