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

// claimsOn returns the relations that fill field from another row's primary key. A relation
// that is tagged the other way round, as foreignKey:ID and references:AuthorID, does not
// count: there, ID is the original and AuthorID the copy.
func claimsOn(field *schema.Field) (claims []*schema.Relationship) {
	relationships := &field.Schema.Relationships
	relationships.Mux.RLock()
	defer relationships.Mux.RUnlock()
	for _, relation := range relationships.Relations {
		for _, reference := range relation.References {
			from, to := reference.PrimaryKey, reference.ForeignKey
			isField := to.DBName == field.DBName && to.Schema.Table == field.Schema.Table
			if isField && from != nil && from.PrimaryKey && (to.Name != "ID" || from.Name == "ID") {
				claims = append(claims, relation)
			}
		}
	}
	return claims
}

// isForeignKey trusts another model's claim only if it is a has-many, on a part other than
// the main key. GORM may have guessed a has-one the wrong way round.
func isForeignKey(field *schema.Field) bool {
	return slices.ContainsFunc(claimsOn(field), func(r *schema.Relationship) bool {
		isHasMany := r.Field.IndirectFieldType.Kind() == reflect.Slice
		return r.Schema == field.Schema || isHasMany && field != field.Schema.PrioritizedPrimaryField
	})
}

// hasDependants reports whether stmt is about to save rows that refer to k.
func hasDependants(stmt *gorm.Statement, k key) bool {
	all := &stmt.Schema.Relationships
	return slices.ContainsFunc(slices.Concat(all.HasOne, all.HasMany, all.Many2Many), func(r *schema.Relationship) bool {
		return copiesKey(r, k.field, true) && isSelected(stmt, r.Name) && len(relatedRows(stmt, r, k.row)) > 0
	})
}

// isReferredTo reports whether owner is about to copy k into its own rows or a join table.
func isReferredTo(owner *gorm.Statement, k key) bool {
	if owner.Schema == nil {
		return false
	}
	for _, r := range slices.Concat(owner.Schema.Relationships.BelongsTo, owner.Schema.Relationships.Many2Many) {
		if copiesKey(r, k.field, false) && isSelected(owner, r.Name) {
			for _, row := range rowsOf(owner.ReflectValue) {
				if slices.ContainsFunc(relatedRows(owner, r, row), k.isIn) {
					return true
				}
			}
		}
	}
	return false
}

// relatedRows returns the rows that row holds in a relation.
func relatedRows(stmt *gorm.Statement, r *schema.Relationship, row reflect.Value) []reflect.Value {
	if row.Kind() == reflect.Struct {
		if value, unset := r.Field.ValueOf(stmt.Context, row); !unset {
			return rowsOf(reflect.ValueOf(value))
		}
	}
	return nil
}

// copiesKey reports whether a relation copies field, from its own side or from the other.
func copiesKey(r *schema.Relationship, field *schema.Field, own bool) bool {
	return slices.ContainsFunc(r.References, func(reference *schema.Reference) bool {
		from := reference.PrimaryKey
		isField := from != nil && from.Name == field.Name && from.Schema.ModelType == field.Schema.ModelType
		return isField && reference.OwnPrimaryKey == own
	})
}
