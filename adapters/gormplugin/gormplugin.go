// Package gormplugin makes IDs safe as GORM's primary keys:
//
//	err := db.Use(gormplugin.Plugin{})
package gormplugin

import (
	"errors"

	"gorm.io/gorm"
)

// Plugin serves keys of the types objectid.ID, objectid.Of and objectid.Binary. Its
// rule is that a correct program behaves as it does without the plugin, apart from the
// keys that the plugin fills and the few conditions that it refuses.
//
// Create gives each unset primary key a new ID, after the BeforeCreate hook. It skips
// a key that is a foreign key, has a default, or is left out by Select or Omit. If the
// row conflicts with a stored one, its key becomes the stored row's, or else zero
// again. Create fails if an associated row needs a key that is zero. A failed INSERT
// makes its keys zero again too, but a later rollback does not.
//
// A Binary given as a condition selects its own row, as in Delete(&Row{}, key). GORM
// also misreads a slice of Binary keys, or of structs that embed an ID, and the result
// looks like a correct condition. The plugin refuses it only if the model's key is of
// such a type, or if a write could touch other rows. The error names the cure.
//
// The traps that remain are at https://github.com/objectid/objectid/blob/main/docs/sql.md#gorm.
type Plugin struct{}

// Name identifies the plugin to GORM.
func (Plugin) Name() string { return "objectid" }

// Initialize registers the plugin's callbacks. db.Use calls it.
func (Plugin) Initialize(db *gorm.DB) error {
	const first, associations, repair = "*", "gorm:save_before_associations", "objectid:repair_conditions"
	on := db.Callback()
	return errors.Join(
		on.Create().Before(associations).Register("objectid:fill_keys", fillKeys),
		on.Create().Before("gorm:create").Register("objectid:ask_for_keys", askForStoredKeys),
		on.Create().Before("gorm:save_after_associations").Register("objectid:check_keys", checkKeys),
		on.Update().Before(associations).Register("objectid:note_owner", noteOwner),

		on.Query().Before(first).Register(repair, repairQuery),
		on.Row().Before(first).Register(repair, repairRow),
		on.Update().Before(first).Register(repair, repairWrite),
		on.Delete().Before(first).Register(repair, repairWrite),

		// A model's hooks can add conditions.
		on.Update().Before("gorm:update").Register(repair+"_again", repairWrite),
		on.Delete().Before("gorm:delete").Register(repair+"_again", repairWrite),
	)
}
