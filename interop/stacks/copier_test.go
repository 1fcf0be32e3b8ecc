package stacks

import (
	"testing"

	"github.com/jinzhu/copier"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

func assertCopies[To, From any](t *testing.T, want To, from From) {
	var to holder[To]
	require.NoError(t, copier.Copy(&to, &holder[From]{from}))
	assert.Equal(t, want, to.Ref, "from %T", from)
}

func assertCopiesToEveryType[From any](t *testing.T, from From) {
	assertCopies(t, known, from)
	assertCopies(t, notes.ID(known), from)
	assertCopies(t, objectid.Binary{ID: known}, from)
	assertCopies(t, known.OrNull(), from)
	assertCopies(t, notes.ID(known).OrNull(), from)
}

func TestCopierKeepsTheValue(t *testing.T) {
	assertCopiesToEveryType(t, known)
	assertCopiesToEveryType(t, &known)
	assertCopiesToEveryType(t, notes.ID(known))
	assertCopiesToEveryType(t, objectid.Binary{ID: known})
	assertCopiesToEveryType(t, known.OrNull())
	assertCopiesToEveryType(t, notes.ID(known).OrNull())
	assertCopies(t, notes.NullID{}, objectid.NullID{ID: known}) //objectidvet:ignore an ID that is not Valid
	assertCopies(t, objectid.ID{}, objectid.NullID{ID: known})  //objectidvet:ignore an ID that is not Valid
}

func TestCopierDoesNotClearAPlainID(t *testing.T) {
	to := holder[objectid.ID]{known}
	require.NoError(t, copier.Copy(&to, &holder[objectid.NullID]{}))
	assert.Equal(t, known, to.Ref, "the docs warn of this")
}
