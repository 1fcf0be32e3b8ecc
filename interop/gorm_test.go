package interop

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/objectid/objectid"
)

type Account struct {
	ID      objectid.ID `gorm:"primaryKey"`
	Owner   *objectid.ID
	Manager sql.Null[objectid.ID]
	Device  objectid.Binary
}

func openGORM(t *testing.T) *gorm.DB {
	db := must(gorm.Open(postgres.Open(address(t, postgresVariable)), &gorm.Config{Logger: logger.Discard}))(t)
	t.Cleanup(func() {
		assert.NoError(t, db.Migrator().DropTable(&Account{}))
		assert.NoError(t, must(db.DB())(t).Close())
	})
	require.NoError(t, db.AutoMigrate(&Account{}))
	return db
}

func TestGORMMigrates(t *testing.T) {
	types := map[string]string{}
	for _, c := range must(openGORM(t).Migrator().ColumnTypes(&Account{}))(t) {
		types[c.Name()] = c.DatabaseTypeName()
	}
	assert.Equal(t, map[string]string{"id": "text", "owner": "text", "manager": "text", "device": "bytea"}, types)
}

func TestGORMCreatesFindsAndDeletes(t *testing.T) {
	db := openGORM(t)
	accounts := []Account{
		{objectid.New(), &known, sql.Null[objectid.ID]{V: known, Valid: true}, objectid.Binary{ID: known}},
		{ID: objectid.New()}, {ID: objectid.New()}, {ID: objectid.New()},
	}
	require.NoError(t, db.Create(&accounts).Error)
	for _, want := range accounts {
		var byCondition, byKey Account
		byStruct := Account{ID: want.ID}
		require.NoError(t, db.First(&byCondition, "id = ?", want.ID).Error)
		require.NoError(t, db.First(&byKey, want.ID).Error)
		require.NoError(t, db.First(&byStruct).Error)
		assert.Equal(t, []Account{want, want, want}, []Account{byCondition, byKey, byStruct})
	}

	var found []Account
	require.NoError(t, db.Order("id").Find(&found, "id IN ?", []objectid.ID{accounts[0].ID, accounts[1].ID}).Error)
	assert.Equal(t, accounts[:2], found)

	require.NoError(t, db.Delete(&accounts[0]).Error)
	require.NoError(t, db.Delete(&Account{}, "id = ?", accounts[1].ID).Error)
	require.NoError(t, db.Delete(&Account{}, accounts[2].ID).Error)
	require.NoError(t, db.Find(&found).Error)
	assert.Equal(t, accounts[3:], found)
}
