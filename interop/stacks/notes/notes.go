// Package notes is the small service that each stack in this module builds a part of.
// sqlc and ent give it a [Store]. huma, fiber and gqlgen serve it.
package notes

import (
	"context"
	"errors"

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

	// Page takes a plain ID, whose zero value gives the first page. An unset NullID
	// would reach SQL as NULL, and no row is above that.
	Page(ctx context.Context, after ID) ([]Note, error)
}
