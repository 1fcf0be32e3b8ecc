package objectid_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
