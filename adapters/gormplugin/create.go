package gormplugin

import (
	"fmt"
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"

	"github.com/objectid/objectid"
)

// fillAfterHooks lets every other callback see the keys that it would see if a hook set them.
func fillAfterHooks(db *gorm.DB) error {
	runHooks := db.Callback().Create().Get("gorm:before_create")
	if runHooks == nil { // the application has removed it
		return db.Callback().Create().Before("*").Register("objectid:fill", fillKeys)
	}
	return db.Callback().Create().Replace("gorm:before_create", func(db *gorm.DB) {
		runHooks(db)
		fillKeys(db)
	})
}

func fillKeys(db *gorm.DB) {
	stmt, s := db.Statement, beginSave(db.Statement)
	if db.Error != nil || stmt.Schema == nil {
		return
	}
	key := stmt.Schema.PrioritizedPrimaryField
	isNamedID := key != nil && (key.Name == "ID" || key.DBName == "id")
	if !isNamedID || !isInsertedID(stmt, key) {
		return
	}
	for _, row := range rowsOf(stmt.ReflectValue) {
		if row.Kind() == reflect.Map {
			fillMap(row, key)
			continue
		}
		if _, unset := key.ValueOf(stmt.Context, row); unset && row.CanAddr() {
			_ = db.AddError(key.Set(stmt.Context, row, storedAs(key, objectid.New())))
			s.noteFilled(row)
		}
		s.takeFromOwners(row)
	}
}

// fillMap fills the key of a row that is a map. The map may name the field or its column.
func fillMap(row reflect.Value, key *schema.Field) {
	columns, _ := row.Interface().(map[string]any)
	name := key.DBName
	if _, ok := columns[key.Name]; ok {
		name = key.Name
	}
	if columns != nil && isUnset(columns[name]) {
		columns[name] = storedAs(key, objectid.New())
	}
}

// checkEachInsert checks an INSERT while GORM builds it, when no callback can change it any more.
func checkEachInsert(db *gorm.DB) {
	build := db.ClauseBuilders["VALUES"]
	if build == nil {
		build = clause.Clause.Build
	}
	db.ClauseBuilders["VALUES"] = func(c clause.Clause, builder clause.Builder) {
		if stmt, ok := builder.(*gorm.Statement); ok && stmt.Schema != nil && stmt.Error == nil {
			values, _ := c.Expression.(clause.Values)
			checkWholeKey(stmt, values)
			checkConflictClause(stmt, values)
		}
		build(c, builder)
	}
}

func checkWholeKey(stmt *gorm.Statement, values clause.Values) {
	for _, part := range stmt.Schema.PrimaryFields {
		i := slices.Index(values.Columns, clause.Column{Name: part.DBName}) // a map may lack the column
		lacksPart := func(row []any) bool { return i < 0 || isUnset(row[i]) }
		if isInsertedID(stmt, part) && slices.ContainsFunc(values.Values, lacksPart) {
			refuseKey(stmt, part, "is unset: set it first, or in a BeforeCreate hook. "+
				"Only ID is filled, and only through a pointer")
		}
	}
}

func isUnset(value any) bool {
	v := reflect.Indirect(reflect.ValueOf(value))
	return !v.IsValid() || v.IsZero()
}

func refuseKey(stmt *gorm.Statement, key *schema.Field, reason string) {
	_ = stmt.AddError(fmt.Errorf("gormplugin: the key %s.%s %s", stmt.Schema.Name, key.Name, reason))
}
