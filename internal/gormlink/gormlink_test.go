package gormlink_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid/internal/gormlink"
)

// These stand in for GORM's types, and their methods for GORM's.
type (
	statement struct{}
	schema    struct{}
)

//go:noinline
func (*statement) BuildCondition(ask func() bool) bool { return ask() }

//go:noinline
func (*statement) AddVar(ask func() bool) bool { return ask() }

func (*schema) parseRelation(ask func() bool) bool { return ask() }

// The two assignments are those of the released plugin. They must go on compiling,
// and must be all that the library needs.
func TestWhatAReleasedPluginSetsIsEnough(t *testing.T) {
	gormlink.PluginImported = true
	gormlink.BuildCondition = reflect.ValueOf((*statement).BuildCondition).Pointer()

	var s statement
	ask := func() bool { return gormlink.CalledByBuildCondition() }
	for range 2 { // the second answers are remembered ones
		assert.True(t, s.BuildCondition(ask))
		assert.False(t, s.AddVar(ask))
		assert.False(t, s.BuildCondition(func() bool { return s.AddVar(ask) }), "only the direct caller counts")
	}
}

func TestARelationIsFoundAtAnyDepth(t *testing.T) {
	var askFrom func(depth int) bool
	askFrom = func(depth int) bool {
		if depth == 0 {
			return gormlink.IsReadingARelation()
		}
		return askFrom(depth - 1)
	}
	assert.False(t, askFrom(100))
	assert.True(t, new(schema).parseRelation(func() bool { return askFrom(100) }))
}
