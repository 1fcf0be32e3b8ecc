package gormlink

import (
	"runtime"
	"strings"
	"sync"
)

// callSites maps a return address to whether it lies in BuildCondition. A program has
// few of them, and to look up a function's name is slow.
var callSites sync.Map

// CalledByBuildCondition reports whether BuildCondition called the function that asks.
// The runtime does not count the wrappers that lead there from a pointer or an outer struct.
func CalledByBuildCondition() bool {
	var returnTo [1]uintptr
	runtime.Callers(3, returnTo[:]) // skip Callers, this function and the one that asks
	if answer, ok := callSites.Load(returnTo[0]); ok {
		return answer.(bool)
	}
	// Under -buildmode=plugin, the host and each Go plugin have a copy of BuildCondition.
	// The copies share only their name. An obfuscator changes that, so it is no constant.
	answer := functionAt(returnTo[0]-1) == functionAt(BuildCondition)
	callSites.Store(returnTo[0], answer)
	return answer
}

// IsReadingARelation reports whether GORM's method parseRelation is among the callers.
func IsReadingARelation() bool {
	for depth := 1; ; depth++ {
		pc, _, _, ok := runtime.Caller(depth)
		if !ok {
			return false
		}
		if strings.HasSuffix(functionAt(pc), ".parseRelation") {
			return true
		}
	}
}

func functionAt(pc uintptr) string { return runtime.FuncForPC(pc).Name() }
