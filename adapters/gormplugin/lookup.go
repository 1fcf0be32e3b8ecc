package gormplugin

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

const keysPerQuery = 100 // SQLite takes at most 500 parts in a UNION

// lookUp returns the keys that the table does not have, and how many rows they belong to.
func lookUp(insert *gorm.Statement, keys []key) (lost []key, lostRows int64, err error) {
	rows := map[reflect.Value]bool{}
	for some := range slices.Chunk(keys, keysPerQuery) {
		found, err := runLookup(insert, buildLookup(insert, some))
		if err != nil {
			return nil, 0, fmt.Errorf("gormplugin: finding which rows were inserted needs a SELECT: %w", err)
		}
		for i, k := range some {
			if !found[i] {
				lost, rows[k.row] = append(lost, k), true
			}
		}
	}
	return lost, int64(len(rows)), nil
}

// buildLookup selects the index of each key that is stored.
//
// On MySQL, a plain read would start the transaction's snapshot early, and so hide later
// commits from it. A locking read does not. Each part names one whole key, so it locks a
// row that the INSERT has locked already. With IN, MySQL may scan and lock the whole table.
func buildLookup(insert *gorm.Statement, keys []key) *gorm.Statement {
	table := clause.Table{Name: clause.CurrentTable}
	if into, _ := insert.Clauses["INSERT"].Expression.(clause.Insert); into.Table.Name != "" {
		table = into.Table
	}
	open, end := "", ""
	if isMySQL(insert) {
		open, end = "(", " LOCK IN SHARE MODE)"
	}
	query := &gorm.Statement{DB: insert.DB, Table: insert.Table, TableExpr: insert.TableExpr, Context: insert.Context}
	for i, k := range keys {
		if i > 0 {
			query.SQL.WriteString(" UNION ALL ")
		}
		sql := open + "SELECT " + strconv.Itoa(i) + " FROM ? WHERE ?" + end
		clause.Expr{SQL: sql, Vars: []any{table, clause.And(wholeKey(insert, k)...)}}.Build(query)
	}
	return query
}

// wholeKey returns the conditions for k, and for as much of its row's primary key as it can.
func wholeKey(insert *gorm.Statement, k key) []clause.Expression {
	conditions := []clause.Expression{clause.Eq{Column: clause.Column{Name: k.field.DBName}, Value: k.value}}
	for _, field := range insert.Schema.PrimaryFields {
		part := key{ctx: k.ctx, field: field, row: k.row}
		value := part.raw() // a zero is stored too
		if value != nil && field != k.field && isStoredExactly(insert, field) {
			conditions = append(conditions, clause.Eq{Column: clause.Column{Name: field.DBName}, Value: value})
		}
	}
	return conditions
}

func canNameWholeKey(insert *gorm.Statement) bool {
	isVague := func(field *schema.Field) bool { return !isStoredExactly(insert, field) }
	return !slices.ContainsFunc(insert.Schema.PrimaryFields, isVague)
}

// isStoredExactly is false for times and floats, which a column may round, and
// for a field whose value the INSERT may not store.
func isStoredExactly(insert *gorm.Statement, field *schema.Field) bool {
	return field.GORMDataType != schema.Time && field.GORMDataType != schema.Float && isInserted(insert, field)
}

// runLookup uses the INSERT's own connection, so that no callback can add a condition
// or choose a replica.
func runLookup(insert, query *gorm.Statement) (found map[int]bool, err error) {
	rows, err := insert.ConnPool.QueryContext(insert.Context, query.SQL.String(), query.Vars...)
	if err != nil {
		return nil, err
	}
	found = map[int]bool{}
	for i := 0; err == nil && rows.Next(); found[i] = true {
		err = rows.Scan(&i)
	}
	return found, errors.Join(err, rows.Err(), rows.Close())
}
