// Package gormlink lets the GORM plugin tell the library that it is in the program.
// The plugin is a module of its own, so a released one needs these names to stay.
package gormlink

// The plugin's init function sets these.
var (
	PluginImported bool

	// BuildCondition is the address of GORM's method Statement.BuildCondition, or 0.
	BuildCondition uintptr
)
