package objectid

import (
	"database/sql/driver"
	"fmt"
	"runtime/debug"

	"github.com/objectid/objectid/internal/gormlink"
)

// Binary is an ID that SQL stores as 12 raw bytes. Its other encodings are those
// of ID. Every value compared with a binary column must be a Binary too, even a
// result of [MinAt] or Next: any other type silently matches the wrong rows. For an
// optional value, use a *Binary.
//
// With GORM, it needs [github.com/objectid/objectid/adapters/gormplugin].
type Binary struct {
	ID `json:"" structs:"-"` // for go-zero and fatih/structs: see null.go
}

// Value stores b in SQL as 12 bytes, never as NULL.
func (b Binary) Value() (driver.Value, error) {
	if gormlink.BuildCondition != 0 && gormlink.CalledByBuildCondition() {
		return gormlink.UnsplitBytes(b.ID[:]), nil
	}
	return b.ID[:], nil
}

const needsGORMPlugin = "objectid: GORM misreads a Binary in a condition, and could delete every row: " +
	"import github.com/objectid/objectid/adapters/gormplugin, from the same release as objectid, " +
	"and call db.Use(gormplugin.Plugin{})"

// GormDataType makes GORM migrate Binary to a binary column. GORM calls it when it first
// reads a model that has a Binary field.
//
// It panics unless the program imports
// [github.com/objectid/objectid/adapters/gormplugin]. GORM alone takes a Binary in a
// condition for a list of 12 numbers, so Delete(&Row{}, key) could delete every row.
// If GORM came to the model through another model's relation, the panic ends the program,
// even one that recovers.
func (Binary) GormDataType() string {
	if gormlink.PluginImported {
		return "bytes"
	}
	// GORM caches a model before it reads the relations. A server that recovered here would
	// go on with half of that model, and its soft deletes could become real ones.
	if gormlink.IsReadingARelation() {
		message := needsGORMPlugin + "\n\n" + string(debug.Stack())
		go func() { panic(message) }()
		select {}
	}
	panic(needsGORMPlugin)
}

// Bind reads what [ID.UnmarshalParam] does. Servers made by oapi-codegen call it.
func (b *Binary) Bind(s string) error { return b.UnmarshalParam(s) }

// UnmarshalYAML reads what [ID.UnmarshalText] does, and refuses a map.
func (b *Binary) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(b, unmarshal) }

// Format is like [ID.Format].
func (b Binary) Format(f fmt.State, verb rune) {
	if isGoSyntax(f, verb) {
		printAs(f, 's', fmt.Sprintf("objectid.Binary{ID:%#v}", b.ID))
		return
	}
	b.ID.Format(f, verb)
}
