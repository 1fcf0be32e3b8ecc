package gormplugin

import (
	"database/sql/driver"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

var idType = reflect.TypeFor[objectid.ID]()

// holdsID reports whether a field is an ID, an Of, or a struct that only embeds
// one, as Binary does. The field may be nil.
func holdsID(field *schema.Field) bool { return field != nil && isIDType(field.IndirectFieldType) }

func isIDType(t reflect.Type) bool {
	for isWrapper(t) {
		t = t.Field(0).Type
	}
	return t == idType || t.ConvertibleTo(idType) && t.PkgPath() == idType.PkgPath()
}

// isWrapper reports whether t is a struct that only embeds another type.
func isWrapper(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Anonymous
}

// isBinary reports whether value is a Binary, points to one or embeds one.
func isBinary(value any) bool {
	ours, _ := value.(interface{ OrNull() objectid.NullID }) // nil for any other type
	stored, _ := driver.DefaultParameterConverter.ConvertValue(ours)
	return reflect.TypeOf(stored) == reflect.TypeFor[[]byte]()
}

// storedAs returns id in the type of a field that holds an ID, so that it is bound
// as that field's column expects.
func storedAs(field *schema.Field, id objectid.ID) any { return convertID(id, field.IndirectFieldType) }

// convertID needs a type that isIDType accepts. Each of those is just the 12 bytes in memory.
func convertID(id objectid.ID, to reflect.Type) any {
	value := reflect.New(to)
	*(*objectid.ID)(value.UnsafePointer()) = id
	return value.Elem().Interface()
}

// asKey returns a value that holds an ID in the type of field.
func asKey(field *schema.Field, value any) (key any, ok bool) {
	if reflect.TypeOf(value) == field.IndirectFieldType {
		return value, true
	}
	var id objectid.ID
	if _, isValuer := value.(driver.Valuer); !isValuer || id.Scan(value) != nil {
		return nil, false
	}
	return storedAs(field, id), true
}

// isInsertedID reports whether field holds an ID, and an INSERT stores just that value.
func isInsertedID(stmt *gorm.Statement, field *schema.Field) bool {
	return holdsID(field) && field.Creatable && !field.HasDefaultValue && isSelected(stmt, field.DBName)
}

// isSelected reports whether Select and Omit let a statement write a column or a relation.
func isSelected(stmt *gorm.Statement, name string) bool {
	if len(stmt.Selects) == 0 && len(stmt.Omits) == 0 {
		return true // GORM would build a map to say so
	}
	selected, restricted := stmt.SelectAndOmitColumns(false, false)
	written, named := selected[name]
	return written || !named && !restricted
}

// rowsOf returns the structs or maps in one row, or in a slice of rows.
func rowsOf(value reflect.Value) []reflect.Value {
	return appendRows(make([]reflect.Value, 0, 4), value) // a few rows fit on the caller's stack
}

func appendRows(rows []reflect.Value, value reflect.Value) []reflect.Value {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return appendRows(rows, value.Elem())
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			rows = appendRows(rows, value.Index(i))
		}
	case reflect.Struct, reflect.Map:
		return append(rows, value)
	}
	return rows
}
