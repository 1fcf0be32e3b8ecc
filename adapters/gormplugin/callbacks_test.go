package gormplugin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/callbacks"

	"github.com/objectid/objectid"
)

// These tests replace gorm:create after Use, which the docs advise against.

type Seat struct {
	TenantID, ID objectid.ID `gorm:"primaryKey"`
}

// createAndSkip replaces gorm:create, and then creates one row that is stored and one that is skipped.
func createAndSkip(t *testing.T, replace func(earlier func(*gorm.DB)) func(*gorm.DB)) (created, skipped Seat) {
	db, _ := connect(t, postgres, 1, 0)
	creates := db.Callback().Create()
	require.NoError(t, creates.Replace("gorm:create", replace(creates.Get("gorm:create"))))
	require.NoError(t, db.Create(&created).Error)
	require.NoError(t, db.Clauses(skip).Create(&skipped).Error)
	return created, skipped
}

func TestAReplacementThatCallsTheEarlierCallback(t *testing.T) {
	created, skipped := createAndSkip(t, func(earlier func(*gorm.DB)) func(*gorm.DB) {
		return func(db *gorm.DB) { earlier(db) }
	})
	assert.NotZero(t, created.ID)
	assert.NotZero(t, created.TenantID)
	assert.Zero(t, skipped)
}

func TestAReplacementThatDropsTheEarlierCallback(t *testing.T) {
	created, skipped := createAndSkip(t, func(func(*gorm.DB)) func(*gorm.DB) {
		return callbacks.Create(&callbacks.Config{})
	})
	assert.NotZero(t, created.ID)
	assert.Zero(t, created.TenantID)
	assert.NotZero(t, skipped.ID)
}
