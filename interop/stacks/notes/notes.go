// Package notes is the small service that each stack in this module builds a part of.
// sqlc and ent give it a [Store]. huma, fiber and gqlgen serve it.
package notes

import (
	"context"
	"errors"
	"slices"

	"github.com/objectid/objectid"
)

// ID and NullID are a note's. Generators need these names, since they cannot spell
// an instance of a generic type.
type (
	ID     = objectid.Of[Note]
	NullID = objectid.NullOf[Note]
)

// A Note has a field of each kind of ID.
type Note struct {
	ID     ID              `json:"id"`
	Parent NullID          `json:"parent"`
	Author objectid.ID     `json:"author"`
	Editor objectid.NullID `json:"editor"`
}

// PageSize is the most notes that Page returns.
const PageSize = 2

// ErrNotFound is the error for an ID that no note has.
var ErrNotFound = errors.New("no such note")

// A Store keeps notes, and returns them in the order of their IDs.
type Store interface {
	Create(ctx context.Context, note Note) (Note, error) // gives the note an ID
	Get(ctx context.Context, id ID) (Note, error)
	List(ctx context.Context, ids []ID) ([]Note, error)
	Page(ctx context.Context, after NullID) ([]Note, error)
}

// Memory is a Store for one request at a time.
type Memory struct{ notes []Note }

func (m *Memory) Create(_ context.Context, note Note) (Note, error) {
	note.ID = objectid.NewOf[Note]()
	m.notes = append(m.notes, note)
	return note, nil
}

func (m *Memory) Get(ctx context.Context, id ID) (Note, error) {
	if found, _ := m.List(ctx, []ID{id}); len(found) > 0 {
		return found[0], nil
	}
	return Note{}, ErrNotFound
}

func (m *Memory) List(_ context.Context, ids []ID) ([]Note, error) {
	return slices.DeleteFunc(slices.Clone(m.notes), func(n Note) bool { return !slices.Contains(ids, n.ID) }), nil
}

func (m *Memory) Page(_ context.Context, after NullID) ([]Note, error) {
	rest := slices.DeleteFunc(slices.Clone(m.notes), func(n Note) bool { return after.Valid && !after.ID.Less(n.ID) })
	return rest[:min(len(rest), PageSize)], nil
}
