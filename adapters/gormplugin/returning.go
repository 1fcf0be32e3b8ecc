package gormplugin

import (
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// returning is the RETURNING clause that an INSERT has without the plugin.
type returning struct {
	isUsed  bool
	isAll   bool
	columns []clause.Column
}

// returningOf gives the caller's clause, or else the one that GORM is about to add.
func returningOf(stmt *gorm.Statement) (r returning) {
	if !slices.Contains(stmt.BuildClauses, "RETURNING") {
		return r
	}
	if c, ok := stmt.Clauses["RETURNING"]; ok {
		own, _ := c.Expression.(clause.Returning)
		return returning{true, len(own.Columns) == 0 || own.Columns[0].Name == "*", own.Columns}
	}
	for _, field := range stmt.Schema.FieldsWithDefaultDBValue {
		if field.Readable {
			r.isUsed, r.columns = true, append(r.columns, clause.Column{Name: field.DBName})
		}
	}
	return r
}

// hasSkippedRows reports whether a row that was skipped is returned too, as in MariaDB.
func (r returning) hasSkippedRows(stmt *gorm.Statement) bool {
	_, ok := onConflict(stmt)
	return ok && r.isUsed && isMySQL(stmt)
}

// inflatesCount reports whether GORM may count a skipped row. As it reads the results of
// a batch under DoNothing, it counts each row that had a returned field set already.
func (r returning) inflatesCount(stmt *gorm.Statement) bool {
	rows := rowsOf(stmt.ReflectValue)
	if _, ok := onConflict(stmt); !ok || len(rows) < 2 || rows[0].Kind() != reflect.Struct {
		return false
	}
	return slices.ContainsFunc(r.columns, func(column clause.Column) bool {
		field := stmt.Schema.LookUpField(column.Name)
		return field != nil && slices.ContainsFunc(rows, func(row reflect.Value) bool {
			return key{ctx: stmt.Context, field: field, row: row}.get() != nil
		})
	})
}

// canAdd reports whether GORM can read the keys back. It leaves the Result of
// gorm.WithResult nil after a RETURNING, so we must not be the ones to bring one.
func (r returning) canAdd(stmt *gorm.Statement, filled []key) bool {
	isUnreadable := func(k key) bool { return !k.field.Readable || k.row.Kind() != reflect.Struct }
	return slices.Contains(stmt.BuildClauses, "RETURNING") && (r.isUsed || stmt.Result == nil) &&
		!slices.ContainsFunc(filled, isUnreadable)
}

// add makes the INSERT return the filled fields too. It gives the keys that GORM will
// now overwrite, the caller's among them.
func (r returning) add(stmt *gorm.Statement, filled []key) (sent []key) {
	for _, k := range filled {
		if r.isAll || hasColumn(r.columns, k.field) {
			continue
		}
		r.columns = append(slices.Clip(r.columns), clause.Column{Name: k.field.DBName})
		for _, k.row = range rowsOf(stmt.ReflectValue) {
			k.value = k.get()
			sent = append(sent, k)
		}
	}
	r.isUsed = true
	r.applyTo(stmt)
	return sent
}

// applyTo makes r the statement's clause. A statement can be used again, and keeps its clauses.
func (r returning) applyTo(stmt *gorm.Statement) {
	delete(stmt.Clauses, "RETURNING")
	if r.isUsed {
		stmt.AddClause(clause.Returning{Columns: r.columns})
	}
}

// acceptReturned puts back each sent key that GORM overwrote, except a filled one whose
// row was merged. It returns the filled keys whose rows were skipped.
func acceptReturned(sent, filled []key, merged bool) (lost []key) {
	isFilled := map[any]bool{}
	for _, k := range filled {
		isFilled[k.value] = true
	}
	for _, k := range sent {
		if k.isIntact() || isFilled[k.value] && merged {
			continue
		}
		k.set(k.value)
		if isFilled[k.value] {
			lost = append(lost, k)
		}
	}
	return lost
}
