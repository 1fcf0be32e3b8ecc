package notestest

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite" // the driver

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// NewStore returns an empty store on SQLite, so that what a server passes on meets real SQL.
func NewStore(t *testing.T) notes.Store {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	_, err = db.Exec("CREATE TABLE notes (id TEXT PRIMARY KEY, parent TEXT, author TEXT NOT NULL, editor TEXT)")
	require.NoError(t, err)
	return store{db}
}

type store struct{ db *sql.DB }

func (s store) Create(ctx context.Context, n notes.Note) (notes.Note, error) {
	n.ID = objectid.NewOf[notes.Note]()
	_, err := s.db.ExecContext(ctx, "INSERT INTO notes VALUES (?, ?, ?, ?)", n.ID, n.Parent, n.Author, n.Editor)
	return n, err
}

func (s store) Get(ctx context.Context, id notes.ID) (notes.Note, error) {
	found, err := s.find(ctx, "id = ?", id)
	if len(found) == 0 {
		return notes.Note{}, errors.Join(err, notes.ErrNotFound)
	}
	return found[0], err
}

func (s store) List(ctx context.Context, ids []notes.ID) ([]notes.Note, error) {
	list, err := json.Marshal(ids)
	if err != nil {
		return nil, err
	}
	return s.find(ctx, "id IN (SELECT value FROM json_each(?)) ORDER BY id", string(list))
}

func (s store) Page(ctx context.Context, after notes.ID) ([]notes.Note, error) {
	return s.find(ctx, "id > ? ORDER BY id LIMIT ?", after, notes.PageSize)
}

func (s store) find(ctx context.Context, where string, args ...any) (found []notes.Note, err error) {
	rows, err := s.db.QueryContext(ctx, "SELECT * FROM notes WHERE "+where, args...)
	if err != nil {
		return nil, err
	}
	for err == nil && rows.Next() {
		var n notes.Note
		err = rows.Scan(&n.ID, &n.Parent, &n.Author, &n.Editor)
		found = append(found, n)
	}
	return found, errors.Join(err, rows.Err(), rows.Close())
}
