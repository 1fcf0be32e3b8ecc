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
	switch src := src.(type) {
	case string:
		return id.store(Parse(src))
	case []byte:
		return id.setRawOrHex(src)
	case nil:
		return fmt.Errorf("%w: cannot scan NULL into an ID; use objectid.NullID, *objectid.ID or sql.Null[objectid.ID]", ErrInvalid)
	case int64, float64:
		return invalid(fmt.Sprint(src), fmt.Sprintf("cannot scan a number (%T); the column must be text or binary", src))
	case driver.Valuer:
		return scanValuer(src, id.Scan)
	}
	return errCannotScan(src)
}

// GormDataType makes GORM migrate ID, *ID and sql.Null[ID] to text columns.
func (ID) GormDataType() string { return "string" }

// scanValuer gives scan the value that src would store.
func scanValuer(src driver.Valuer, scan func(any) error) error {
	value, err := driver.DefaultParameterConverter.ConvertValue(src) // NULL for a nil pointer
	if err != nil {
		return fmt.Errorf("%w: cannot scan %T: %w", ErrInvalid, src, err)
	}
	if _, again := value.(driver.Valuer); again { // database/sql lets a decimal stand for itself
		return errCannotScan(value)
	}
	return scan(value)
}

func errCannotScan(src any) error {
	return fmt.Errorf("%w: cannot scan %T, want a string or []byte", ErrInvalid, src)
}
