// Package sqlc keeps notes in PostgreSQL, with sqlc and pgx. The glue is in sqlc.yaml.
package sqlc

//go:generate go run github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1 generate

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
	"github.com/objectid/objectid/interop/stacks/sqlc/generated"
)

type store struct{ queries *generated.Queries }

func (s store) Create(ctx context.Context, note notes.Note) (notes.Note, error) {
	note.ID = objectid.NewOf[notes.Note]()
	row, err := s.queries.Create(ctx, generated.CreateParams(note))
	return notes.Note(row), err
}

func (s store) Get(ctx context.Context, id notes.ID) (notes.Note, error) {
	row, err := s.queries.Get(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = notes.ErrNotFound
	}
	return notes.Note(row), err
}

func (s store) List(ctx context.Context, ids []notes.ID) ([]notes.Note, error) {
	return toNotes(s.queries.List(ctx, ids))
}

func (s store) Page(ctx context.Context, after notes.ID) ([]notes.Note, error) {
	return toNotes(s.queries.Page(ctx, generated.PageParams{After: after, Size: notes.PageSize}))
}

func toNotes(rows []generated.Note, err error) ([]notes.Note, error) {
	found := make([]notes.Note, len(rows))
	for i, row := range rows {
		found[i] = notes.Note(row)
	}
	return found, err
}
