// Package gormplugin makes IDs safe as GORM's primary keys:
//
//	err := db.Use(gormplugin.Plugin{})
package gormplugin

import (
	"errors"

	"gorm.io/gorm"
)

// Plugin fills primary keys of the types objectid.ID, objectid.Of and objectid.Binary.
//
// Until the database reports a conflict, a program does with the plugin just what it
// does with a BeforeCreate hook that sets the key. It runs the same statements, takes
// the same locks and needs the same privileges. These are the exceptions:
//
//   - It also fills maps, and works under SkipHooks. It leaves a key alone if that is a
//     foreign key, has a default, or is left out by Select or Omit.
//   - A failed INSERT makes its keys zero again. A later rollback does not.
//   - If a conflict would not show in the count of rows, it adds the key to RETURNING.
//     Where that cannot work, it looks the keys up after the INSERT. Both need the
//     privilege to SELECT the key.
//   - FirstOrCreate and FirstOrInit give the new row a key that is their condition.
//
// After a conflict, an upsert's key becomes the stored row's, if RETURNING can read it.
// Otherwise the key ends as zero, and Create fails if an associated row needs it.
//
// A Binary given as a condition selects its own row, as in Delete(&Row{}, key). GORM
// also misreads a slice of Binary keys, or of structs that embed an ID, and the result
// looks like a correct condition. The plugin refuses it only if the model's key is of
// such a type, or if a write could touch other rows. The error names the cure.
//
// Call Use after any code that registers or replaces callbacks. If you replace gorm:create
// later, your callback must call the one that it replaces. Otherwise conflicts are not
// handled, and in a composite key only the field named ID is filled.
//
// The details are at https://github.com/objectid/objectid/blob/main/docs/sql.md#gorm.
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
