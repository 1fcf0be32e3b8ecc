// Package gormplugin fills GORM's primary keys, and repairs conditions on Binary keys:
//
//	err := db.Use(gormplugin.Plugin{})
package gormplugin

import (
	"errors"
	"reflect"

	"gorm.io/gorm"

	"github.com/objectid/objectid/internal/gormlink"
)

func init() { gormlink.PluginImported = true }

// Plugin serves primary keys of the types objectid.ID, objectid.Of and objectid.Binary.
// It makes a Binary that is given as a condition select its own row, as in
// Delete(&Row{}, key). For a create, it has three rules:
//
//   - It fills unset keys.
//   - As with an auto-increment key, a key that was not stored ends as zero. To GORM, a
//     zero key is no condition.
//   - To learn what was stored, it may add RETURNING or run a SELECT, also for GORM's own
//     association saves.
//
// Most programs need only a BeforeCreate hook. For when to use the plugin, and what can go
// wrong, see https://github.com/objectid/objectid/blob/main/adapters/gormplugin/README.md.
type Plugin struct{}

// Name identifies the plugin to GORM.
func (Plugin) Name() string { return "objectid" }

// Initialize registers the plugin's callbacks. db.Use calls it.
func (Plugin) Initialize(db *gorm.DB) error {
	const first, last, repair = "*", "*", "objectid:repair_conditions"
	on := db.Callback()
	return errors.Join(
		wrap(db, "gorm:before_create", fillMainKeys),
		wrap(db, "gorm:create", insertRows),
		surroundReplacement(db),
		on.Create().After(last).Register("objectid:finish", finishSave),

		// An update can create associated rows.
		on.Update().Before(first).Register("objectid:begin", func(db *gorm.DB) { saveOf(db.Statement) }),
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

// wrap puts around in the place of one of GORM's create callbacks, unless the
// application has removed that. No other callback can then come between the two.
func wrap(db *gorm.DB, name string, around func(db *gorm.DB, original func(*gorm.DB))) error {
	original := db.Callback().Create().Get(name)
	if original == nil {
		return nil
	}
	return db.Callback().Create().Replace(name, func(db *gorm.DB) { around(db, original) })
}

// surroundReplacement runs the two halves of insertRows on either side of gorm:create, if
// the application replaces our wrapper with a callback of its own.
func surroundReplacement(db *gorm.DB) error {
	creates := db.Callback().Create()
	wrapper := creates.Get("gorm:create")
	if wrapper == nil {
		return nil
	}
	before := func(db *gorm.DB) {
		now := creates.Get("gorm:create")
		if now != nil && reflect.ValueOf(now).Pointer() != reflect.ValueOf(wrapper).Pointer() {
			saveOf(db.Statement).beforeInsert(db)
		}
	}
	after := func(db *gorm.DB) { saveOf(db.Statement).afterInsert(db) }
	return errors.Join(creates.Before("gorm:create").Register("objectid:before_insert", before),
		creates.Before("gorm:save_after_associations").Register("objectid:after_insert", after))
}
