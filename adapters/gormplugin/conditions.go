package gormplugin

import (
	"database/sql/driver"
	"errors"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// GORM builds a condition as soon as it is given one, and makes two mistakes.
//
// It splits a key's bytes into a list: id IN (107, 46, ..., 0). That happens to a []byte
// in a map, and to a bare key such as a sql.Null[Binary]. We make that "id = ?".
// A bare key is one that is given with no column, as in Delete(&Row{}, key).
//
// It takes a []Binary for a list of models, and builds id = '6b2e...' AND id = '6b2f...'.
// We repair the hex. The AND should be OR, but a caller can build the same condition and
// mean AND, so we refuse it. Under Not, GORM negates each part, and the AND is right.

var (
	errBytes = errors.New(`gormplugin: a key of bytes does not fit a model's primary key: ` +
		`name the column, as in Where("id = ?", key)`)
	errUnknownColumn = errors.New(`gormplugin: no model says whether the column id is text or binary: ` +
		`write Where("id <> ?", key) or Where("id IN ?", keys)`)
	errList = errors.New(`gormplugin: the condition asks for id to equal several IDs at once: ` +
		`for a list, write Where("id IN ?", keys)`)
)

// A repairer repairs conditions on one table.
type repairer struct {
	model   *schema.Schema // nil if it is not known
	table   string
	stmt    *gorm.Statement
	writes  bool // whether the condition may choose rows to update or delete
	negated bool // whether it is under a Not
	err     *error
}

func (r repairer) each(conditions []clause.Expression) []clause.Expression {
	repaired := make([]clause.Expression, len(conditions))
	for i, condition := range conditions {
		repaired[i] = r.one(condition)
	}
	return repaired
}

func (r repairer) one(condition clause.Expression) clause.Expression {
	switch c := condition.(type) {
	case clause.IN:
		if column, _ := c.Column.(clause.Column); column.Name == clause.PrimaryKey {
			return r.bareKeys(c, column)
		}
		return r.bytesInList(c)
	case clause.Eq:
		if id, ok := embeddedID(c); ok {
			return r.plainID(c, id)
		}
		if isRawID(c.Value) {
			return clause.Eq{Column: c.Column, Value: r.wholeBytes(r.namedColumn(c.Column), c.Value)}
		}
	case clause.AndConditions:
		if r.isListOfWrappers(c) {
			return r.refuse(errList)
		}
		return clause.AndConditions{Exprs: r.each(c.Exprs)}
	case clause.OrConditions:
		return clause.OrConditions{Exprs: r.each(c.Exprs)}
	case clause.NotConditions:
		r.negated = true
		return clause.NotConditions{Exprs: r.each(c.Exprs)}
	case clause.Where:
		return clause.Where{Exprs: r.each(c.Exprs)}
	case clause.GroupBy:
		c.Having = r.each(c.Having)
		return c
	}
	return condition
}

// field returns the model's field for a column, or nil.
func (r repairer) field(column clause.Column) *schema.Field {
	isOfTable := column.Table == clause.CurrentTable || column.Table == r.table
	switch {
	case r.model == nil || !isOfTable:
		return nil
	case column.Name == clause.PrimaryKey:
		return r.model.PrioritizedPrimaryField
	}
	return r.model.FieldsByDBName[column.Name]
}

// bareKeys repairs the condition for keys that were given with no column.
func (r repairer) bareKeys(in clause.IN, column clause.Column) clause.Expression {
	field := r.field(column)
	if !holdsID(field) {
		if isMisplacedKey(in.Values, field) {
			return r.refuse(errBytes)
		}
		return in
	}
	if raw := asBytes(in.Values); raw != nil {
		id, ok := idIn(raw)
		if !ok {
			return r.refuse(errBytes)
		}
		in.Values = []any{id}
	}

	keys := make([]any, len(in.Values))
	for i, value := range in.Values {
		key, ok := asKey(field, value)
		if !ok {
			return in
		}
		keys[i] = key
	}
	column.Name = field.DBName
	if len(keys) == 1 { // FirstOrCreate copies an equality into the new row, but not an IN
		return clause.Eq{Column: column, Value: keys[0]}
	}
	return clause.IN{Column: column, Values: keys}
}

// isMisplacedKey reports whether values are an ID's bytes that cannot match field,
// which holds no ID or is nil.
func isMisplacedKey(values []any, field *schema.Field) bool {
	if _, isSplit := idIn(asBytes(values)); isSplit {
		isListOfKeys := field != nil && field.IndirectFieldType.Kind() == reflect.Uint8
		return !isListOfKeys
	}
	isOneBinary := len(values) == 1 && isBinary(values[0])
	takesBytes := field != nil && field.GORMDataType == schema.Bytes
	return isOneBinary && !takesBytes
}

// embeddedID matches the condition that GORM builds from a struct that embeds an ID.
// A map, or a model with a plain ID, gives the same one.
func embeddedID(condition clause.Expression) (objectid.ID, bool) {
	eq, _ := condition.(clause.Eq)
	column, _ := eq.Column.(clause.Column)
	id, isID := eq.Value.(objectid.ID)
	return id, isID && column.Name == "id"
}

// plainID gives an ID the type of its column, since it may have come out of a Binary.
// For a column that holds no ID, it refuses a write that the hex could lead astray.
func (r repairer) plainID(eq clause.Eq, id objectid.ID) clause.Expression {
	field := r.field(eq.Column.(clause.Column))
	if holdsID(field) {
		return clause.Eq{Column: eq.Column, Value: storedAs(field, id)}
	}
	var kind schema.DataType
	if field != nil {
		kind = field.GORMDataType
	}
	// Hex matches nothing in a binary column, so its negation matches everything.
	mayMatchEveryRow := r.negated && kind != schema.String
	// To MariaDB, hex equals the number that it starts with.
	mayMatchANumber := kind == schema.Int || kind == schema.Uint
	if r.writes && (mayMatchEveryRow || mayMatchANumber) {
		return r.refuse(errUnknownColumn)
	}
	return eq
}

// isListOfWrappers reports whether and has several IDs for a key that is a wrapper.
func (r repairer) isListOfWrappers(and clause.AndConditions) bool {
	var first *objectid.ID
	for _, condition := range and.Exprs {
		id, ok := embeddedID(condition)
		switch {
		case !ok:
		case first == nil:
			first = &id
		case id != *first:
			field := r.field(condition.(clause.Eq).Column.(clause.Column))
			return holdsID(field) && isWrapper(field.IndirectFieldType)
		}
	}
	return false
}

// refuse notes err, and returns a condition that fails with it if it is ever run.
func (r repairer) refuse(err error) clause.Expression {
	*r.err = err
	return clause.Expr{SQL: "1 = ?", Vars: []any{refusal{err}}}
}

// A refusal is an argument that no driver can send.
type refusal struct{ err error }

func (r refusal) Value() (driver.Value, error) { return nil, r.err }
