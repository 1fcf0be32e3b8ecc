package gormplugin

import (
	"reflect"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"
)

// joinedModel returns the model at the end of a path such as "Team.Region", or nil.
func joinedModel(model *schema.Schema, path string) *schema.Schema {
	for name := range strings.SplitSeq(path, ".") {
		if model == nil {
			return nil
		}
		model.Relationships.Mux.RLock()
		relation := model.Relationships.Relations[name]
		model.Relationships.Mux.RUnlock()
		if relation == nil {
			return nil
		}
		model = relation.FieldSchema
	}
	return model
}

// isForeignKey reports whether a relation that GORM knows fills key from another row.
func isForeignKey(key *schema.Field) bool {
	relationships := &key.Schema.Relationships
	relationships.Mux.RLock()
	defer relationships.Mux.RUnlock()
	for _, relation := range relationships.Relations {
		for _, reference := range relation.References {
			if foreign := reference.ForeignKey; foreign.DBName == key.DBName && foreign.Schema.Table == key.Schema.Table {
				return true
			}
		}
	}
	return false
}

// hasDependants reports whether stmt is about to save rows that refer to row by key.
func hasDependants(stmt *gorm.Statement, row reflect.Value, key *schema.Field) bool {
	relations := &stmt.Schema.Relationships
	return slices.ContainsFunc(slices.Concat(relations.HasOne, relations.HasMany, relations.Many2Many), func(r *schema.Relationship) bool {
		if row.Kind() != reflect.Struct || !copiesKey(r, key, true) || !isSelected(stmt, r.Name) {
			return false
		}
		value, unset := r.Field.ValueOf(stmt.Context, row)
		rows := reflect.Indirect(reflect.ValueOf(value))
		return !unset && (rows.Kind() != reflect.Slice || rows.Len() > 0)
	})
}

// refersTo reports whether the rows of owner, which may be nil, refer to others by key.
func refersTo(owner *schema.Schema, key *schema.Field) bool {
	return owner != nil && slices.ContainsFunc(slices.Concat(owner.Relationships.BelongsTo, owner.Relationships.Many2Many),
		func(r *schema.Relationship) bool { return copiesKey(r, key, false) })
}

// copiesKey reports whether a relation copies key, from its own side or from the other.
func copiesKey(r *schema.Relationship, key *schema.Field, own bool) bool {
	return slices.ContainsFunc(r.References, func(reference *schema.Reference) bool {
		from := reference.PrimaryKey
		return reference.OwnPrimaryKey == own && from != nil && from.Name == key.Name && from.Schema.ModelType == key.Schema.ModelType
	})
}
