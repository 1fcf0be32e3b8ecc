package gormplugin

import (
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// fillKeys gives unset primary keys new IDs. GORM creates associated rows with
// statements of their own, so this runs for them too.
func fillKeys(db *gorm.DB) {
	stmt := db.Statement
	if db.Error != nil || stmt.Schema == nil {
		return
	}
	selected, restricted := stmt.SelectAndOmitColumns(true, false)
	for _, key := range stmt.Schema.PrimaryFields {
		inserted, named := selected[key.DBName]
		if (inserted || !named && !restricted) && holdsID(key) && !key.HasDefaultValue && !isForeignKey(key) {
			fillKey(db, key, stmt.ReflectValue)
		}
	}
}

// fillKey fills key in a struct, a map, or a slice of either.
func fillKey(db *gorm.DB, key *schema.Field, rows reflect.Value) {
	switch rows.Kind() {
	case reflect.Pointer, reflect.Interface:
		fillKey(db, key, rows.Elem())
	case reflect.Slice, reflect.Array:
		for i := range rows.Len() {
			fillKey(db, key, rows.Index(i))
		}
	case reflect.Map:
		if row, ok := rows.Interface().(map[string]any); ok && row != nil {
			fillKeyInMap(key, row)
		}
	case reflect.Struct:
		if _, unset := key.ValueOf(db.Statement.Context, rows); unset && rows.CanAddr() {
			_ = db.AddError(key.Set(db.Statement.Context, rows, storedAs(key, objectid.New())))
		} else if unset {
			_ = db.AddError(gorm.ErrInvalidValue) // Create was not given a pointer
		}
	}
}

func fillKeyInMap(key *schema.Field, row map[string]any) {
	name := key.DBName
	if _, ok := row[key.Name]; ok {
		name = key.Name
	}
	if value := reflect.ValueOf(row[name]); !value.IsValid() || value.IsZero() {
		row[name] = storedAs(key, objectid.New())
	}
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
