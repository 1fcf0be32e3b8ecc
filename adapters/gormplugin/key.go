package gormplugin

import (
	"context"
	"reflect"
	"slices"

	"gorm.io/gorm/schema"
)

// rowsOf returns the structs or maps in one row, or in a slice of rows.
func rowsOf(value reflect.Value) []reflect.Value { return appendRows(nil, value) }

func appendRows(rows []reflect.Value, value reflect.Value) []reflect.Value {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return appendRows(rows, value.Elem())
	case reflect.Slice, reflect.Array:
		rows = slices.Grow(rows, value.Len())
		for i := range value.Len() {
			rows = appendRows(rows, value.Index(i))
		}
	case reflect.Struct, reflect.Map:
		return append(rows, value)
	}
	return rows
}

// A key is a key field of one row, and the value that it was given.
type key struct {
	ctx   context.Context
	field *schema.Field
	row   reflect.Value // a struct, or a map[string]any
	value any           // never a pointer
}

// inMap returns the row and the key's name in it, if the row is a map that GORM takes.
func (k key) inMap() (row map[string]any, name string) {
	row, _ = k.row.Interface().(map[string]any)
	if _, ok := row[k.field.Name]; ok {
		return row, k.field.Name
	}
	return row, k.field.DBName
}

// raw returns the field as GORM sends it, which may be a zero or a pointer.
func (k key) raw() any {
	if k.row.Kind() == reflect.Struct {
		value, _ := k.field.ValueOf(k.ctx, k.row)
		return value
	}
	row, name := k.inMap()
	return row[name]
}

// get returns what the field holds now, or nil if it is unset.
func (k key) get() any {
	value := k.raw()
	if value == nil || reflect.ValueOf(value).IsZero() {
		return nil
	}
	return reflect.Indirect(reflect.ValueOf(value)).Interface()
}

// set stores value in the field, and reports whether it could. nil makes it unset.
func (k key) set(value any) bool {
	if k.row.Kind() == reflect.Struct {
		return k.row.CanAddr() && k.field.Set(k.ctx, k.row, value) == nil
	}
	row, name := k.inMap()
	if row != nil {
		row[name] = value
	}
	return row != nil
}

// isIntact reports whether the field still holds the value that it was given.
func (k key) isIntact() bool { return k.get() == k.value }

// isIn reports whether row has this key.
func (k key) isIn(row reflect.Value) bool {
	k.row = row
	return k.isIntact()
}
