// Package gormlink holds what the library knows of GORM, which it does not import:
// whether the plugin is in the program, and whether GORM is the caller.
package gormlink

import "database/sql/driver"

// The plugin's init function sets these. It is a module of its own, so a released
// plugin needs their names and types to stay.
var (
	PluginImported bool

	// BuildCondition is the address of GORM's method Statement.BuildCondition, or 0.
	BuildCondition uintptr
)

// UnsplitBytes is what a Binary's Value gives to BuildCondition. That method would split
// a slice into a list of keys. After any other result, it uses the Binary itself.
type UnsplitBytes string

// Value returns the bytes.
func (b UnsplitBytes) Value() (driver.Value, error) { return []byte(b), nil }
