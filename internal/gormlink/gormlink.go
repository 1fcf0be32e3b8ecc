// Package gormlink lets the GORM plugin tell the library that it is in the program.
// The plugin is a module of its own, so a released one needs this name to stay.
package gormlink

// PluginImported is set by the plugin's init function.
var PluginImported bool
