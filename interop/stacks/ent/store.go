// Package ent keeps notes in SQLite, with ent. The glue is in the folder schema.
package ent

//go:generate go run ./generator

import (
	"context"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/ent/generated"
	"github.com/objectid/objectid/interop/stacks/ent/generated/note"
	"github.com/objectid/objectid/interop/stacks/notes"
)

type store struct{ rows *generated.NoteClient }

func (s store) Create(ctx context.Context, n notes.Note) (notes.Note, error) {
	return toNote(s.rows.Create().SetParent(n.Parent.ID.ID().OrNull()).SetAuthor(n.Author).SetEditor(n.Editor).Save(ctx))
}

func (s store) Get(ctx context.Context, id notes.ID) (notes.Note, error) {
	return toNote(s.rows.Get(ctx, id.ID()))
}

func (s store) List(ctx context.Context, ids []notes.ID) ([]notes.Note, error) {
	return toNotes(s.rows.Query().Where(note.IDIn(objectid.AsIDs(ids)...)).Order(note.ByID()).All(ctx))
}

func (s store) Page(ctx context.Context, after notes.ID) ([]notes.Note, error) {
	return toNotes(s.rows.Query().Where(note.IDGT(after.ID())).Order(note.ByID()).Limit(notes.PageSize).All(ctx))
}

func toNote(row *generated.Note, err error) (notes.Note, error) {
	if generated.IsNotFound(err) {
		err = notes.ErrNotFound
	}
	if err != nil {
		return notes.Note{}, err
	}
	return notes.Note{ID: notes.ID(row.ID), Parent: notes.ID(row.Parent.ID).OrNull(), Author: row.Author, Editor: row.Editor}, nil
}

func toNotes(rows []*generated.Note, err error) ([]notes.Note, error) {
	found := make([]notes.Note, len(rows))
	for i, row := range rows {
		found[i], _ = toNote(row, nil)
	}
	return found, err
}
