package objectid_test

import (
	"database/sql/driver"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/internal/gormlink"
)

type gormTyped interface{ GormDataType() string }

func TestGORMTakesTextIDsWithoutThePlugin(t *testing.T) {
	for _, id := range []gormTyped{known, userID(known), objectid.NullID{}, nullUserID{}} {
		assert.Equal(t, "string", id.GormDataType(), "%T", id)
	}
}

func TestGORMTakesBinaryOnlyWithThePlugin(t *testing.T) {
	type wrapper struct{ objectid.Binary }
	t.Cleanup(func() { gormlink.PluginImported = false })
	for _, id := range []gormTyped{objectid.Binary{}, &objectid.Binary{}, wrapper{}} {
		gormlink.PluginImported = false
		func() {
			defer func() { assert.Contains(t, recover(), "db.Use(gormplugin.Plugin{})", "%T", id) }()
			id.GormDataType()
		}()

		gormlink.PluginImported = true
		assert.Equal(t, "bytes", id.GormDataType(), "%T", id)
	}
}

// buildCondition stands in for GORM's method.
//
//go:noinline
func buildCondition(key driver.Valuer) driver.Value {
	value, _ := key.Value()
	return value
}

func TestBinaryStaysWholeOnlyForGORMsConditions(t *testing.T) {
	type wrapper struct{ objectid.Binary }
	key := objectid.Binary{ID: known}
	assert.Equal(t, known[:], buildCondition(key), "with no plugin")

	gormlink.BuildCondition = reflect.ValueOf(buildCondition).Pointer()
	t.Cleanup(func() { gormlink.BuildCondition = 0 })
	for _, form := range []driver.Valuer{key, &key, wrapper{key}} {
		whole, ok := buildCondition(form).(driver.Valuer)
		require.True(t, ok, "%T", form)
		assert.NotEqual(t, reflect.Slice, reflect.TypeOf(whole).Kind())
		for _, valuer := range []driver.Valuer{form, whole} {
			value, err := valuer.Value()
			require.NoError(t, err)
			assert.Equal(t, known[:], value, "%T", valuer)
		}
	}
}
