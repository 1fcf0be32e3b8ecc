// Package scalars is the glue for gqlgen: a marshal and an unmarshal function for
// each type. Scan takes a string, refuses other values, and knows what may be null.
package scalars

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

func MarshalObjectID(id objectid.ID) graphql.Marshaler        { return graphql.MarshalString(id.Hex()) }
func MarshalNoteID(id notes.ID) graphql.Marshaler             { return graphql.MarshalString(id.Hex()) }
func MarshalNullObjectID(n objectid.NullID) graphql.Marshaler { return orNull(n.String()) }
func MarshalNullNoteID(n notes.NullID) graphql.Marshaler      { return orNull(n.String()) }

func orNull(digits string) graphql.Marshaler {
	if digits == "" {
		return graphql.Null
	}
	return graphql.MarshalString(digits)
}

func UnmarshalObjectID(v any) (objectid.ID, error)         { return scan[objectid.ID](v) }
func UnmarshalNoteID(v any) (notes.ID, error)              { return scan[notes.ID](v) }
func UnmarshalNullObjectID(v any) (objectid.NullID, error) { return scan[objectid.NullID](v) }
func UnmarshalNullNoteID(v any) (notes.NullID, error)      { return scan[notes.NullID](v) }

func scan[T any, Pointer interface {
	*T
	Scan(any) error
}](v any) (id T, err error) {
	err = Pointer(&id).Scan(v)
	return id, err
}
