package objectid

import (
	"database/sql/driver"
	"errors"
	"fmt"
)

// The tags in NullID and NullOf keep libraries from treating an optional ID as two fields:
//
//	json     go-zero silently skips a field that has only other libraries' tags. The tag is
//	         empty, since with a name mapstructure would make a map of a *NullID.
//	structs  fatih/structs would make a map. It leaves a bool with the option "string" out
//	         of one, and its IsZero still reads that bool.
//	others   gin, echo and fiber would set the fields from a request.

// NullID is an optional ID. When it is not Valid, it is written as NULL in SQL, as
// null in JSON and BSON, and as nothing in text and binary.
//
// Reading any of those, or an empty string, makes it not Valid. Anything else is
// read as for an [ID], and makes it Valid: even 24 zeros.
type NullID struct {
	ID    ID   `json:"" form:"-" query:"-" uri:"-" params:"-" header:"-" reqHeader:"-" cookie:"-" schema:"-" structs:"-"`
	Valid bool `json:"" form:"-" query:"-" uri:"-" params:"-" header:"-" reqHeader:"-" cookie:"-" schema:"-" structs:",string"`
}

// String returns the digits of [ID.Hex], or "" if n is not Valid.
func (n NullID) String() string {
	if !n.Valid {
		return ""
	}
	return n.ID.Hex()
}

// Format prints what [ID.Format] does for %x and %X, or nothing if n is not Valid.
// It prints [NullID.String] for %v, %s and %q, and a Go expression for %#v.
func (n NullID) Format(f fmt.State, verb rune) {
	if showsDigits(f, verb) {
		n.formatDigits(f, verb)
		return
	}
	formatFields(f, verb, "objectid.NullID", n.ID, n.Valid)
}

func (n *NullID) formatDigits(f fmt.State, verb rune) {
	if n.Valid {
		n.ID.Format(f, verb)
		return
	}
	printAs(f, verb, "")
}

// formatFields prints an optional ID as fmt prints any struct.
func formatFields(f fmt.State, verb rune, typeName string, id fmt.Formatter, valid bool) {
	field := fmt.FormatString(f, verb)
	if isGoSyntax(f, verb) {
		_, _ = fmt.Fprintf(f, "%s{ID:"+field+", Valid:"+field+"}", typeName, id, valid)
		return
	}
	_, _ = fmt.Fprintf(f, "{"+field+" "+field+"}", id, valid)
}

// IsZero reports whether n is not Valid. So the tags omitzero in JSON and omitempty
// in BSON leave it out.
func (n NullID) IsZero() bool { return !n.Valid }

// MarshalText is like [ID.MarshalText], or returns empty text.
func (n NullID) MarshalText() ([]byte, error) {
	if !n.Valid {
		return []byte{}, nil
	}
	return n.ID.MarshalText()
}

// UnmarshalText is like [ID.UnmarshalText], but empty input makes n not Valid.
func (n *NullID) UnmarshalText(b []byte) error {
	if len(b) == 0 {
		return n.setNull()
	}
	return n.setValid(n.ID.UnmarshalText(b))
}

// UnmarshalParam is like [ID.UnmarshalParam], but empty input makes n not Valid.
func (n *NullID) UnmarshalParam(s string) error {
	if s == "" {
		return n.setNull()
	}
	return n.setValid(n.ID.UnmarshalParam(s))
}

// UnmarshalFlag reads what [NullID.UnmarshalParam] does. jessevdk/go-flags calls it.
func (n *NullID) UnmarshalFlag(s string) error { return n.UnmarshalParam(s) }

// Bind reads what [NullID.UnmarshalParam] does. Servers made by oapi-codegen call it.
func (n *NullID) Bind(s string) error { return n.UnmarshalParam(s) }

// MarshalBinary is like [ID.MarshalBinary], or returns no bytes.
func (n NullID) MarshalBinary() ([]byte, error) {
	if !n.Valid {
		return []byte{}, nil
	}
	return n.ID.MarshalBinary()
}

// UnmarshalBinary is like [ID.UnmarshalBinary], but empty input makes n not Valid.
func (n *NullID) UnmarshalBinary(b []byte) error {
	if len(b) == 0 {
		return n.setNull()
	}
	return n.setValid(n.ID.UnmarshalBinary(b))
}

// ScanRedis is like [ID.ScanRedis], but empty input makes n not Valid.
func (n *NullID) ScanRedis(s string) error {
	if s == "" {
		return n.setNull()
	}
	return n.setValid(n.ID.ScanRedis(s))
}

// MarshalJSON returns a string of 24 hex digits, or null.
func (n NullID) MarshalJSON() ([]byte, error) {
	if !n.Valid {
		return []byte(jsonNull), nil
	}
	quoted := new([quotedLen]byte)
	n.ID.putQuotedHex(quoted)
	return quoted[:], nil
}

// UnmarshalJSON is like [ID.UnmarshalJSON], but null or "" makes n not Valid.
func (n *NullID) UnmarshalJSON(b []byte) error {
	if !looksUsual(b) && isEmptyJSON(b) {
		return n.setNull()
	}
	return n.setValid(n.ID.UnmarshalJSON(b))
}

// UnmarshalYAML reads what [NullID.UnmarshalText] does, and refuses a map.
func (n *NullID) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(n, unmarshal) }

// Value stores n in SQL as 24 hex digits, or as NULL.
func (n NullID) Value() (driver.Value, error) {
	if !n.Valid {
		return nil, nil
	}
	return n.ID.Value()
}

// Scan is like [ID.Scan], but NULL or an empty value makes n not Valid.
func (n *NullID) Scan(src any) error {
	var isNull bool
	switch src := src.(type) {
	case nil:
		isNull = true
	case string:
		isNull = src == ""
	case []byte:
		isNull = len(src) == 0
	case driver.Valuer:
		return scanValuer(src, n.Scan)
	}
	if isNull {
		return n.setNull()
	}
	return n.setValid(n.ID.Scan(src))
}

// GormDataType makes GORM migrate a NullID to a text column.
func (n NullID) GormDataType() string { return n.ID.GormDataType() }

// MarshalBSONValue stores n in BSON as an ObjectId, or as null.
func (n NullID) MarshalBSONValue() (typ byte, data []byte, err error) {
	if !n.Valid {
		return bsonNull, nil, nil
	}
	return n.ID.MarshalBSONValue()
}

// UnmarshalBSONValue is like [ID.UnmarshalBSONValue], but null, undefined or "" makes n not Valid.
func (n *NullID) UnmarshalBSONValue(typ byte, data []byte) error {
	if (typ == bsonNull || typ == bsonUndefined) && len(data) == 0 || typ == bsonString && string(data) == bsonEmptyString {
		return n.setNull()
	}
	return n.setValid(n.ID.UnmarshalBSONValue(typ, data))
}

// ProxyBSON is like [ID.ProxyBSON].
func (NullID) ProxyBSON() (any, error) {
	return nil, errors.New("objectid: MongoDB driver v1 would store this optional ID as a document, not as an ObjectId: " + driverV1Cure)
}

// GetBSON is like [ID.GetBSON].
func (n NullID) GetBSON() (any, error) { return n.ID.GetBSON() }

func (n *NullID) setNull() error {
	*n = NullID{}
	return nil
}

// setValid takes the result of decoding into n.ID, which a failure leaves alone.
func (n *NullID) setValid(err error) error {
	if err == nil {
		n.Valid = true
	}
	return err
}
