package gormplugin

import (
	"database/sql/driver"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// holdsID reports whether a field is an ID, an Of, or a struct that only embeds
// one, as Binary does.
func holdsID(field *schema.Field) bool {
	t, idType := field.IndirectFieldType, reflect.TypeFor[objectid.ID]()
	for isWrapper(t) {
		t = t.Field(0).Type
	}
	return t.ConvertibleTo(idType) && t.PkgPath() == idType.PkgPath()
}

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
func storedAs(field *schema.Field, id objectid.ID) any {
	// Each type that holdsID accepts is just the 12 bytes in memory.
	value := reflect.New(field.IndirectFieldType)
	*(*objectid.ID)(value.UnsafePointer()) = id
	return value.Elem().Interface()
}

// asKey returns a value that holds an ID in the type of field. For any other, it returns nil.
func asKey(field *schema.Field, value any) any {
	if reflect.TypeOf(value) == field.IndirectFieldType {
		return value
	}
	var id objectid.ID
	if _, ok := value.(driver.Valuer); !ok || id.Scan(value) != nil {
		return nil
	}
	return storedAs(field, id)
}

// isInsertedID reports whether field holds an ID, and an INSERT stores just that value.
func isInsertedID(stmt *gorm.Statement, field *schema.Field) bool {
	return holdsID(field) && field.Creatable && !field.HasDefaultValue && isSelected(stmt, field.DBName)
}

// isSelected reports whether Select and Omit let a statement write a column or a relation.
func isSelected(stmt *gorm.Statement, name string) bool {
	selected, restricted := stmt.SelectAndOmitColumns(false, false)
	written, named := selected[name]
	return written || !named && !restricted
}

// rowsOf returns the structs or maps in one row, or in a slice of rows.
func rowsOf(value reflect.Value) (rows []reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return rowsOf(value.Elem())
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			rows = append(rows, rowsOf(value.Index(i))...)
		}
	case reflect.Struct, reflect.Map:
		return []reflect.Value{value}
	}
	return rows
}
