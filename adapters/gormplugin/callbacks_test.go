package gormplugin_test

import (
	"cmp"
	"errors"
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

// These tests replace gorm:create after Use.

type Seat struct {
	TenantID, ID objectid.ID `gorm:"primaryKey"`
}

// withReplacement runs test twice. Its replacement calls prepare, and then either the
// callback that it replaced or a new one of GORM's.
func withReplacement(t *testing.T, prepare func(*gorm.DB), answers []answer, test func(*testing.T, *gorm.DB, *server)) {
	for _, name := range []string{"calls the earlier callback", "drops the earlier callback"} {
		t.Run(name, func(t *testing.T) {
			db, server := connect(t, postgres, answers...)
			creates := db.Callback().Create()
			insert := creates.Get("gorm:create")
			if name == "drops the earlier callback" {
				insert = callbacks.Create(&callbacks.Config{CreateClauses: creates.Clauses})
			}
			require.NoError(t, creates.Replace("gorm:create", func(db *gorm.DB) {
				prepare(db)
				insert(db)
			}))
			test(t, db, server)
		})
	}
}

func TestAReplacementGetsWholeKeys(t *testing.T) {
	withReplacement(t, func(*gorm.DB) {}, []answer{1, 0, errors.New("refused")}, func(t *testing.T, db *gorm.DB, _ *server) {
		var created, skipped, failed Seat
		require.NoError(t, db.Create(&created).Error)
		assert.NotZero(t, created.ID)
		assert.NotZero(t, created.TenantID)

		require.NoError(t, db.Clauses(skip).Create(&skipped).Error)
		done := db.Clauses(skip).Create(&failed)
		require.Error(t, done.Error)
		assert.Zero(t, done.RowsAffected)
		assert.Equal(t, []Seat{{}, {}}, []Seat{skipped, failed})
	})
}

// The server has one answer for each statement, so a second lookup would fail.
func TestAReplacementHandlesAConflictOnce(t *testing.T) {
	answers := []answer{1, rows{{1}}, rows{{stored.Hex()}}}
	withReplacement(t, func(*gorm.DB) {}, answers, func(t *testing.T, db *gorm.DB, server *server) {
		batch, merged := make([]Page, 2), Page{}
		require.NoError(t, db.Clauses(skip).Create(batch).Error)
		assert.Equal(t, []string{"zero", "new"}, []string{kind(batch[0].ID), kind(batch[1].ID)})

		done := db.Clauses(upsert).Create(&merged)
		require.NoError(t, done.Error)
		assert.Equal(t, stored, merged.ID)
		assert.Regexp(t, "RETURNING `id`$", server.asked[2])
		assert.NotContains(t, done.Statement.Clauses, "RETURNING")
	})
}

func TestAReplacementMayAddTheConflictClause(t *testing.T) {
	addClause := func(db *gorm.DB) { db.Statement.AddClause(skip) }
	withReplacement(t, addClause, []answer{1, rows{{0}}}, func(t *testing.T, db *gorm.DB, _ *server) {
		batch := make([]Page, 2)
		require.NoError(t, db.Create(batch).Error)
		assert.Equal(t, []string{"new", "zero"}, []string{kind(batch[0].ID), kind(batch[1].ID)})
	})
}

func TestAReplacementKeepsItsOwnReturning(t *testing.T) {
	addClause := func(db *gorm.DB) { db.Statement.AddClause(clause.Returning{Columns: []clause.Column{{Name: "name"}}}) }
	withReplacement(t, addClause, []answer{rows{{stored.Hex(), "old"}}}, func(t *testing.T, db *gorm.DB, _ *server) {
		var page Page
		require.NoError(t, db.Clauses(upsert).Create(&page).Error)
		assert.Equal(t, Page{stored, "old"}, page)
	})
}

func TestACallbackFromBeforeUseSetsAPartForAReplacement(t *testing.T) {
	db, err := gorm.Open(tests.DummyDialector{}, &gorm.Config{DryRun: true, Logger: logger.Discard})
	require.NoError(t, err)
	var seat Seat
	creates := db.Callback().Create()
	require.NoError(t, creates.Before("gorm:create").Register("tenant", func(*gorm.DB) { seat.TenantID = cmp.Or(seat.TenantID, own) }))
	require.NoError(t, db.Use(gormplugin.Plugin{}))
	require.NoError(t, creates.Replace("gorm:create", callbacks.Create(&callbacks.Config{})))
	require.NoError(t, db.Create(&seat).Error)
	assert.Equal(t, own, seat.TenantID)
}

func TestNoKeyIsFilledAfterTheInsertIsRemoved(t *testing.T) {
	db, _ := connect(t, postgres)
	require.NoError(t, db.Callback().Create().Remove("gorm:create"))
	var seat Seat
	require.NoError(t, db.Create(&seat).Error)
	assert.Zero(t, seat.TenantID)
}
