package gormplugin

import (
	"cmp"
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

// checkCount runs after the INSERT.
func checkCount(db *gorm.DB) {
	s := saveOf(db.Statement)
	if s == nil || len(s.filled) == 0 {
		return
	}
	count, scanned := int(db.RowsAffected), rowsOf(s.stmt.ReflectValue)
	isShort := count < len(s.filled) || count < len(scanned) && s.returnsKey() // GORM hands out returned keys by position
	hasMerged := count > 2*len(scanned)-len(s.filled)                          // MySQL counts a merged row as 2
	s.stmt.ReflectValue = cmp.Or(s.originals, s.stmt.ReflectValue)
	if db.Error == nil && !db.DryRun && (isShort || hasMerged) && s.isNeeded() {
		refuseKey(s.stmt, s.key(), "is needed by other rows, but a row was not inserted: "+
			"find the stored row first, as with FirstOrCreate, and set its key")
	} else if s.originals.IsValid() && !isShort {
		for row, number := range s.filled {
			row.Set(scanned[number-1])
		}
	}
}

// checkConflictClause refuses the caller's conflict clause, if the count could hide a lost key.
func checkConflictClause(stmt *gorm.Statement, values clause.Values) {
	s := saveOf(stmt)
	conflict, ok := stmt.Clauses["ON CONFLICT"].Expression.(clause.OnConflict)
	if !ok || s == nil || len(s.filled) == 0 || !s.canHideALoss(conflict, values) || !s.isNeeded() {
		return
	}
	// GORM adds a clause of its own to associated rows and to Save. It names no column but the key.
	isOnKey := len(conflict.Columns) == 0 || hasColumn(conflict.Columns, s.key().DBName)
	isOld := func(row reflect.Value) bool { return s.filled[row] == 0 }
	if isGORMs := isOnKey && (s.owner != nil || s.bySave && conflict.UpdateAll); !isGORMs {
		refuseKey(stmt, s.key(), "is needed by other rows, and a conflict could lose it unseen: "+
			"create the row first with no conflict clause, or give an upsert clause.Returning for the key (not on MySQL)")
	} else if stmt.Name() != "mysql" && !slices.ContainsFunc(rowsOf(stmt.ReflectValue), isOld) {
		s.scanIntoCopies()
	}
}

func (s *save) canHideALoss(conflict clause.OnConflict, values clause.Values) bool {
	isMySQL := s.stmt.Name() == "mysql" // or MariaDB. Both ignore the clause's columns.
	if !isMySQL && hasColumn(conflict.Columns, s.key().DBName) || s.returnsKey() && !conflict.DoNothing {
		return false
	}
	merges := len(conflict.DoUpdates) > 0 && (isMySQL || !conflict.DoNothing)

	// With RETURNING, MariaDB counts skipped rows. So may GORM, in a batch where a returned
	// field is set already, as it is for a row that comes twice.
	returned, returns := s.returning()
	isSet := func(column clause.Column) bool { return hasColumn(values.Columns, column.Name) }
	isVague := len(s.filled) > 1 && (len(values.Values) > len(s.filled) || slices.ContainsFunc(returned, isSet))
	return merges || returns && (isMySQL || isVague)
}

// scanIntoCopies makes GORM's count true, by hiding from it that rows may be skipped.
// After a skip, GORM then puts returned values in the wrong rows, so it gets copies.
func (s *save) scanIntoCopies() {
	c := s.stmt.Clauses["ON CONFLICT"]
	c.Expression = struct{ clause.Expression }{c.Expression}
	s.stmt.Clauses["ON CONFLICT"], s.originals = c, s.stmt.ReflectValue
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

func (s *save) returnsKey() bool {
	columns, ok := s.returning()
	return ok && s.key().Readable && (len(columns) == 0 || hasColumn(columns, "*") || hasColumn(columns, s.key().DBName))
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
		for _, r := range relation.References {
			isKey := r.PrimaryKey != nil && r.PrimaryKey.DBName == s.key().DBName
			if isKey && (r.OwnPrimaryKey && s.filled[row] > 0 || !r.OwnPrimaryKey && s.filled[other] > 0) {
				return true
			}
		}
	}
	return false
}

func (s *save) key() *schema.Field { return s.stmt.Schema.PrioritizedPrimaryField }
