package gormplugin

import (
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// A row that conflicts with a stored one is merged into it or skipped, and then no row
// has the key that we filled. An upsert can return the stored keys, but GORM matches
// them to rows by position, which works only if none is skipped. In every other case
// of doubt, we ask the table which of our keys it has.

var errNotStored = errors.New("gormplugin: a row was not inserted, and an associated row needs its key: " +
	"find the stored row first, as with FirstOrCreate, and set its key")

// askForStoredKeys adds RETURNING to an upsert, unless that would change a key or a
// clause that the caller gave.
func askForStoredKeys(db *gorm.DB) {
	stmt := db.Statement
	if stmt.Schema == nil || !updatesOnConflict(stmt) || !slices.Contains(stmt.BuildClauses, "RETURNING") {
		return
	}
	s := latestSave(stmt)
	if _, hasReturning := stmt.Clauses["RETURNING"]; hasReturning || len(s.filled) == 0 {
		return
	}
	key := s.filled[0].field
	inEveryRow := len(s.filled) == s.rows && s.filled[s.rows-1].field == key
	if !inEveryRow || !key.Readable || s.filled[0].row.Kind() != reflect.Struct {
		return
	}
	columns := []clause.Column{{Name: key.DBName}}
	for _, field := range stmt.Schema.FieldsWithDefaultDBValue { // which GORM would have asked for
		if field.Readable {
			columns = append(columns, clause.Column{Name: field.DBName})
		}
	}
	stmt.AddClause(clause.Returning{Columns: columns})
	s.readBack = true
}

// updatesOnConflict allows for GORM turning UpdateAll into DoNothing when there is no
// column to update.
func updatesOnConflict(stmt *gorm.Statement) bool {
	conflict, _ := stmt.Clauses["ON CONFLICT"].Expression.(clause.OnConflict)
	isUpdated := func(f *schema.Field) bool {
		return f.DBName != "" && f.Creatable && f.Updatable && !f.PrimaryKey && !f.HasDefaultValue && f.AutoCreateTime == 0 && isSelected(stmt, f.DBName)
	}
	return !conflict.DoNothing && (len(conflict.DoUpdates) > 0 || conflict.UpdateAll && slices.ContainsFunc(stmt.Schema.Fields, isUpdated))
}

// checkKeys unsets each filled key that was not stored.
func checkKeys(db *gorm.DB) {
	stmt, s := db.Statement, latestSave(db.Statement)
	if len(s.filled) == 0 || db.DryRun {
		return
	}
	if db.Error != nil { // a retry must not take them for the caller's keys
		for _, k := range s.filled {
			k.set(db, nil)
		}
		return
	}
	_, mayConflict := stmt.Clauses["ON CONFLICT"]
	if (s.readBack || !mayConflict) && db.RowsAffected >= int64(s.rows) {
		return
	}

	stored, err := storedKeys(stmt, s.filled)
	if db.AddError(err) != nil {
		return
	}
	needed := false
	for _, k := range s.filled {
		if s.readBack { // with a row skipped, GORM may have put another's key here
			k.set(db, k.value)
		}
		if !stored[k.value] && k.isIntact(db) { // the caller's own RETURNING may have replaced it
			k.set(db, nil)
			needed = needed || hasDependants(stmt, k.row, k.field) || refersTo(s.owner, k.field)
		}
	}
	if needed {
		_ = db.AddError(errNotStored)
	}
}

// storedKeys returns those of the filled keys that the table has. It uses the insert's
// own connection, so that no callback can add a condition or choose a replica.
func storedKeys(insert *gorm.Statement, filled []filledKey) (map[any]bool, error) {
	table := clause.Table{Name: clause.CurrentTable}
	if into, _ := insert.Clauses["INSERT"].Expression.(clause.Insert); into.Table.Name != "" {
		table = into.Table
	}
	values := map[*schema.Field][]any{}
	for _, k := range filled {
		values[k.field] = append(values[k.field], k.value)
	}
	stored := map[any]bool{}
	for field := range values {
		query, column := &gorm.Statement{DB: insert.DB, Table: insert.Table, TableExpr: insert.TableExpr, Context: insert.Context}, clause.Column{Name: field.DBName}
		clause.Expr{SQL: "SELECT ? FROM ? WHERE ? IN ?", Vars: []any{column, table, column, values[field]}}.Build(query)
		rows, err := insert.ConnPool.QueryContext(insert.Context, query.SQL.String(), query.Vars...)
		if err == nil {
			err = readKeys(rows, field, stored)
		}
		if err != nil {
			return nil, fmt.Errorf("gormplugin: checking which rows were inserted: %w", err)
		}
	}
	return stored, nil
}

func readKeys(rows *sql.Rows, field *schema.Field, into map[any]bool) (err error) {
	for key := reflect.New(field.IndirectFieldType); err == nil && rows.Next(); {
		err = rows.Scan(key.Interface())
		into[key.Elem().Interface()] = true
	}
	return errors.Join(err, rows.Err(), rows.Close())
}
