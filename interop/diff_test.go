package interop

import (
	"strings"
	"testing"

	"github.com/go-test/deep"
	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

var differs = map[string]func(a, b any) string{
	"go-cmp": func(a, b any) string { return cmp.Diff(a, b) },
	"deep":   func(a, b any) string { return strings.Join(deep.Equal(a, b), "\n") },
}

func holdersOf(id objectid.ID) []any {
	return []any{
		struct{ V objectid.ID }{id}, struct{ V UserID }{UserID(id)}, struct{ V *objectid.ID }{&id},
		struct{ V objectid.NullID }{valid(id)}, struct{ V NullUserID }{validUser(id)},
		struct{ V objectid.Binary }{objectid.Binary{ID: id}}, struct{ V []UserID }{[]UserID{UserID(id)}},
	}
}

func TestDiffsShowWholeIDs(t *testing.T) {
	for name, diff := range differs {
		for i, holder := range holdersOf(known) {
			assert.Empty(t, diff(holder, holdersOf(known)[i]), "%s: %T", name, holder)
			got := diff(holder, holdersOf(known.Next())[i])
			assert.Contains(t, got, known.Hex(), "%s: %T", name, holder)
			assert.Contains(t, got, known.Next().Hex(), "%s: %T", name, holder)
		}
	}
}

// These inherit Equal, which must not stand for the whole struct.
type (
	namedID struct { //objectidvet:ignore it is never stored
		objectid.ID
		Name string
	}
	namedBinary struct { //objectidvet:ignore it is never stored
		objectid.Binary
		Name string
	}
)

func TestAStructThatEmbedsAnIDIsComparedInFull(t *testing.T) {
	key := objectid.Binary{ID: known}
	for name, diff := range differs {
		assert.Contains(t, diff(namedID{known, "ada"}, namedID{known, "bob"}), "bob", name)
		assert.Contains(t, diff(&namedBinary{key, "ada"}, &namedBinary{key, "bob"}), "bob", name)
		assert.NotEmpty(t, diff(namedID{known, "ada"}, namedID{known.Next(), "ada"}), name)
		assert.Empty(t, diff(namedID{known, "ada"}, namedID{known, "ada"}), name)
	}
}
