package gormplugin

import (
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// A row that conflicts with a stored one is skipped, or merged into it. The key that we
// filled is then lost: no row has it. This file makes that an error if other rows need the key.

// A save is a create or update that is under way. It is kept in the statement's settings,
// which GORM copies to the statements that save associated rows.
type save struct {
	stmt      *gorm.Statement
	owner     *save                 // the save whose associated rows these are, or nil
	bySave    bool                  // whether this is Save of a slice
	filled    map[reflect.Value]int // the structs whose keys we filled, numbered from 1
	originals reflect.Value         // see scanIntoCopies
}

const saveSetting = "objectid:save"

func beginSave(stmt *gorm.Statement) *save {
	s := &save{stmt: stmt, owner: saveOf(stmt), filled: map[reflect.Value]int{}}
	_, s.bySave = stmt.Settings.Load("gorm:update_track_time") // GORM deletes it before the INSERT
	stmt.Settings.Store(saveSetting, s)
	return s
}

func saveOf(stmt *gorm.Statement) *save {
	setting, _ := stmt.Settings.Load(saveSetting)
	s, _ := setting.(*save)
	return s
}

func finishSave(db *gorm.DB) { db.Statement.Settings.Delete(saveSetting) }

func (s *save) key() *schema.Field { return s.stmt.Schema.PrioritizedPrimaryField }

// isMySQL is true for MariaDB too.
func (s *save) isMySQL() bool { return s.stmt.Name() == "mysql" }

func (s *save) noteFilled(row reflect.Value) { s.filled[row] = len(s.filled) + 1 }

// takeFromOwners makes s count a row that an owner has filled, but not yet inserted.
// That happens when rows point at each other. The owner's INSERT will then skip the row.
func (s *save) takeFromOwners(row reflect.Value) {
	for owner := s.owner; owner != nil; owner = owner.owner {
		hasInserted := owner.stmt.SQL.Len() > 0
		if owner.filled[row] > 0 && !hasInserted {
			delete(owner.filled, row)
			s.noteFilled(row)
		}
	}
}

// checkCount runs after the INSERT.
func checkCount(db *gorm.DB) {
	s := saveOf(db.Statement)
	if s == nil || len(s.filled) == 0 {
		return
	}
	count, scanned := int(db.RowsAffected), rowsOf(s.stmt.ReflectValue)
	hasCopies := s.originals.IsValid()
	if hasCopies {
		s.stmt.ReflectValue = s.originals
	}

	// GORM hands out returned keys by position, so after any skip they reach the wrong rows.
	hasMovedKeys := count < len(scanned) && s.returnsKey()
	hasSkipped := count < len(s.filled) || hasMovedKeys

	// MySQL counts a merged row as 2. Only a row that came with its key may be merged.
	hasMerged := count > len(s.filled)+2*(len(scanned)-len(s.filled))

	hasRun := db.Error == nil && !db.DryRun
	if hasRun && (hasSkipped || hasMerged) && s.isNeeded() {
		refuseKey(s.stmt, s.key(), "is needed by other rows, but a row was not inserted: "+
			"find the stored row first, as with FirstOrCreate, and set its key")
		return
	}
	if hasCopies && !hasSkipped {
		for row, number := range s.filled {
			row.Set(scanned[number-1])
		}
	}
}

// checkConflictClause refuses the caller's conflict clause, if the count could hide a lost key.
// It lets GORM's own clause run, and makes the count true where it can.
func checkConflictClause(stmt *gorm.Statement, values clause.Values) {
	s := saveOf(stmt)
	conflict, hasClause := stmt.Clauses["ON CONFLICT"].Expression.(clause.OnConflict)
	hasFilled := s != nil && len(s.filled) > 0
	if !hasClause || !hasFilled || !s.canHideALoss(conflict, values) || !s.isNeeded() {
		return
	}
	if !s.isLikeGORMs(conflict) {
		refuseKey(stmt, s.key(), "is needed by other rows, and a conflict could lose it unseen: "+
			"create the row first with no conflict clause, or give an upsert clause.Returning for the key (not on MySQL)")
		return
	}
	cameWithKey := func(row reflect.Value) bool { return s.filled[row] == 0 }
	if !s.isMySQL() && !slices.ContainsFunc(rowsOf(stmt.ReflectValue), cameWithKey) {
		s.scanIntoCopies()
	}
}

// isLikeGORMs reports whether conflict could be the clause that GORM adds to associated
// rows, or to Save of a slice. That one names the key, or names no column and only skips.
func (s *save) isLikeGORMs(conflict clause.OnConflict) bool {
	gormAddsOne := s.owner != nil || s.bySave && conflict.UpdateAll
	onlySkips := len(conflict.Columns) == 0 && !s.merges(conflict)
	return gormAddsOne && (s.namesKey(conflict) || onlySkips)
}

// namesKey is false for a named constraint, which GORM sends in place of the columns.
// The name does not say which columns the constraint has.
func (s *save) namesKey(conflict clause.OnConflict) bool {
	return conflict.OnConstraint == "" && hasColumn(conflict.Columns, s.key().DBName)
}

// merges reports whether conflict updates the stored row. On MySQL, DoUpdates overrides DoNothing.
func (s *save) merges(conflict clause.OnConflict) bool {
	return len(conflict.DoUpdates) > 0 && (s.isMySQL() || !conflict.DoNothing)
}

// canHideALoss reports whether the count could look right though a filled key is lost.
func (s *save) canHideALoss(conflict clause.OnConflict, values clause.Values) bool {
	// A new key conflicts with no stored one. But MySQL ignores the clause's columns.
	neverApplies := s.namesKey(conflict) && !s.isMySQL()
	readsStoredKey := s.returnsKey() && !conflict.DoNothing
	if neverApplies || readsStoredKey {
		return false
	}
	return s.merges(conflict) || s.mayCountSkippedRows(values)
}

// mayCountSkippedRows reports whether RETURNING spoils the count. On MariaDB, it always does.
// Elsewhere, GORM miscounts a batch in which a returned field is set already.
func (s *save) mayCountSkippedRows(values clause.Values) bool {
	returned, returns := s.returning()
	if !returns {
		return false
	}
	if s.isMySQL() {
		return true
	}
	isInserted := func(column clause.Column) bool { return hasColumn(values.Columns, column.Name) }
	setsReturnedField := slices.ContainsFunc(returned, isInserted)
	hasOtherRows := len(values.Values) > len(s.filled) // a row came with its key, or comes twice
	return len(s.filled) > 1 && (setsReturnedField || hasOtherRows)
}

// scanIntoCopies makes GORM's count true, by hiding from it that rows may be skipped.
// After a skip, GORM then puts returned values in the wrong rows, so it gets copies.
func (s *save) scanIntoCopies() {
	c := s.stmt.Clauses["ON CONFLICT"]
	c.Expression = struct{ clause.Expression }{c.Expression} // the same SQL, in a type that GORM does not know
	s.stmt.Clauses["ON CONFLICT"] = c

	s.originals = s.stmt.ReflectValue
	s.stmt.ReflectValue = reflect.MakeSlice(reflect.SliceOf(s.stmt.Schema.ModelType), len(s.filled), len(s.filled))
	for row, number := range s.filled {
		s.stmt.ReflectValue.Index(number - 1).Set(row)
	}
}

// returning returns the columns of the RETURNING clause, if the INSERT has one. None means all.
func (s *save) returning() ([]clause.Column, bool) {
	returning, ok := s.stmt.Clauses["RETURNING"].Expression.(clause.Returning)
	return returning.Columns, ok && slices.Contains(s.stmt.BuildClauses, "RETURNING")
}

// returnsKey reports whether GORM reads each row's key back from the database.
func (s *save) returnsKey() bool {
	columns, returns := s.returning()
	if !returns || !s.key().Readable {
		return false
	}
	returnsAll := len(columns) == 0 || hasColumn(columns, "*")
	return returnsAll || hasColumn(columns, s.key().DBName)
}

func hasColumn(columns []clause.Column, name string) bool {
	return slices.ContainsFunc(columns, func(c clause.Column) bool { return c.Name == name })
}

// isNeeded reports whether GORM copies a filled key into another row, or into a join table.
func (s *save) isNeeded() bool {
	for holder := s; holder != nil && holder.stmt.Schema != nil; holder = holder.owner {
		all, rows := &holder.stmt.Schema.Relationships, rowsOf(holder.stmt.ReflectValue)
		for _, relation := range slices.Concat(all.BelongsTo, all.HasOne, all.HasMany, all.Many2Many) {
			copies := func(row reflect.Value) bool { return row.Kind() == reflect.Struct && s.isCopiedBy(relation, row) }
			if isSelected(holder.stmt, relation.Name) && slices.ContainsFunc(rows, copies) {
				return true
			}
		}
	}
	return false
}

// isCopiedBy reports whether a relation of row copies a filled key, from either side.
func (s *save) isCopiedBy(relation *schema.Relationship, row reflect.Value) bool {
	if _, unset := relation.Field.ValueOf(s.stmt.Context, row); unset {
		return false
	}
	for _, other := range rowsOf(relation.Field.ReflectValueOf(s.stmt.Context, row)) {
		for _, reference := range relation.References {
			source := other
			if reference.OwnPrimaryKey {
				source = row
			}
			copiesKey := reference.PrimaryKey != nil && reference.PrimaryKey.DBName == s.key().DBName
			if copiesKey && s.filled[source] > 0 {
				return true
			}
		}
	}
	return false
}
