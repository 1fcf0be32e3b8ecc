package objectid

import (
	"database/sql/driver"
	"fmt"
)

// Value stores id in SQL as 24 hex digits, never as NULL. For a binary column
// use [Binary].
func (id ID) Value() (driver.Value, error) { return id.Hex(), nil }

// Scan reads 24 hex digits from a string or a []byte, or 12 bytes from a []byte.
// NULL is an error: scan a nullable column into a [NullID].
//
// It also takes this package's types, or any other [driver.Valuer], for the value
// that it would store. Libraries that copy between structs rely on that.
func (id *ID) Scan(src any) error {
	src, err := storedValue(src)
	if err != nil {
		return err
	}
	switch src := src.(type) {
	case string:
		return id.store(Parse(src))
	case []byte:
		return setRawOrHex(id, src)
	case nil:
		return fmt.Errorf("%w: cannot scan NULL into an ID; use objectid.NullID, *objectid.ID or sql.Null[objectid.ID]", ErrInvalid)
	case int64, float64:
		return invalid(fmt.Sprint(src), fmt.Sprintf("cannot scan a number (%T); the column must be text or binary", src))
	}
	return fmt.Errorf("%w: cannot scan %T, want a string or []byte", ErrInvalid, src)
}

// storedValue returns src, or if that is a Valuer, what it would store.
func storedValue(src any) (any, error) {
	if _, ok := src.(driver.Valuer); !ok {
		return src, nil
	}
	value, err := driver.DefaultParameterConverter.ConvertValue(src) // NULL for a nil pointer
	if err != nil {
		return nil, fmt.Errorf("%w: cannot scan %T: %w", ErrInvalid, src, err)
	}
	return value, nil
}

// Binary is an ID that SQL stores as 12 raw bytes. Its other encodings are those
// of ID. Every value compared with a binary column must be a Binary too, even a
// result of [MinAt] or Next: any other type silently matches the wrong rows. For an
// optional value, use a *Binary.
//
// With GORM, it needs [github.com/objectid/objectid/adapters/gormplugin].
type Binary struct{ ID }

// Value stores b in SQL as 12 bytes, never as NULL.
func (b Binary) Value() (driver.Value, error) { return b.ID[:], nil }

// Bind reads what [ID.UnmarshalParam] does. Servers made by oapi-codegen call it.
func (b *Binary) Bind(s string) error { return b.UnmarshalParam(s) }

// Format is like [ID.Format].
func (b Binary) Format(f fmt.State, verb rune) {
	if isGoSyntax(f, verb) {
		printAs(f, 's', fmt.Sprintf("objectid.Binary{ID:%#v}", b.ID))
		return
	}
	b.ID.Format(f, verb)
}
