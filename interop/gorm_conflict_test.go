package interop

import (
	"context"
	"database/sql"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/objectid/objectid"
)

// These tests show what the plugin does with a row that is not stored.

const (
	notInserted = "but a row was not inserted"
	unseen      = "a conflict could lose it unseen"
)

type TenantRow struct {
	TenantID objectid.ID `gorm:"primaryKey;size:24"`
	ID       objectid.ID `gorm:"primaryKey;size:24"`
	Name     string      `gorm:"size:20;uniqueIndex"`
	State    string
}

func TestGORMARowThatWasNotStoredSelectsNoOther(t *testing.T) {
	onEachDatabase(t, []any{&TenantRow{}}, func(t *testing.T, db, _ *gorm.DB) {
		stored := []TenantRow{{TenantID: known, Name: "other"}, {TenantID: known, Name: "old"}}
		require.NoError(t, db.Create(stored).Error)
		for name, way := range map[string]*gorm.DB{"skipped": db.Clauses(skipIt), "merged": db.Clauses(updateIt), "failed": db} {
			row := TenantRow{TenantID: known, Name: "old"}
			assert.Equal(t, name == "failed", way.Create(&row).Error != nil, name)
			require.NoError(t, db.Model(&row).Update("state", name).Error)
			assert.ElementsMatch(t, stored, all[TenantRow](t, db), name)
			assert.ErrorIs(t, db.First(&row).Error, gorm.ErrRecordNotFound, name)
		}
	})
}

func TestGORMAForgottenTenantIsAnError(t *testing.T) {
	onEachDatabase(t, []any{&TenantRow{}}, func(t *testing.T, db, _ *gorm.DB) {
		for i, done := range []*gorm.DB{
			db.Create(&TenantRow{}),
			db.Save(&TenantRow{}),
			db.CreateInBatches([]TenantRow{{TenantID: known, Name: "a"}, {Name: "b"}}, 1),
			db.Model(&TenantRow{}).Create(map[string]any{"name": "a"}),
		} {
			assert.ErrorContains(t, done.Error, "TenantRow.TenantID is unset", i)
		}
		assert.Empty(t, all[TenantRow](t, db))
	})
}

// A deafPool runs each statement, and loses the reply.
type deafPool struct{ gorm.ConnPool }

func (p deafPool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	_, _ = p.ConnPool.ExecContext(ctx, query, args...)
	return nil, io.ErrUnexpectedEOF
}

func TestGORMARetryAfterALostReplyStoresOneRow(t *testing.T) {
	onEachDatabase(t, []any{&Team{}}, func(t *testing.T, db, _ *gorm.DB) {
		deaf := db.Session(&gorm.Session{SkipDefaultTransaction: true, Context: t.Context()})
		deaf.Statement.ConnPool = deafPool{db.ConnPool}
		var team Team
		require.ErrorIs(t, deaf.Create(&team).Error, io.ErrUnexpectedEOF)
		require.Len(t, all[Team](t, db), 1)
		require.NoError(t, db.Clauses(skipIt).Create(&team).Error)
		assert.Equal(t, []Team{team}, all[Team](t, db))
	})
}

func TestGORMAnUpsertThatSkipsARowMovesNoKey(t *testing.T) {
	never := updateIt
	never.Where.Exprs = []clause.Expression{clause.Expr{SQL: "1 = 0"}}
	onEachDatabase(t, orderModels, func(t *testing.T, _, bare *gorm.DB) {
		got := requireSameAsHook(t, bare, func(r *trial) {
			r.ok(r.Create(&Order{ID: known, Name: "old"}))
			batch := named("old", "new")
			r.ok(r.Clauses(never).Create(batch))
			stored := must(gorm.G[Order](r.other).Where("id IN ?", []objectid.ID{batch[0].ID, batch[1].ID}).Find(t.Context()))(t)
			assert.Equal(t, batch[1:], stored)
		})
		assert.NotContains(t, got, "RETURNING")
	})
}

