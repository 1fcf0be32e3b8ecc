package gormplugin

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// A row that conflicts with a stored one is skipped or merged into it. The key that we
// filled is then lost: no stored row has it. The count of rows usually shows that. Where
// it cannot, we read the keys back with RETURNING, and as a last resort we look them up.

// mayConflict reports whether the INSERT can succeed and yet lose a filled key.
func mayConflict(stmt *gorm.Statement, filled []key) bool {
	if into, _ := stmt.Clauses["INSERT"].Expression.(clause.Insert); into.Modifier != "" {
		return true // such as IGNORE
	}
	conflict, ok := onConflict(stmt)
	if !ok || isMySQL(stmt) || conflict.OnConstraint != "" { // MySQL ignores the clause's columns
		return ok
	}
	// A new ID conflicts with no row on its own column. UpdateAll names the key by default.
	if conflict.UpdateAll && len(conflict.Columns) == 0 {
		return false
	}
	return slices.ContainsFunc(filled, func(k key) bool { return !hasColumn(conflict.Columns, k.field) })
}

// insertAndFindLost runs an INSERT that may conflict, and returns the keys that it lost.
func insertAndFindLost(db *gorm.DB, s *save, insert func(*gorm.DB)) ([]key, error) {
	stmt, rows := s.stmt, int64(len(rowsOf(s.stmt.ReflectValue)))
	returned := returningOf(stmt)
	returnsSkipped := returned.hasSkippedRows(stmt)
	miscounts := returnsSkipped || returned.inflatesCount(stmt)
	readsBack := (willUpdate(stmt) || returnsSkipped) && returned.canAdd(stmt, s.filled)
	var sent []key
	if readsBack {
		sent = returned.add(stmt, s.filled)
		defer returned.applyTo(stmt)
	}
	if !insertAndCount(db, insert) || db.Error != nil || db.DryRun {
		return nil, nil
	}

	count, updated := db.RowsAffected, assignments(stmt)
	if readsBack && count == rows {
		return acceptReturned(sent, s.filled, len(updated) > 0), nil
	}
	for _, k := range sent { // GORM matches results to rows by position, so it may have mixed them up
		k.set(k.value)
	}

	// MySQL counts an updated row as 2, and an unchanged one as 0. In a batch, those can add up
	// to a full count. We still trust it for associated rows, where the caller asked for no
	// upsert, and where a lookup would lock other rows.
	countsAsMySQL := isMySQL(stmt) && !returned.isUsed && !readsBack
	allUpdated := countsAsMySQL && count == 2*rows && !hasColumn(updated, s.filled[0].field)
	trustsMySQL := countsAsMySQL && (rows == 1 || s.owner != nil || !canNameWholeKey(stmt))
	countsNewRows := !miscounts && len(updated) == 0
	switch {
	case (count == 0 || allUpdated) && !s.inCycle:
		return s.filled, nil
	case count == rows && (countsNewRows || trustsMySQL):
		return nil, nil
	}

	lost, lostRows, err := lookUp(stmt, s.filled)
	if countsNewRows && lostRows > rows-count { // some are only hidden, as by row-level security
		return nil, nil
	}
	return lost, err
}

// insertAndCount runs the INSERT, and reports whether that set RowsAffected. ClickHouse's
// dialector does not, and its 0 must not pass for "no row was stored".
func insertAndCount(db *gorm.DB, insert func(*gorm.DB)) bool {
	const mark = -1 << 62
	db.RowsAffected += mark
	insert(db)
	if db.RowsAffected >= 0 {
		return true
	}
	db.RowsAffected -= mark
	return false
}
