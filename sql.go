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

// GormDataType makes GORM migrate ID, *ID and sql.Null[ID] to text columns.
func (ID) GormDataType() string { return "string" }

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
