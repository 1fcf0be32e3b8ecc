package gormplugin

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// These functions read what an INSERT says to do on a conflict.

func isMySQL(stmt *gorm.Statement) bool { return stmt.Name() == "mysql" }

func onConflict(stmt *gorm.Statement) (clause.OnConflict, bool) {
	c, ok := stmt.Clauses["ON CONFLICT"]
	conflict, _ := c.Expression.(clause.OnConflict)
	return conflict, ok
}

// assignments returns the columns that a conflict changes. MySQL's dialector writes
// DoNothing as id = id, which is no change.
func assignments(stmt *gorm.Statement) (columns []clause.Column) {
	conflict, _ := onConflict(stmt)
	for _, a := range conflict.DoUpdates {
		if !conflict.DoNothing && a.Value != any(a.Column) {
			columns = append(columns, a.Column)
		}
	}
	return columns
}

// willUpdate is for use before the INSERT, when GORM has yet to turn UpdateAll into
// assignments. With no column to update, it turns that into DoNothing.
func willUpdate(stmt *gorm.Statement) bool {
	isUpdated := func(f *schema.Field) bool {
		isWritten := f.DBName != "" && f.Creatable && (!f.HasDefaultValue || f.DefaultValueInterface != nil)
		return isWritten && f.Updatable && !f.PrimaryKey && f.AutoCreateTime == 0 && isSelected(stmt, f.DBName)
	}
	conflict, _ := onConflict(stmt)
	updatesAll := conflict.UpdateAll && !conflict.DoNothing && slices.ContainsFunc(stmt.Schema.Fields, isUpdated)
	return updatesAll || len(assignments(stmt)) > 0
}

func hasColumn(columns []clause.Column, field *schema.Field) bool {
	return slices.ContainsFunc(columns, func(c clause.Column) bool { return c.Name == field.DBName })
}
