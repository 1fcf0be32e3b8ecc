package gormplugin

import (
	"reflect"
	"unsafe"

	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

var idType = reflect.TypeFor[objectid.ID]()

// holdsID reports whether a field is an ID, an Of, or a struct that only embeds
// one, as Binary does.
func holdsID(field *schema.Field) bool {
	t := field.IndirectFieldType
	for isWrapper(t) {
		t = t.Field(0).Type
	}
	return t.ConvertibleTo(idType) && t.PkgPath() == idType.PkgPath()
}

func isWrapper(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Anonymous
}

// storedAs returns id in the type of a field that holds an ID, so that it is bound
// as that field's column expects.
func storedAs(field *schema.Field, id objectid.ID) any {
	// Each type that holdsID accepts is just the 12 bytes in memory.
	return reflect.NewAt(field.IndirectFieldType, unsafe.Pointer(&id)).Elem().Interface()
}
