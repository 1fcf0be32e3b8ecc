package gormplugin_test

import (
	"cmp"
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/utils/tests"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/adapters/gormplugin"
)

func checkFilled[T comparable](t *testing.T, set T) {
	type Keyed struct{ ID T }
	var one Keyed
	batch := []*Keyed{{}, {set}, {}}
	require.NoError(t, open(t).Table("keyed").Create(&one).Error)
	require.NoError(t, open(t).Table("keyed").Create(batch).Error)
	assert.Equal(t, set, batch[1].ID)
	assert.Len(t, map[T]bool{*new(T): true, one.ID: true, batch[0].ID: true, batch[1].ID: true, batch[2].ID: true}, 5, "%T", set)
}

// prefixed has a stored form of its own, so it cannot scan plain hex.
type prefixed struct{ objectid.ID }

func (p prefixed) Value() (driver.Value, error) { return "usr_" + p.Hex(), nil }
func (p *prefixed) Scan(src any) error          { return p.ID.Scan(src.(string)[len("usr_"):]) }

func TestCreateFillsUnsetKeys(t *testing.T) {
	checkFilled(t, a.ID)
	checkFilled(t, &a.ID)
	checkFilled(t, a)
	checkFilled(t, objectid.Of[Row](a.ID))
	checkFilled(t, wrapper{a.ID})
	checkFilled(t, prefixed{a.ID})

	rows := []map[string]any{{"name": "x"}, {"name": "y", "ID": a}}
	require.NoError(t, open(t).Model(&Row{}).Create(rows).Error)
	assert.IsType(t, a, rows[0]["id"])
	assert.NotZero(t, rows[0]["id"])
	assert.Equal(t, map[string]any{"name": "y", "ID": a}, rows[1])
}

type Hooked struct{ ID objectid.ID }

func (h *Hooked) BeforeCreate(*gorm.DB) error {
	if h.ID.IsZero() {
		h.ID = a.ID
	}
	return nil
}

func TestAKeyIsFilledAfterTheHooksOrWithoutThem(t *testing.T) {
	var hooked, skipped Hooked
	require.NoError(t, open(t).Create(&hooked).Error)
	require.NoError(t, open(t).Session(&gorm.Session{SkipHooks: true}).Create(&skipped).Error)
	assert.Equal(t, a.ID, hooked.ID)
	assert.NotContains(t, []objectid.ID{{}, a.ID}, skipped.ID)
}

func TestAKeyIsFilledByItsNameOrItsColumn(t *testing.T) {
	var (
		byName struct {
			ID objectid.ID `gorm:"column:uid"`
		}
		byColumn struct {
			Key objectid.ID `gorm:"primaryKey;column:id"`
		}
	)
	for _, row := range []any{&byName, &byColumn} {
		require.NoError(t, open(t).Table("rows").Create(row).Error)
		assert.NotEmpty(t, row)
	}

	row := map[string]any{"ID": nil}
	require.NoError(t, open(t).Model(&Row{}).Create(row).Error)
	assert.NotZero(t, row["ID"])
}

func TestCreateLeavesOtherKeysAlone(t *testing.T) {
	type Defaulted struct {
		ID objectid.ID `gorm:"default:make_id()"`
	}
	type Foreign struct{ ID [12]byte }
	type Optional struct{ ID objectid.NullID }
	db := open(t)
	for _, row := range []any{&Defaulted{}, &Foreign{}, &Optional{}, &NumberRow{}} {
		require.NoError(t, db.Create(row).Error)
		assert.Empty(t, row)
	}
	for _, without := range []*gorm.DB{db.Omit("ID"), db.Select("Name")} {
		var row Row
		require.NoError(t, without.Create(&row).Error)
		assert.Zero(t, row)
	}

	var child Child
	require.NoError(t, db.Create(&child).Error)
	assert.Zero(t, child.RowID)
	assert.Equal(t, []any{"x"}, db.Table("rows").Create(map[string]any{"name": "x"}).Statement.Vars)
}

type Seat struct {
	TenantID, ID objectid.ID `gorm:"primaryKey"`
}

func TestAnUnsetPartOfAKeyIsRefused(t *testing.T) {
	type (
		Profile struct {
			UserID objectid.Of[Row] `gorm:"primaryKey"`
		}
		Pointed struct {
			TenantID *objectid.Binary `gorm:"primaryKey"`
			ID       objectid.ID      `gorm:"primaryKey"`
		}
	)
	db := connect(t, postgres) // which expects no statement
	for key, attempts := range map[string][]*gorm.DB{
		"Seat.TenantID": {
			db.Create(&Seat{}),
			db.Save(&Seat{ID: a.ID}),
			db.Create([]Seat{{TenantID: a.ID}, {}}),
			db.Model(&Seat{}).Create(map[string]any{"id": a.ID}),
			db.Model(&Seat{}).Create([]map[string]any{{"TenantID": a.ID}, {}}),
		},
		"Profile.UserID":   {db.Create(&Profile{})},
		"Pointed.TenantID": {db.Create(&Pointed{}), db.Create(&Pointed{TenantID: &objectid.Binary{}})},
		"TextRow.ID":       {db.Create(TextRow{})}, // which is no pointer
	} {
		for i, done := range attempts {
			assert.ErrorContains(t, done.Error, key+" is unset: set it", i)
		}
	}
}

func TestAReplacementOfTheInsertKeepsTheRules(t *testing.T) {
	db := connect(t, postgres, 1, 0)
	creates, tenant := db.Callback().Create(), objectid.ID{}
	insert := callbacks.Create(&callbacks.Config{CreateClauses: creates.Clauses})
	require.NoError(t, creates.Replace("gorm:create", func(db *gorm.DB) {
		if seat, ok := db.Statement.Dest.(*Seat); ok {
			seat.TenantID = cmp.Or(seat.TenantID, tenant)
		}
		db.Statement.AddClause(skip)
		insert(db)
	}))
	assert.ErrorContains(t, db.Create(&Seat{}).Error, "Seat.TenantID is unset")

	var seat Seat
	tenant = a.ID
	require.NoError(t, db.Create(&seat).Error)
	assert.Equal(t, tenant, seat.TenantID)
	assert.NotZero(t, seat.ID)

	assert.ErrorContains(t, db.Create(&Shelf{Books: make([]Book, 1)}).Error, notInserted)
}

func TestThePluginKeepsWhatCameBeforeUse(t *testing.T) {
	db, err := gorm.Open(tests.DummyDialector{}, &gorm.Config{DryRun: true, Logger: logger.Discard})
	require.NoError(t, err)
	db.ClauseBuilders["VALUES"] = func(c clause.Clause, builder clause.Builder) {
		_, _ = builder.WriteString("/* theirs */ ")
		c.Build(builder)
	}
	for _, name := range []string{"before_create", "save_before_associations", "save_after_associations", "after_create"} {
		require.NoError(t, db.Callback().Create().Remove("gorm:"+name))
	}
	require.NoError(t, db.Use(gormplugin.Plugin{}))

	var row Hooked
	done := db.Create(&row)
	require.NoError(t, done.Error)
	assert.Contains(t, done.Statement.SQL.String(), "/* theirs */")
	assert.Equal(t, []any{row.ID}, done.Statement.Vars)
	assert.NotContains(t, []objectid.ID{{}, a.ID}, row.ID)
}
