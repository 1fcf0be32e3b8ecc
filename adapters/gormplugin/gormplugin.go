// Package gormplugin fills GORM's primary keys, and repairs conditions on Binary keys.
package gormplugin

import (
	"errors"
	"reflect"

	"gorm.io/gorm"

	"github.com/objectid/objectid/internal/gormlink"
)

func init() {
	gormlink.PluginImported = true
	gormlink.BuildCondition = reflect.ValueOf((*gorm.Statement).BuildCondition).Pointer()
}

// Plugin serves primary keys of the types objectid.ID, objectid.Of and objectid.Binary.
// Pass it to db.Use. It adds no SQL, and never unsets a key. For its rules and limits, see
// https://github.com/objectid/objectid/blob/main/adapters/gormplugin/README.md.
type Plugin struct{}

// Name identifies the plugin to GORM.
func (Plugin) Name() string { return "objectid" }

// Initialize registers the plugin's callbacks. db.Use calls it.
func (Plugin) Initialize(db *gorm.DB) error {
	const first, last, repair = "*", "*", "objectid:repair_conditions"
	checkEachInsert(db)
	on := db.Callback()
	return errors.Join(
		fillAfterHooks(db),
		on.Create().Before("gorm:save_after_associations").Register("objectid:check_count", checkCount),
		on.Create().After(last).Register("objectid:finish", finishSave),

		// An update can create associated rows.
		on.Update().Before(first).Register("objectid:begin", func(db *gorm.DB) { beginSave(db.Statement) }),
		on.Update().After(last).Register("objectid:finish", finishSave),

		on.Query().Before(first).Register(repair, repairQuery),
		on.Row().Before(first).Register(repair, repairRow),
		on.Update().Before(first).Register(repair, repairWrite),
		on.Delete().Before(first).Register(repair, repairWrite),

		// A model's hooks can add conditions.
		on.Update().Before("gorm:update").Register(repair+"_again", repairWrite),
		on.Delete().Before("gorm:delete").Register(repair+"_again", repairWrite),
	)
}
