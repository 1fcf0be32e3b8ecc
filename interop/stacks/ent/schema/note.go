// Package schema is the glue for ent. Its generator fails on Of and NullOf, so the
// fields are plain IDs.
package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"

	"github.com/objectid/objectid"
)

type Note struct{ ent.Schema }

func (Note) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").GoType(objectid.ID{}).DefaultFunc(objectid.New).Immutable(),
		field.String("parent").GoType(objectid.NullID{}).Optional(),
		field.String("author").GoType(objectid.ID{}),
		field.String("editor").GoType(objectid.NullID{}).Optional(),
	}
}
