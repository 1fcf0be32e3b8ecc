package ent

import (
	"database/sql"
	"path/filepath"
	"testing"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/objectid/objectid/interop/stacks/ent/generated"
	"github.com/objectid/objectid/interop/stacks/ent/generated/note"
	"github.com/objectid/objectid/interop/stacks/notes"
	"github.com/objectid/objectid/interop/stacks/notestest"
)

func TestEnt(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "db")+"?_pragma=foreign_keys(1)")
	require.NoError(t, err)
	client := generated.NewClient(generated.Driver(entsql.OpenDB(dialect.SQLite, db)))
	defer func() { assert.NoError(t, client.Close()) }()
	require.NoError(t, client.Schema.Create(t.Context()))

	notestest.Check(t, notestest.REST(t, notes.Handler(store{client.Note})))
	assert.Equal(t, 1, client.Note.Query().Where(note.ParentIsNil(), note.EditorIsNil()).CountX(t.Context()))
}
