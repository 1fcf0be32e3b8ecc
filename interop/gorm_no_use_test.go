package interop

import (
	"database/sql"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
)

// These tests show what a program gets that imports the plugin and forgets db.Use.

// Binary finds its caller on the stack, which each of these flags changes.
func TestGORMABareKeyHitsItsRowWithoutUse(t *testing.T) {
	needSQLServers(t)
	for _, c := range []struct{ gormOf, flag string }{
		{oldestGORM, "-trimpath=false"}, {newestGORM, "-gcflags=all=-l"}, {newestGORM, "-race"}, {newestGORM, "-ldflags=-s"},
	} {
		t.Run(c.flag, func(t *testing.T) {
			program := buildWithGORM(t, "testdata/gorm_no_use.txt", c.gormOf, c.flag)
			assert.Equal(t, strings.Repeat("256\n", 4*3), in(t, ".")(program))
		})
	}
}

// The plugin's README lists these.
func TestGORMStillMisreadsSomeKeysWithoutUse(t *testing.T) {
	onDatabase(t, "MariaDB", []any{&Row{}}, func(t *testing.T, db, bare *gorm.DB) {
		a, b := addRows(t, db)
		var rows []Row
		require.NoError(t, bare.Find(&rows, []objectid.Binary{a, b}).Error)
		assert.Empty(t, rows, "a slice matches nothing")
		require.NoError(t, bare.Not([]objectid.Binary{a, b}).Find(&rows).Error)
		assert.Len(t, rows, len(names(t, db)), "so its negation matches everything")

		require.NoError(t, bare.Unscoped().Delete(&Row{}, sql.Null[objectid.Binary]{V: b, Valid: true}).Error)
		assert.Empty(t, names(t, db), "a key that another type's Value passes on is split")
	})
}
