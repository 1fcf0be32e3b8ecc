package objectid

import "github.com/objectid/objectid/internal/gormlink"

// GormDataType makes GORM migrate ID, *ID and sql.Null[ID] to text columns.
func (ID) GormDataType() string { return "string" }

// GormDataType makes GORM migrate Binary to a binary column. GORM calls it when it first
// reads a model that has a Binary field.
//
// It panics unless the program imports
// [github.com/objectid/objectid/adapters/gormplugin]. GORM alone takes a Binary in a
// condition for a list of 12 numbers, so Delete(&Row{}, key) could delete every row.
func (Binary) GormDataType() string {
	if !gormlink.PluginImported {
		panic("objectid: GORM misreads a Binary in a condition, and could delete every row: " +
			"import github.com/objectid/objectid/adapters/gormplugin, from the same release as objectid, " +
			"and call db.Use(gormplugin.Plugin{})")
	}
	return "bytes"
}
