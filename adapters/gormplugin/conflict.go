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

// A watch is what we must know from before an INSERT that may conflict.
type watch struct {
	returned  returning // the statement's own clause
	miscounts bool      // whether the count may include skipped rows
	readsBack bool      // whether we added the keys to RETURNING
	sent      []key     // the keys that this overwrites
}

// uncounted is added to RowsAffected, to show whether the INSERT sets that. ClickHouse's
// dialector does not, and its 0 must not pass for "no row was stored".
const uncounted = -1 << 62

func startWatch(db *gorm.DB, filled []key) *watch {
	stmt, returned := db.Statement, returningOf(db.Statement)
	returnsSkipped := returned.hasSkippedRows(stmt)
	w := &watch{returned: returned, miscounts: returnsSkipped || returned.inflatesCount(stmt)}
	w.readsBack = (willUpdate(stmt) || returnsSkipped) && returned.canAdd(stmt, filled)
	if w.readsBack {
		w.sent = returned.add(stmt, filled)
	}
	db.RowsAffected += uncounted
	return w
}

// stop undoes what startWatch did, and reports whether the INSERT gave a count.
func (w *watch) stop(db *gorm.DB) bool {
	if w.readsBack {
		w.returned.applyTo(db.Statement)
	}
	if db.RowsAffected >= 0 {
		return true
	}
	db.RowsAffected -= uncounted
	return false
}

// findLost returns the keys that a counted INSERT lost.
func (w *watch) findLost(db *gorm.DB, s *save) ([]key, error) {
	stmt, rows := s.stmt, int64(len(rowsOf(s.stmt.ReflectValue)))
	count, updated := db.RowsAffected, assignments(stmt)
	if w.readsBack && count == rows {
		return acceptReturned(w.sent, s.filled, len(updated) > 0), nil
	}
	for _, k := range w.sent { // GORM matches results to rows by position, so it may have mixed them up
		k.set(k.value)
	}

	// MySQL counts an updated row as 2, and an unchanged one as 0. In a batch, those can add up
	// to a full count. We still trust it for associated rows, where the caller asked for no
	// upsert, and where a lookup would lock other rows.
	countsAsMySQL := isMySQL(stmt) && !w.returned.isUsed && !w.readsBack
	allUpdated := countsAsMySQL && count == 2*rows && !hasColumn(updated, s.filled[0].field)
	trustsMySQL := countsAsMySQL && (rows == 1 || s.owner != nil || !canNameWholeKey(stmt))
	countsNewRows := !w.miscounts && len(updated) == 0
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
