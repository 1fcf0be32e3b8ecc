package gormplugin_test

import (
	"database/sql"
	"database/sql/driver"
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
		} {
			done := db.Joins("Row").Not(condition).Find(&[]Device{})
			require.NoError(t, done.Error, condition)
			assert.Equal(t, []any{want}, done.Statement.Vars, condition)
		}
	}
}

func TestAStringOfBytesBecomesAKeyOnlyForABinaryColumn(t *testing.T) {
	db, raw := open(t), string(a.ID[:])
	for column, want := range (where{"id": a, "pointer": a, "generic": a, "text": raw, "name": raw, "unknown": raw}) {
		assert.Equal(t, []any{want}, db.Find(&[]Device{}, where{column: raw}).Statement.Vars, column)
		assert.Equal(t, []any{want, "other"}, db.Find(&[]Device{}, where{column: []string{raw, "other"}}).Statement.Vars, column)
	}
	assert.Equal(t, []any{a.Hex()}, db.Find(&[]Device{}, where{"id": a.Hex()}).Statement.Vars)
}

// Each of these reads a binary column, though it has a text ID in it.
type (
	ownOptional struct {
		ID    objectid.ID
		Valid bool
	}
	View struct {
		Own      ownOptional
		ReadOnly objectid.ID `gorm:"->"`
		Tagged   objectid.ID `gorm:"type:bytes"`
	}
)

func (n ownOptional) Value() (driver.Value, error) { return n.ID[:], nil }
func (ownOptional) GormDataType() string           { return "blob" }

func TestBytesNeverBecomeHexForAColumnThatMayBeBinary(t *testing.T) {
	db, raw := open(t), a.ID[:]
	for _, column := range []string{"own", "read_only", "tagged"} {
		assert.Equal(t, []any{raw}, db.Where(column, raw).Find(&[]View{}).Statement.Vars, column)
		assert.Equal(t, []any{raw}, db.Find(&[]View{}, where{column: [][]byte{raw}}).Statement.Vars, column)
		assert.ErrorContains(t, db.Find(&[]View{}, where{column: raw}).Error, "= ?", column)
	}
}

func TestWholeBytesSuitOnlyABinaryColumn(t *testing.T) {
	db, raw := open(t), a.ID[:]
	for column, isBinary := range map[string]bool{"id": true, "pointer": true, "generic": true, "text": false, "typed": false, "optional": false} {
		for _, done := range []*gorm.DB{
			db.Where(column, raw).Find(&[]Device{}),
			db.Not(where{column: [][]byte{raw}}).Delete(&Device{}),
			db.Not(map[any]any{column: raw}).Delete(&Device{}),
		} {
			if isBinary {
				assert.Equal(t, []any{raw}, done.Statement.Vars, column)
			} else {
				assert.ErrorContains(t, done.Error, "pass an objectid.ID", column)
			}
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
