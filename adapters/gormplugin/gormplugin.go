// Package gormplugin makes IDs safe as GORM's primary keys:
//
//	err := db.Use(gormplugin.Plugin{})
package gormplugin

import (
	"errors"

	"gorm.io/gorm"
)

// Plugin does two things for keys of the types objectid.ID, objectid.Of and
// objectid.Binary.
//
// On create, it gives each unset primary key a new ID, in batches and associations
// too. That happens after the model's BeforeCreate hook. It leaves alone a key that
// is a foreign key, has a default in the database, or is left out by Select or Omit.
//
// In queries, updates and deletes, it makes a Binary given as a condition select its
// own row, as in Delete(&Row{}, key). What it cannot repair fails before any SQL runs:
//
//   - a slice of several Binary keys, or of structs that embed an ID. Write
//     Where("id IN ?", keys) instead.
//   - a key with no model to give its column's type, as after Table. Write
//     Where("id = ?", key) instead.
//
// In a subquery, GORM drops that error, and the database reports a syntax error.
type Plugin struct{}

// Name identifies the plugin to GORM.
func (Plugin) Name() string { return "objectid" }

// Initialize registers the plugin's callbacks. db.Use calls it.
func (Plugin) Initialize(db *gorm.DB) error {
	const first, repair = "*", "objectid:repair_conditions"
	on := db.Callback()
	return errors.Join(
		on.Create().Before("gorm:save_before_associations").Register("objectid:fill_keys", fillKeys),
		on.Query().Before(first).Register(repair, repairConditions),
		on.Row().Before(first).Register(repair, repairConditions),
		on.Update().Before(first).Register(repair, repairConditions),
		on.Delete().Before(first).Register(repair, repairConditions),
	)
}
