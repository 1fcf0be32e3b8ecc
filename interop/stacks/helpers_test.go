package stacks

import (
	"strings"

	"github.com/objectid/objectid"
)

var known = objectid.MustParse("4e71009ce0395a172f000001")

type holder[T any] struct{ Ref T }

// withID replaces each H in text with the known ID.
func withID(text string) string { return strings.ReplaceAll(text, "H", known.Hex()) }
