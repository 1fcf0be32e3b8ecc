package defined

import "github.com/objectid/objectid"

// The cure keeps a label only if the alias would still be a type apart.

type book struct{}

type (
	Itself  objectid.Of[Itself] // want `write type Itself = objectid.Of\[T\], where T is what it identifies$`
	DraftID objectid.Of[book]   // want `write type DraftID = objectid.Of\[T\]`
	FinalID objectid.Of[book]   // want `write type FinalID = objectid.Of\[T\]`
)
