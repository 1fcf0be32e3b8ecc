package objectid

import (
	"database/sql/driver"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/objectid/objectid/internal/gormlink"
)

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
	if gormIsReadingARelation() {
		message := needsGORMPlugin + "\n\n" + string(debug.Stack())
		go func() { panic(message) }()
		select {}
	}
	panic(needsGORMPlugin)
}

// A wholeKey is what a Binary's Value gives to GORM's BuildCondition. That method takes
// a slice for a list of keys. After any other result, it uses the Binary itself.
type wholeKey string

func (k wholeKey) Value() (driver.Value, error) { return []byte(k), nil }

// gormIsBuildingACondition reports whether BuildCondition called Value. The runtime
// does not count the wrappers that lead there from a pointer or an outer struct.
func gormIsBuildingACondition() bool {
	var returnTo [1]uintptr
	runtime.Callers(3, returnTo[:]) // skip Callers, this function and Value
	caller := runtime.FuncForPC(returnTo[0] - 1)
	return caller != nil && caller.Entry() == gormlink.BuildCondition
}

// gormIsReadingARelation reports whether GORM's method parseRelation is among the callers.
func gormIsReadingARelation() bool {
	for depth := 1; ; depth++ {
		pc, _, _, ok := runtime.Caller(depth)
		if !ok {
			return false
		}
		if strings.HasSuffix(runtime.FuncForPC(pc).Name(), ".parseRelation") {
			return true
		}
	}
}
