package gormplugin

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// This file repairs an ID's bytes in a condition that names its column, as a map does.
// Programs get such bytes from GORM itself, when it reads a Binary into a map.

// bytesInList repairs a list that is one ID's bytes, or that has the bytes of IDs in it.
func (r repairer) bytesInList(in clause.IN) clause.Expression {
	if raw := asBytes(in.Values); raw != nil {
		return r.splitBytes(in, raw)
	}
	if !slices.ContainsFunc(in.Values, isRawID) {
		return in
	}
	column, values := r.namedColumn(in.Column), make([]any, len(in.Values))
	for i, value := range in.Values {
		values[i] = r.wholeBytes(column, value)
	}
	return clause.IN{Column: in.Column, Values: values}
}

// wholeBytes repairs a value that GORM did not split, if it may be an ID's bytes.
func (r repairer) wholeBytes(column namedColumn, value any) any {
	if !isRawID(value) {
		return value
	}
	raw, isString := value.(string)
	switch {
	case column.isBinary && isString: // SQLite would compare it as text
		return convertID(objectid.ID([]byte(raw)), column.idType)
	case column.isBinary, isString, column.idType == nil:
		return value
	}
	// Hex would be a guess, since a model with a text ID can also read a binary column.
	return r.refuse(fmt.Errorf("gormplugin: the model says that %s is text, which bytes cannot match: "+
		"pass an objectid.ID, or an objectid.Binary if the column is binary", column.name))
}

// isRawID reports whether value may be an ID's 12 bytes. On SQLite, GORM reads those
// into a map as a string, if it has no model.
func isRawID(value any) bool {
	switch raw := value.(type) {
	case []byte:
		return len(raw) == len(objectid.ID{})
	case string:
		return len(raw) == len(objectid.ID{})
	}
	return false
}

// splitBytes handles a list of single bytes. Only the column can tell whether
// they are one value, or a true list of small numbers.
func (r repairer) splitBytes(in clause.IN, raw []byte) clause.Expression {
	column := r.namedColumn(in.Column)
	id, isID := idIn(raw)
	switch {
	case column.idType != nil && isID:
		return clause.Eq{Column: in.Column, Value: convertID(id, column.idType)}
	case column.idType != nil, isID && !column.holdsNumbers:
		return r.refuse(fmt.Errorf(`gormplugin: GORM split the bytes for %[1]s into %[2]d numbers: `+
			`write Where("%[1]s = ?", key), or pass a list of numbers as []int`, column.name, len(raw)))
	}
	return in
}

// asBytes returns nil unless every value is a byte.
func asBytes(values []any) (raw []byte) {
	for _, value := range values {
		b, ok := value.(byte)
		if !ok {
			return nil
		}
		raw = append(raw, b)
	}
	return raw
}

// idIn reads an ID from its 12 bytes, or from its 24 hex digits.
func idIn(raw []byte) (id objectid.ID, ok bool) {
	if len(raw) != len(id) && len(raw) != 2*len(id) {
		return id, false // Scan would spend time on an error
	}
	err := id.Scan(raw)
	return id, err == nil
}

// A namedColumn is what the models say of a column.
type namedColumn struct {
	name         string       // as the caller wrote it
	idType       reflect.Type // nil unless the column is known to hold an ID
	isBinary     bool         // whether it holds an ID as 12 bytes
	holdsNumbers bool
}

// namedColumn looks up a condition's column, whose name may start with that of its table.
func (r repairer) namedColumn(given any) namedColumn {
	column, _ := given.(clause.Column)
	if name, ok := given.(string); ok {
		column.Name = name
	}
	found := namedColumn{name: column.Name}
	table, name := cutQualifier(column.Name)
	model, isCertain := r.modelOf(cmp.Or(table, column.Table))
	if model == nil {
		return found
	}
	field := model.LookUpField(name)
	if field == nil {
		return found
	}
	found.holdsNumbers = holdsNumbers(field)
	stored := idTypeIn(field.IndirectFieldType)
	if stored == nil {
		return found
	}
	// A text ID can scan a binary column. So the column is text only if the model writes it so.
	found.isBinary = isBinary(convertID(objectid.ID{}, stored))
	isText := isCertain && field.Creatable && field.DataType != schema.Bytes
	if found.isBinary || isText {
		found.idType = stored
	}
	return found
}

// modelOf returns the model for a table's name or alias, or nil.
//
// After Table("rows"), GORM takes any struct that receives the result for the model.
// Such a model is not certain, because its text ID can scan a binary column.
func (r repairer) modelOf(table string) (model *schema.Schema, isCertain bool) {
	if r.model == nil {
		return nil, false
	}
	if table == "" || table == clause.CurrentTable || table == r.table {
		isJoined := r.table != r.stmt.Table
		_, ownTable := cutQualifier(r.model.Table)
		return r.model, isJoined || r.table == ownTable
	}
	if table == r.stmt.Schema.Table {
		return r.stmt.Schema, true
	}
	for _, join := range r.stmt.Joins {
		if table == cmp.Or(join.Alias, strings.ReplaceAll(join.Name, ".", "__")) {
			return joinedModel(r.stmt.Schema, join.Name), true
		}
	}
	return nil, false
}

// cutQualifier splits a name such as "rows.id" or "shop.rows" at its last dot, if it has one.
func cutQualifier(full string) (qualifier, name string) {
	dot := strings.LastIndex(full, ".")
	if dot < 0 {
		return "", full
	}
	return full[:dot], full[dot+1:]
}

// idTypeIn returns t if it holds an ID. For an optional ID, such as NullID or
// sql.Null[Binary], it returns the type inside. Otherwise it returns nil.
func idTypeIn(t reflect.Type) reflect.Type {
	// Any other package's struct may have a Value that stores its ID in another way.
	isKnown := t.PkgPath() == idType.PkgPath() || t.PkgPath() == "database/sql"
	if isKnown && t.Kind() == reflect.Struct && t.NumField() == 2 {
		t = t.Field(0).Type
	}
	if !isIDType(t) {
		return nil
	}
	return t
}

func holdsNumbers(field *schema.Field) bool {
	switch field.GORMDataType {
	case schema.Int, schema.Uint, schema.Float:
		return true
	}
	zero := reflect.Zero(field.IndirectFieldType) // its type may name a data type of its own
	return zero.CanInt() || zero.CanUint()
}
