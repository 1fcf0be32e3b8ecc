package gormplugin

import (
	"database/sql/driver"
	"errors"
	"reflect"

	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// GORM builds a condition as soon as it is given one, and makes two mistakes:
//   - It splits a key such as a sql.Null[Binary] into bytes: key IN (107, 46, ..., 0). We make that "key = ?".
//   - It takes a []Binary for a list of models, and builds id = '6b2e...' AND id = '6b2f...'.
//     We repair the hex. The AND should be OR, but a caller can build the same condition and
//     mean AND, so we refuse it. Under Not, GORM negates each part, and the AND is right.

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
			return r.inlineKeys(c, column)
		}
	case clause.Eq:
		if id, ok := embeddedID(c); ok {
			return r.plainID(c, id)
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
	switch {
	case r.model == nil, column.Table != clause.CurrentTable && column.Table != r.table:
		return nil
	case column.Name == clause.PrimaryKey:
		return r.model.PrioritizedPrimaryField
	}
	return r.model.FieldsByDBName[column.Name]
}

// inlineKeys repairs the condition for keys that were given with no column.
func (r repairer) inlineKeys(in clause.IN, column clause.Column) clause.Expression {
	field, raw := r.field(column), asBytes(in.Values)
	isID, isSplitID := field != nil && holdsID(field), len(raw) == len(objectid.ID{})
	switch {
	case isID && isSplitID:
		in.Values = []any{objectid.ID(raw)}
	case isID && raw != nil,
		isSplitID && (field == nil || field.IndirectFieldType.Kind() != reflect.Uint8),
		!isID && (field == nil || field.GORMDataType != schema.Bytes) && len(in.Values) == 1 && isBinary(in.Values[0]):
		return r.refuse(errBytes)
	case !isID:
		return in
	}

	keys := make([]any, len(in.Values))
	for i, value := range in.Values {
		if keys[i] = asKey(field, value); keys[i] == nil {
			return in
		}
	}
	column.Name = field.DBName
	if len(keys) == 1 { // FirstOrCreate copies an equality into the new row, but not an IN
		return clause.Eq{Column: column, Value: keys[0]}
	}
	return clause.IN{Column: column, Values: keys}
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

// embeddedID matches the condition that GORM builds from a struct that embeds an ID.
// A map, or a model with a plain ID, gives the same one.
func embeddedID(condition clause.Expression) (objectid.ID, bool) {
	eq, _ := condition.(clause.Eq)
	column, _ := eq.Column.(clause.Column)
	id, isID := eq.Value.(objectid.ID)
	return id, isID && column.Name == "id"
}

// plainID gives an ID that may have come out of a Binary the type of its column. If
// that is not known, the hex may match nothing, so its negation may match every row.
// And to MariaDB, hex equals the number that it starts with.
func (r repairer) plainID(eq clause.Eq, id objectid.ID) clause.Expression {
	var kind schema.DataType
	if field := r.field(eq.Column.(clause.Column)); field != nil && holdsID(field) {
		return clause.Eq{Column: eq.Column, Value: storedAs(field, id)}
	} else if field != nil {
		kind = field.GORMDataType
	}
	if r.writes && (r.negated && kind != schema.String || kind == schema.Int || kind == schema.Uint) {
		return r.refuse(errUnknownColumn)
	}
	return eq
}

// isListOfWrappers reports whether and has several IDs for a key that is a wrapper.
func (r repairer) isListOfWrappers(and clause.AndConditions) bool {
	var first *objectid.ID
	for _, condition := range and.Exprs {
		if id, ok := embeddedID(condition); ok && first == nil {
			first = &id
		} else if ok && id != *first {
			field := r.field(condition.(clause.Eq).Column.(clause.Column))
			return field != nil && holdsID(field) && isWrapper(field.IndirectFieldType)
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
