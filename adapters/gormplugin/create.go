package gormplugin

import (
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// A save is what the callbacks know of one create or update. It is kept in the
// statement's settings, which GORM copies to the statements that save associated rows.
type save struct {
	stmt     *gorm.Statement
	owner    *schema.Schema // the model whose associated rows these are, or nil
	rows     int
	filled   []filledKey
	readBack bool // whether the statement returns the stored keys
}

const saveSetting = "objectid:save"

// latestSave returns the save of stmt, or before that begins, its owner's or nil.
func latestSave(stmt *gorm.Statement) *save {
	setting, _ := stmt.Settings.Load(saveSetting)
	s, _ := setting.(*save)
	return s
}

func beginSave(stmt *gorm.Statement, filled []filledKey) {
	s := &save{stmt: stmt, rows: 1, filled: filled}
	if kind := stmt.ReflectValue.Kind(); kind == reflect.Slice || kind == reflect.Array {
		s.rows = stmt.ReflectValue.Len()
	}
	if owner := latestSave(stmt); owner != nil && owner.stmt != stmt {
		s.owner = owner.stmt.Schema
	}
	stmt.Settings.Store(saveSetting, s)
}

// noteOwner lets the rows that an update creates know whose they are.
func noteOwner(db *gorm.DB) { beginSave(db.Statement, nil) }

// A filledKey is a key field of one row, and the new ID that it was given.
type filledKey struct {
	field *schema.Field
	row   reflect.Value // a struct, or a map[string]any
	value any           // in the field's type
}

// fillKeys gives unset primary keys new IDs. GORM creates associated rows with
// statements of their own, so this runs for them too.
func fillKeys(db *gorm.DB) {
	stmt := db.Statement
	var filled []filledKey
	if db.Error == nil && stmt.Schema != nil {
		for _, key := range stmt.Schema.PrimaryFields {
			if holdsID(key) && key.Creatable && !key.HasDefaultValue && isSelected(stmt, key.DBName) && !isForeignKey(key) {
				filled = fillKey(db, filled, key, stmt.ReflectValue)
			}
		}
	}
	beginSave(stmt, filled)
}

// fillKey fills key in a struct, a map, or a slice of either, and appends what it filled.
func fillKey(db *gorm.DB, filled []filledKey, key *schema.Field, rows reflect.Value) []filledKey {
	switch rows.Kind() {
	case reflect.Pointer, reflect.Interface:
		return fillKey(db, filled, key, rows.Elem())
	case reflect.Slice, reflect.Array:
		for i := range rows.Len() {
			filled = fillKey(db, filled, key, rows.Index(i))
		}
	case reflect.Struct, reflect.Map:
		k := filledKey{field: key, row: rows}
		if _, unset := k.get(db); unset {
			k.value = storedAs(key, objectid.New())
			if k.set(db, k.value) {
				return append(filled, k)
			}
			_ = db.AddError(gorm.ErrInvalidValue)
		}
	}
	return filled
}

// inMap returns the row and the key's name in it, if the row is a map that GORM takes.
func (k filledKey) inMap() (row map[string]any, name string) {
	row, _ = k.row.Interface().(map[string]any)
	if _, ok := row[k.field.Name]; ok {
		return row, k.field.Name
	}
	return row, k.field.DBName
}

// get returns what the row's key holds now.
func (k filledKey) get(db *gorm.DB) (value any, unset bool) {
	if k.row.Kind() == reflect.Struct {
		return k.field.ValueOf(db.Statement.Context, k.row)
	}
	row, name := k.inMap()
	return row[name], row[name] == nil || reflect.ValueOf(row[name]).IsZero()
}

// isIntact reports whether the row still has the ID that it was given.
func (k filledKey) isIntact(db *gorm.DB) bool {
	value, unset := k.get(db)
	return !unset && reflect.Indirect(reflect.ValueOf(value)).Interface() == k.value
}

// set stores value in the row's key, and reports whether it could. nil makes it unset.
func (k filledKey) set(db *gorm.DB, value any) bool {
	if k.row.Kind() == reflect.Struct {
		return k.row.CanAddr() && k.field.Set(db.Statement.Context, k.row, value) == nil
	}
	row, name := k.inMap()
	if row != nil {
		row[name] = value
	}
	return row != nil
}
