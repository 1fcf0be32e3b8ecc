package gormplugin_test

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

type (
	// A Device has each kind of column that a list of bytes can meet.
	Device struct {
		ID       objectid.Binary
		Text     objectid.ID
		Typed    objectid.Of[Device]
		Pointer  *objectid.Binary
		Optional objectid.NullID
		Generic  sql.Null[objectid.Binary]
		Blob     []byte
		Name     string
		Level    int
		Maybe    sql.NullInt16
		Grade    grade
		RowID    objectid.Binary
		Row      Row
	}
	grade uint8

	where = map[string]any
)

func (grade) GormDataType() string { return "tinyint" }

func TestBytesForAColumnOfIDsTakeItsType(t *testing.T) {
	db := open(t)
	for column, want := range (where{
		"id": a, "text": a.ID, "typed": objectid.Of[Device](a.ID), "pointer": a, "optional": a.ID, "generic": a,
		"devices.id": a, "devices.text": a.ID, "Text": a.ID, "Row.id": a,
	}) {
		for _, condition := range []any{
			where{column: a.ID[:]}, where{column: [12]byte(a.ID)}, where{column: []byte(a.Hex())},
			where{column: [][]byte{a.ID[:]}}, map[any]any{column: a.ID[:]},
		} {
			done := db.Joins("Row").Not(condition).Find(&[]Device{})
			require.NoError(t, done.Error, condition)
			assert.Equal(t, []any{want}, done.Statement.Vars, condition)
		}
	}
}

func TestBytesInAJoinTakeTheJoinedModelsType(t *testing.T) {
	db := open(t)
	assert.Equal(t, []any{a}, db.Joins("Row", db.Where(where{"id": a.ID[:]})).Find(&[]Child{}).Statement.Vars)
	assert.Equal(t, []any{a.ID}, db.Joins("Child", db.Where(where{"id": a.ID[:]})).Find(&[]Grandchild{}).Statement.Vars)
	assert.Equal(t, []any{a}, db.Joins("Child").Joins("Child.Row").Find(&[]Grandchild{}, where{"Child__Row.id": a.ID[:]}).Statement.Vars)
}

type ShopRow struct{ ID objectid.ID }

func (ShopRow) TableName() string { return "shop.rows" }

func TestBytesReachATableInANamedSchema(t *testing.T) {
	for _, column := range []string{"id", "rows.id", "shop.rows.id"} {
		assert.Equal(t, []any{a.ID}, open(t).Find(&[]ShopRow{}, where{column: a.ID[:]}).Statement.Vars, column)
	}
}

func TestSplitBytesThatFitNoIDAreRefused(t *testing.T) {
	db := open(t)
	for _, column := range []string{"blob", "name", "unknown", "others.id", "Row.id"} {
		assert.ErrorContains(t, db.Delete(&Device{}, where{column: a.ID[:]}).Error, `Where("`+column+` = ?", key)`)
	}
	for name, done := range map[string]*gorm.DB{
		"no model":                  db.Table("devices").Not(where{"id": a.ID[:]}).Delete(nil),
		"too few bytes":             db.Not(where{"id": a.ID[:5]}).Delete(&Device{}),
		"a struct that is no model": db.Table("devices").Not(where{"id": a.ID[:]}).Find(&[]TextRow{}),
	} {
		assert.ErrorContains(t, done.Error, `Where("id = ?", key)`, name)
	}
}

func TestOtherBytesAreLeftAlone(t *testing.T) {
	db, raw := open(t), a.ID[:]
	for _, column := range []string{"level", "maybe", "grade", "devices.level"} {
		done := db.Find(&[]Device{}, where{column: raw})
		require.NoError(t, done.Error, column)
		assert.Len(t, done.Statement.Vars, len(raw), column)
	}
	assert.Len(t, db.Table("devices").Find(&[]where{}, where{"level": raw[:11]}).Statement.Vars, 11)

	for name, done := range map[string]*gorm.DB{
		"a blob":                    db.Find(&[]Device{}, &Device{Blob: raw}),
		"no model":                  db.Table("devices").Where(where{"id": [][]byte{raw}}).Delete(nil),
		"a struct that is no model": db.Table("devices").Find(&[]TextRow{}, where{"id": [][]byte{raw}}),
		"SQL for a column":          db.Find(&[]Device{}, clause.Eq{Column: clause.Expr{SQL: "unhex(text)"}, Value: raw}),
	} {
		require.NoError(t, done.Error, name)
		assert.Equal(t, []any{raw}, done.Statement.Vars, name)
	}
}
