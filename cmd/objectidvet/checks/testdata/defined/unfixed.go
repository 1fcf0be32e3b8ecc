package defined

import "github.com/objectid/objectid"

// None of these gets a fix, so this file has no golden one.

type (
	book  struct{}
	event struct{}
	shop  struct{}
)

type (
	Itself   objectid.Of[Itself] // want `write type Itself = objectid.Of\[T\], where T is what it identifies$`
	DraftID  objectid.Of[book]   // want `write type DraftID = objectid.Of\[T\]`
	FinalID  objectid.Of[book]   // want `write type FinalID = objectid.Of\[T\]`
	Embedded objectid.Of[event]  // want `write type Embedded = objectid.Of\[event\]`
	InACase  objectid.Of[shop]   // want `write type InACase = objectid.Of\[shop\]`
)

type Event struct {
	Embedded
	Name string
}

func isShop(v any) bool {
	switch v.(type) {
	case *InACase, *objectid.Of[shop]:
		return true
	}
	return false
}
