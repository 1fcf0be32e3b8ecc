package gormplugin

import (
	"database/sql"
	"reflect"

	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// holdsID reports whether a field is an ID, an Of, or a struct that only embeds
// one, as Binary does.
func holdsID(field *schema.Field) bool {
	t := field.IndirectFieldType
	for isWrapper(t) {
		t = t.Field(0).Type
	}
	return t.Kind() == reflect.Array && t.PkgPath() == reflect.TypeFor[objectid.ID]().PkgPath()
}

func isWrapper(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Anonymous
}

// storedAs returns id in the type of a field that holds an ID, so that it is bound
// as that field's column expects.
func storedAs(field *schema.Field, id objectid.ID) any {
	value := reflect.New(field.IndirectFieldType)
	_ = value.Interface().(sql.Scanner).Scan(id.Hex()) // every such type reads hex
	return value.Elem().Interface()
}
