package gormplugin

import (
	"errors"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// GORM builds a condition as soon as it is given one, and makes two mistakes:
//
//	it is given   it takes that for    and builds
//	a Binary      a list of 12 keys    key IN (107, 46, ..., 0)
//	a []Binary    a list of models     id = '6b2e...' AND id = '6b2f...'
//
// We turn the first into "key = ?". The second happens with any slice of structs
// that embed an ID, and it has two faults. Its values are hex, which we repair. Its
// AND should be OR, but a caller can build the same condition and mean AND, so we
// refuse that. Under Not, GORM negates each part, and the AND is right.

var (
	errNotAnIDKey = errors.New(`gormplugin: 12 bytes were given as a key, but the model's primary key is not an ID: ` +
		`name the column, as in Where("id = ?", key)`)
	errUnknownColumn = errors.New(`gormplugin: no model says whether the column id is text or binary: ` +
		`write Where("id = ?", key) or Where("id IN ?", keys)`)
	errList = errors.New(`gormplugin: the condition asks for id to equal several IDs at once: ` +
		`for a list, write Where("id IN ?", keys)`)
)

// repairConditions replaces the statement's clauses and never edits them, because
// other statements may share them.
func repairConditions(db *gorm.DB) {
	if db.Error != nil {
		return
	}
	stmt := db.Statement
	r := repairer{db, stmt.Schema}
	for name, c := range stmt.Clauses {
		switch expression := c.Expression.(type) {
		case clause.Where:
			c.Expression = clause.Where{Exprs: r.each(expression.Exprs)}
		case clause.GroupBy:
			expression.Having = r.each(expression.Having)
			c.Expression = expression
		}
		stmt.Clauses[name] = c
	}
	for i, join := range stmt.Joins {
		if join.On != nil {
			joined := repairer{db, relatedModel(stmt.Schema, join.Name)}
			stmt.Joins[i].On = &clause.Where{Exprs: joined.each(join.On.Exprs)}
		}
	}

	// GORM builds a subquery in a dry run, and drops its error. An empty subquery
	// is valid in SQLite, so leave text that no database will run.
	if db.Error != nil && db.DryRun {
		stmt.SQL.WriteString("REFUSED BY gormplugin")
	}
}

func relatedModel(model *schema.Schema, name string) *schema.Schema {
	if model == nil {
		return nil
	}
	model.Relationships.Mux.RLock()
	defer model.Relationships.Mux.RUnlock()
	if relation := model.Relationships.Relations[name]; relation != nil {
		return relation.FieldSchema
	}
	return nil
}

// A repairer repairs conditions on one model, which is nil if it is not known.
type repairer struct {
	db    *gorm.DB
	model *schema.Schema
}

func (r repairer) each(conditions []clause.Expression) []clause.Expression {
	repaired := slices.Clone(conditions)
	for i, condition := range conditions {
		repaired[i] = r.one(condition)
	}
	return repaired
}

func (r repairer) one(condition clause.Expression) clause.Expression {
	switch c := condition.(type) {
	case clause.IN:
		return r.splitKey(c)
	case clause.Eq:
		return r.plainID(c)
	case clause.AndConditions:
		r.refuseList(c)
		return clause.AndConditions{Exprs: r.each(c.Exprs)}
	case clause.OrConditions:
		return clause.OrConditions{Exprs: r.each(c.Exprs)}
	case clause.NotConditions:
		return clause.NotConditions{Exprs: r.each(c.Exprs)}
	}
	return condition
}

// splitKey puts together a key that GORM has split into its bytes.
func (r repairer) splitKey(in clause.IN) clause.Expression {
	var id objectid.ID
	if column, _ := in.Column.(clause.Column); column.Name != clause.PrimaryKey || len(in.Values) != len(id) {
		return in
	}
	for i, value := range in.Values {
		var isByte bool
		if id[i], isByte = value.(byte); !isByte {
			return in
		}
	}
	if r.model == nil || r.model.PrioritizedPrimaryField == nil || !holdsID(r.model.PrioritizedPrimaryField) {
		_ = r.db.AddError(errNotAnIDKey)
		return in
	}
	return clause.IN{Column: in.Column, Values: []any{storedAs(r.model.PrioritizedPrimaryField, id)}}
}

// plainID gives an ID that may have come out of a struct the type of its column.
func (r repairer) plainID(eq clause.Eq) clause.Expression {
	id, ok := r.embeddedID(eq)
	if !ok {
		return eq
	}
	var field *schema.Field
	if r.model != nil {
		field = r.model.FieldsByDBName["id"]
	}
	switch {
	case field != nil && holdsID(field):
		eq.Value = storedAs(field, id)
	case field == nil || field.GORMDataType != schema.String:
		_ = r.db.AddError(errUnknownColumn)
	}
	return eq
}

func (r repairer) refuseList(and clause.AndConditions) {
	ids := 0
	for _, condition := range and.Exprs {
		if _, ok := r.embeddedID(condition); ok {
			ids++
		}
	}
	if ids > 1 {
		_ = r.db.AddError(errList)
	}
}

// embeddedID matches the condition that GORM builds from a struct that embeds an ID.
func (r repairer) embeddedID(condition clause.Expression) (objectid.ID, bool) {
	eq, _ := condition.(clause.Eq)
	column, _ := eq.Column.(clause.Column)
	id, isID := eq.Value.(objectid.ID)
	ownTable := column.Table == clause.CurrentTable || column.Table == r.db.Statement.Table
	return id, isID && ownTable && column.Name == "id"
}
