package objectid

import (
	"database/sql/driver"
	"fmt"
)

// Value stores id in SQL as 24 hex digits, never as NULL. For a binary column
// use [Binary].
func (id ID) Value() (driver.Value, error) { return id.Hex(), nil }

// Scan reads 24 hex digits from a string or a []byte, or 12 bytes from a []byte.
// NULL is an error: scan a nullable column into *ID or sql.Null[ID].
func (id *ID) Scan(src any) error {
	switch src := src.(type) {
	case string:
		return id.store(Parse(src))
	case []byte:
		switch len(src) {
		case rawLen:
			return id.store(FromBytes(src))
		case hexLen:
			return id.store(parseBytes(src))
		}
		return invalid(src, fmt.Sprintf("%d bytes, want %d bytes or %d hex digits", len(src), rawLen, hexLen))
	case nil:
		return fmt.Errorf("%w: cannot scan NULL into an ID; use *objectid.ID or sql.Null[objectid.ID]", ErrInvalid)
	case int64, float64:
		return invalid(fmt.Sprint(src), fmt.Sprintf("cannot scan a number (%T); the column must be text or binary", src))
	}
	return fmt.Errorf("%w: cannot scan %T, want a string or []byte", ErrInvalid, src)
}

// GormDataType makes GORM migrate ID, *ID and sql.Null[ID] to text columns.
func (ID) GormDataType() string { return "string" }

// Binary is an ID that SQL stores as 12 raw bytes. Its other encodings are those
// of ID.
type Binary struct{ ID }

// Value stores b in SQL as 12 bytes, never as NULL.
func (b Binary) Value() (driver.Value, error) { return b.ID[:], nil }

// GormDataType makes GORM migrate Binary to a binary column.
func (Binary) GormDataType() string { return "bytes" }
