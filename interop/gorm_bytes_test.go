package interop

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
)

// These tests put an ID's bytes in a map condition, where GORM splits them into numbers.

// A Sensor has its ID in each type of column.
type Sensor struct {
	ID         objectid.Binary `gorm:"size:12"`
	Pointer    *objectid.Binary
	Plain      objectid.ID
	Typed      UserID
	Maybe      objectid.NullID
	MaybeTyped NullUserID
	Generic    sql.Null[objectid.ID]
	Level      int
}

type columns = map[string]any

// withSensors runs test on each database. The sensors have the levels 0 to 5.
func withSensors(t *testing.T, test func(t *testing.T, db, bare *gorm.DB)) {
	onEachDatabase(t, []any{&Sensor{}}, func(t *testing.T, db, bare *gorm.DB) {
		for level := range 6 {
			id := nthID(level)
			id[0] = 0x6a // so that MariaDB reads the bytes as the number 0
			key, generic := objectid.Binary{ID: id}, sql.Null[objectid.ID]{V: id, Valid: true}
			require.NoError(t, db.Create(&Sensor{key, &key, id, UserID(id), valid(id), validUser(id), generic, level}).Error)
		}
		test(t, db, bare)
	})
}

// readKey returns a sensor's key as GORM reads it into a map.
func readKey(t *testing.T, db *gorm.DB, level int) []byte {
	row := columns{}
	require.NoError(t, db.Model(&Sensor{}).Where("level = ?", level).Take(&row).Error)
	require.IsType(t, []byte{}, row["id"])
	return row["id"].([]byte)
}

func levels(t *testing.T, db *gorm.DB) (found []int) {
	t.Helper()
	require.NoError(t, db.Model(&Sensor{}).Order("level").Pluck("level", &found).Error)
	return found
}

func TestGORMBytesInAMapHitTheirOwnRows(t *testing.T) {
	withSensors(t, func(t *testing.T, db, bare *gorm.DB) {
		one, two := readKey(t, db, 1), readKey(t, db, 2)
		for _, name := range []string{"id", "pointer", "plain", "typed", "maybe", "maybe_typed", "generic"} {
			for _, column := range []string{name, "sensors." + name} {
				first := columns{column: one}
				assert.Equal(t, []int{1}, levels(t, db.Where(first)), column)
				assert.Equal(t, []int{1, 2}, levels(t, db.Where(first).Or(columns{column: two})), column)
				if both := db.Where(columns{column: [][]byte{one, two}}); name == "id" || name == "pointer" {
					assert.Equal(t, []int{1, 2}, levels(t, both), column)
				} else {
					assert.ErrorContains(t, both.Find(&[]Sensor{}).Error, "pass an objectid.ID", column)
				}
				assert.Equal(t, []int{0, 2, 3, 4, 5}, levels(t, db.Not(first)), column)
				assert.Equal(t, []int{1}, levels(t, db.Group("level").Group(name).Having(first)), column)
				assert.Equal(t, []int{1}, levels(t, db.Where("level IN (?)", db.Model(&Sensor{}).Select("level").Where(first))), column)

				tx := db.Begin()
				assert.EqualValues(t, 1, tx.Where(columns{column: two}).Delete(&Sensor{}).RowsAffected, column)
				assert.EqualValues(t, 4, tx.Not(first).Delete(&Sensor{}).RowsAffected, column)
				assert.EqualValues(t, 1, tx.Model(&Sensor{}).Where(first).Update("level", 9).RowsAffected, column)
				assert.Equal(t, []int{9}, levels(t, tx), column)
				assert.Len(t, levels(t, bare), 6, "a second connection")
				require.NoError(t, tx.Rollback().Error)
			}
		}

		var created Sensor
		require.NoError(t, db.FirstOrCreate(&created, columns{"id": known[:], "maybe": known[:]}).Error)
		assert.Equal(t, Sensor{ID: objectid.Binary{ID: known}, Maybe: valid(known)}, created)
	})
}

// On SQLite, such a key is a string.
func TestGORMAKeyReadWithNoModelHitsItsOwnRow(t *testing.T) {
	withSensors(t, func(t *testing.T, db, _ *gorm.DB) {
		var rows []columns
		require.NoError(t, db.Table("sensors").Order("level").Find(&rows).Error)
		assert.Equal(t, []int{1, 2}, levels(t, db.Where(columns{"id": []any{rows[1]["id"], rows[2]["id"]}})))
		require.NoError(t, db.Not(columns{"id": rows[1]["id"]}).Delete(&Sensor{}).Error)
		assert.Equal(t, []int{1}, levels(t, db))
	})
}

func TestGORMBytesInAMapAreRefusedWithNoModel(t *testing.T) {
	withSensors(t, func(t *testing.T, db, _ *gorm.DB) {
		key := readKey(t, db, 1)
		assert.ErrorContains(t, db.Table("sensors").Not(columns{"id": key}).Delete(nil).Error, `Where("id = ?", key)`)
		assert.ErrorContains(t, db.Table("sensors").Where(columns{"id": key}).Row().Scan(), `Where("id = ?", key)`)
		assert.Len(t, levels(t, db), 6)

		require.NoError(t, db.Table("sensors").Where("id = ?", key).Delete(nil).Error)
		assert.Equal(t, []int{0, 2, 3, 4, 5}, levels(t, db))
	})
}

func TestGORMAListOfSmallNumbersStaysAList(t *testing.T) {
	withSensors(t, func(t *testing.T, db, _ *gorm.DB) {
		odd := []uint8{1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23}
		for _, column := range []string{"level", "sensors.level"} {
			assert.Equal(t, []int{1, 3, 5}, levels(t, db.Where(columns{column: odd})))
			assert.Equal(t, []int{0, 2, 4}, levels(t, db.Not(columns{column: odd})))
		}
	})
}
