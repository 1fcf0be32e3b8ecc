package gormplugin_test

import (
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/utils/tests"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

// These tests look at the SQL that GORM builds. The interop module runs the plugin
// on real databases.

type (
	Row struct {
		ID   objectid.Binary
		Name string
	}
	TextRow   struct{ ID objectid.ID }
	StringRow struct{ ID string }
	NumberRow struct{ ID int }
	BytesRow  struct{ ID []byte }

	wrapper    struct{ objectid.ID }
	WrappedRow struct{ ID wrapper }

	Child struct {
		ID    objectid.ID
		RowID objectid.Binary
		Row   Row
	}
	Grandchild struct {
		ID      objectid.ID
		ChildID objectid.ID
		Child   Child
	}
)

var (
	a = objectid.Binary{ID: objectid.MustParse("6b2e009ce0395a172f000001")}
	b = objectid.Binary{ID: a.Next()}
)

func open(t *testing.T) *gorm.DB {
	db, err := gorm.Open(tests.DummyDialector{}, &gorm.Config{DryRun: true, Logger: logger.Discard})
	require.NoError(t, err)
	require.NoError(t, db.Use(gormplugin.Plugin{}))
	return db
}

func TestConditions(t *testing.T) {
	db, both := open(t), []objectid.Binary{a, b}
	for _, c := range []struct {
		done *gorm.DB
		sql  string
		vars []any
	}{
		{db.Delete(&Row{}, a), "WHERE `rows`.`id` = ?", []any{a}},
		{db.Delete(&Row{}, &a), "WHERE `rows`.`id` = ?", []any{a}},
		{db.Delete(&TextRow{}, a), "WHERE `text_rows`.`id` = ?", []any{a.ID}},
		{db.Model(&Row{}).Where(a).Update("name", "x"), "WHERE `rows`.`id` = ?", []any{"x", a}},
		{db.Not(a).Find(&[]Row{}), "WHERE `rows`.`id` <> ?", []any{a}},
		{db.Where(db.Where(a).Or(b)).Find(&[]Row{}), "WHERE `rows`.`id` = ? OR `rows`.`id` = ?", []any{a, b}},
		{db.Group("id").Having(a).Find(&[]Row{}), "HAVING `rows`.`id` = ?", []any{a}},
		{db.Joins("Row", db.Where(both[:1])).Find(&[]Child{}), "AND `Row`.`id` = ?", []any{a}},
		{db.Find(&[]Row{}, "id IN (?)", db.Model(&Row{}).Select("id").Where(a)), "WHERE `rows`.`id` = ?)", []any{a}},
		{db.Find(&[]Row{}, both[:1]), "WHERE `rows`.`id` = ?", []any{a}},
		{db.Not(both).Find(&[]Row{}), "WHERE (`rows`.`id` <> ? AND `rows`.`id` <> ?)", []any{a, b}},
		{db.Find(&[]WrappedRow{}, []wrapper{{a.ID}}), "`id` = ?", []any{wrapper{a.ID}}},
		{db.Find(&[]Row{}, []objectid.Binary{a, a}), "`rows`.`id` = ? AND `rows`.`id` = ?", []any{a, a}},
		{db.Find(&[]Row{}, []objectid.ID{a.ID, b.ID}), "`rows`.`id` IN (?,?)", []any{a, b}},
		{db.Joins("Row", db.Where(a)).Find(&[]Child{}), "AND `Row`.`id` = ?", []any{a}},
		{db.Joins("Child").Joins("Child.Row", db.Where(a)).Find(&[]Grandchild{}), "AND `Child__Row`.`id` = ?", []any{a}},
		{db.Where(db.Where(a).Statement.Clauses["WHERE"].Expression).Find(&[]Row{}), "`rows`.`id` = ?", []any{a}},

		// These are right already.
		{db.Table("rows").Where(&TextRow{a.ID}).Delete(nil), "`rows`.`id` = ?", []any{a.ID}},
		{db.Not(&TextRow{a.ID}).Delete(&StringRow{}), "`id` <> ?", []any{a.ID}},
		{db.Not([]*objectid.ID{nil}).Delete(&TextRow{}), "`id` <> ?", []any{(*objectid.ID)(nil)}},
		{db.Delete(&TextRow{}, &TextRow{a.ID}, &TextRow{b.ID}), "`id` = ? AND `text_rows`.`id` = ?", []any{a.ID, b.ID}},
		{db.Find(&[]StringRow{}, map[string]any{"id": a.ID}), "`id` = ?", []any{a.ID}},
		{db.Find(&[]BytesRow{}, []any{a}), "`id` = ?", []any{a}},
		{db.Find(&[]StringRow{}, a.ID), "`id` = ?", []any{a.ID}},
		{db.Table("rows").Where("id IN ?", both).Delete(nil), "id IN (?,?)", []any{a, b}},
		{db.Find(&[]Row{}, clause.Eq{Column: clause.Column{Table: "other", Name: "id"}, Value: a.ID}), "`other`.`id` = ?", []any{a.ID}},
		{db.Where(a).Where(b).Find(&[]Row{}), "WHERE `rows`.`id` = ? AND `rows`.`id` = ?", []any{a, b}},
		{db.Find(&[]Row{}, &Row{ID: a}, &Row{ID: b}), "`rows`.`id` = ? AND `rows`.`id` = ?", []any{a, b}},
		{db.Where(&TextRow{a.ID}).Where(&TextRow{b.ID}).Find(&[]TextRow{}), "`id` = ? AND `text_rows`.`id` = ?", []any{a.ID, b.ID}},
		{db.Find(&[]NumberRow{}, make([]int, 12)), "IN (?,?,?,?,?,?,?,?,?,?,?,?)", []any{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}},
	} {
		require.NoError(t, c.done.Error, c.sql)
		assert.Contains(t, c.done.Statement.SQL.String(), c.sql)
		assert.Equal(t, c.vars, c.done.Statement.Vars, c.sql)
	}
}

func TestRefusals(t *testing.T) {
	db := open(t)
	assert.ErrorContains(t, db.Delete(&NumberRow{}, a).Error, `Where("id = ?", key)`)
	assert.ErrorContains(t, db.Find(&[]NumberRow{}, a).Error, `Where("id = ?", key)`)
	assert.ErrorContains(t, db.Table("rows").Where(a).Update("name", "x").Error, `Where("id = ?", key)`)
	assert.ErrorContains(t, db.Where(db.Table("others").Where(a)).Delete(&Row{}).Error, `Where("id = ?", key)`)
	assert.ErrorContains(t, db.Delete(&Row{}, a.ID[:5]).Error, `Where("id = ?", key)`)
	assert.ErrorContains(t, db.Delete(&WrappedRow{}, []wrapper{{a.ID}, {b.ID}}).Error, `Where("id IN ?", keys)`)
	assert.ErrorContains(t, db.Delete(&Row{}, []objectid.Binary{a, a, b}).Error, `Where("id IN ?", keys)`)

	// This is the same condition as the last, but it must not become an OR.
	assert.Error(t, db.Where(db.Where([]objectid.Binary{a}).Where([]objectid.Binary{b})).Delete(&Row{}).Error)

	// As hex, these keys would differ from every row, or equal the number 6.
	assert.ErrorContains(t, db.Table("rows").Not([]objectid.Binary{a, b}).Delete(nil).Error, "text or binary")
	assert.ErrorContains(t, db.Not([]objectid.Binary{a}).Delete(&NumberRow{}).Error, "text or binary")
	assert.ErrorContains(t, db.Delete(&NumberRow{}, []objectid.Binary{a}).Error, "text or binary")

	outer := db.Delete(&Row{}, "id NOT IN (?)", db.Table("rows").Select("id").Not([]objectid.Binary{a})).Statement
	require.Len(t, outer.Vars, 1)
	_, err := outer.Vars[0].(driver.Valuer).Value()
	assert.ErrorContains(t, err, "text or binary")
}

// A splitKey is one that GORM splits into bytes, since Value has another caller.
type splitKey struct{ key objectid.Binary }

func (k splitKey) Value() (driver.Value, error) { return k.key.Value() }

type binaryWrapper struct{ objectid.Binary }

// bareKeys holds each way to pass a Binary that GORM keeps whole.
var bareKeys = []any{a, &a, binaryWrapper{a}, &binaryWrapper{a}, struct{ *objectid.Binary }{&a}}

func TestAWholeKeyAndASplitOneGiveTheSameResult(t *testing.T) {
	db := open(t)
	outcome := func(done *gorm.DB) any {
		if done.Error != nil {
			return done.Error
		}
		return []any{done.Statement.SQL.String(), done.Statement.Vars}
	}
	for _, table := range []*gorm.DB{
		db.Model(&Row{}), db.Model(&TextRow{}), db.Model(&WrappedRow{}), db.Model(&StringRow{}), db.Model(&NumberRow{}), db.Table("rows"),
	} {
		table = table.Session(&gorm.Session{})
		for _, key := range bareKeys {
			assert.Equal(t, outcome(table.Where(splitKey{a}).Delete(nil)), outcome(table.Where(key).Delete(nil)), "%T", key)
			assert.Equal(t, outcome(table.Not(splitKey{a}).Count(new(int64))), outcome(table.Not(key).Count(new(int64))), "%T", key)
		}
	}
}

func TestTheImportAloneKeepsABareKeyWhole(t *testing.T) {
	db, err := gorm.Open(tests.DummyDialector{}, &gorm.Config{DryRun: true})
	require.NoError(t, err)
	for _, key := range bareKeys {
		assert.Equal(t, []any{key}, db.Delete(&Row{}, key).Statement.Vars, "%T", key)

		value, err := key.(driver.Valuer).Value()
		require.NoError(t, err)
		assert.Equal(t, a.ID[:], value, "any other caller gets bytes")
	}
	assert.Len(t, db.Delete(&Row{}, splitKey{a}).Statement.Vars, 12)
}

type Guarded struct {
	ID   objectid.Binary
	Name string
}

func (*Guarded) BeforeDelete(tx *gorm.DB) error {
	tx.Statement.Where(splitKey{b})
	return nil
}

func (g *Guarded) BeforeUpdate(tx *gorm.DB) error { return g.BeforeDelete(tx) }

func TestConditionsFromHooks(t *testing.T) {
	assert.Equal(t, []any{a, b}, open(t).Delete(&Guarded{}, a).Statement.Vars)
	assert.Equal(t, []any{"x", a, b}, open(t).Model(&Guarded{}).Where(a).Update("name", "x").Statement.Vars)
}

func TestASharedConditionServesTwoModels(t *testing.T) {
	shared := open(t).Where(a).Session(&gorm.Session{})
	assert.Equal(t, []any{a}, shared.Find(&[]Row{}).Statement.Vars)
	assert.Equal(t, []any{a.ID}, shared.Find(&[]TextRow{}).Statement.Vars)
}