func TestGORMAConflictLeavesNoOrphan(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Order{ID: known, Name: "old", Customer: &Customer{Name: "old"}}).Error)
		parent := func() *Order { return &Order{Name: "old", Lines: []Line{{Name: "line"}}} }
		for refusal, attempts := range map[string][]error{
			"Order.ID is needed by other rows, " + notInserted: {
				db.Clauses(skipIt).Create(parent()).Error,
				db.Clauses(skipIt).Create([]*Order{family("a"), parent()}).Error,
			},
			"Customer.ID is needed by other rows, " + notInserted: {
				db.Create(&Order{Name: "a", Customer: &Customer{Name: "old"}}).Error,
				db.Create(&Order{Name: "a", Watchers: []Customer{{Name: "new"}, {Name: "old"}}}).Error,
				db.Save(&Order{ID: known, Name: "old", Customer: &Customer{Name: "old"}}).Error,
				db.Model(&Order{ID: known}).Association("Watchers").Append(&Customer{Name: "old"}),
			},
			unseen: {db.Clauses(updateIt).Create(parent()).Error},
		} {
			for i, err := range attempts {
				assert.ErrorContains(t, err, refusal, i)
			}
		}
		if db.Name() == "mysql" { // where UpdateAll can merge on any unique column
			assert.ErrorContains(t, db.Clauses(clause.OnConflict{UpdateAll: true}).Create(parent()).Error, unseen)
		}
		assert.Len(t, all[Order](t, db), 1)
		assert.Len(t, all[Customer](t, db), 1)
		assert.Empty(t, all[Line](t, db))

		if err := db.Clauses(updateIt, returnKey).Create(parent()).Error; isMySQL(db) {
			assert.ErrorContains(t, err, unseen)
		} else if assert.NoError(t, err) {
			assert.Equal(t, known, all[Line](t, db)[0].OrderID)
		}
		assert.Zero(t, orphans(t, db))
	})
}

func TestGORMARowOfTheSameBatchNeedsAKey(t *testing.T) {
	type Employee struct {
		ID     objectid.ID  `gorm:"size:24"`
		Name   string       `gorm:"size:20;uniqueIndex"`
		BossID *objectid.ID `gorm:"size:24"`
		Boss   *Employee
	}
	onEachDatabase(t, []any{&Employee{}}, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Employee{Name: "boss"}).Error)
		boss := &Employee{Name: "boss"}
		assert.ErrorContains(t, db.Clauses(skipIt).Create([]*Employee{boss, {Name: "new", Boss: boss}}).Error, notInserted)
		assert.Len(t, all[Employee](t, db), 1)
	})
}

// The plugin's README states each of these limits.

func TestGORMARetryAfterARefusalCanLeaveAnOrphan(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
		order := Order{Name: "a", Customer: &Customer{Name: "old"}}
		require.ErrorContains(t, db.Create(&order).Error, notInserted)
		require.NoError(t, db.Create(&order).Error)
		assert.Equal(t, 1, orphans(t, db))
	})
}

// No key is lost here, so the plugin does as the hook does.
func TestGORMMovesAStoredChildThatANewOneRepeats(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, _ *gorm.DB) {
		require.NoError(t, db.Create(&Order{Name: "a", Lines: []Line{{Name: "old"}}}).Error)
		second := Order{Name: "b", Lines: []Line{{Name: "old"}}}
		err := db.Create(&second).Error
		assert.Equal(t, db.Name() == "mysql", err == nil, err)
		assert.Equal(t, db.Name() == "mysql", all[Line](t, db)[0].OrderID == second.ID)
	})
}

func TestGORMARefusalLeavesTheRollbackToTheCallersTransaction(t *testing.T) {
	onEachDatabase(t, orderModels, func(t *testing.T, db, bare *gorm.DB) {
		require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
		err := db.Transaction(func(tx *gorm.DB) error {
			refusal := tx.Create(&Order{Name: "a", Watchers: []Customer{{Name: "old"}}}).Error
			assert.Len(t, all[Order](t, tx), 1)
			return refusal
		})
		assert.ErrorContains(t, err, notInserted)
		assert.Empty(t, all[Order](t, bare))
	})
}

func TestGORMCannotCountSkippedRowsWithClientFoundRows(t *testing.T) {
	for name, variable := range map[string]string{"MySQL": mySQLVariable, "MariaDB": mariaDBVariable} {
		onDatabase(t, name, orderModels, func(t *testing.T, db, _ *gorm.DB) {
			found := must(open(mysql.Open(address(t, variable) + "?clientFoundRows=true")))(t)
			defer func() { assert.NoError(t, must(found.DB())(t).Close()) }()
			require.NoError(t, db.Create(&Customer{Name: "old"}).Error)
			require.NoError(t, found.Create(&Order{Customer: &Customer{Name: "old"}}).Error)
			assert.Equal(t, 1, orphans(t, db))
		})
	}
}
