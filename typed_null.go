package objectid

import (
	"database/sql/driver"
	"fmt"
	"reflect"
	"unsafe"
)

// NullOf is an optional [Of]. It follows the rules of [NullID], and is stored exactly
// as a NullID is.
type NullOf[T any] struct {
	ID    Of[T] `json:"" form:"-" query:"-" uri:"-" params:"-" header:"-" reqHeader:"-" cookie:"-" schema:"-" structs:"-"`
	Valid bool  `json:"" form:"-" query:"-" uri:"-" params:"-" header:"-" reqHeader:"-" cookie:"-" schema:"-" structs:",string"`
}

// plain returns n's memory as a NullID, which has the same layout.
func (n *NullOf[T]) plain() *NullID { return (*NullID)(unsafe.Pointer(n)) }

// String is like [NullID.String].
func (n NullOf[T]) String() string { return n.plain().String() }

// Format is like [NullID.Format].
func (n NullOf[T]) Format(f fmt.State, verb rune) {
	if showsDigits(f, verb) {
		n.plain().formatDigits(f, verb)
		return
	}
	formatFields(f, verb, reflect.TypeOf(n).String(), n.ID, n.Valid)
}

// IsZero is like [NullID.IsZero].
func (n NullOf[T]) IsZero() bool { return n.plain().IsZero() }

// MarshalText is like [NullID.MarshalText].
func (n NullOf[T]) MarshalText() ([]byte, error) { return n.plain().MarshalText() }

// UnmarshalText is like [NullID.UnmarshalText].
func (n *NullOf[T]) UnmarshalText(b []byte) error { return n.plain().UnmarshalText(b) }

// UnmarshalParam is like [NullID.UnmarshalParam].
func (n *NullOf[T]) UnmarshalParam(s string) error { return n.plain().UnmarshalParam(s) }

// UnmarshalFlag is like [NullID.UnmarshalFlag].
func (n *NullOf[T]) UnmarshalFlag(s string) error { return n.plain().UnmarshalFlag(s) }

// Bind is like [NullID.Bind].
func (n *NullOf[T]) Bind(s string) error { return n.plain().Bind(s) }

// MarshalBinary is like [NullID.MarshalBinary].
func (n NullOf[T]) MarshalBinary() ([]byte, error) { return n.plain().MarshalBinary() }

// UnmarshalBinary is like [NullID.UnmarshalBinary].
func (n *NullOf[T]) UnmarshalBinary(b []byte) error { return n.plain().UnmarshalBinary(b) }

// ScanRedis is like [NullID.ScanRedis].
func (n *NullOf[T]) ScanRedis(s string) error { return n.plain().ScanRedis(s) }

// MarshalJSON is like [NullID.MarshalJSON].
func (n NullOf[T]) MarshalJSON() ([]byte, error) { return n.plain().MarshalJSON() }

// UnmarshalJSON is like [NullID.UnmarshalJSON].
func (n *NullOf[T]) UnmarshalJSON(b []byte) error { return n.plain().UnmarshalJSON(b) }

// UnmarshalYAML is like [NullID.UnmarshalYAML].
func (n *NullOf[T]) UnmarshalYAML(unmarshal func(any) error) error {
	return n.plain().UnmarshalYAML(unmarshal)
}

// Value is like [NullID.Value].
func (n NullOf[T]) Value() (driver.Value, error) { return n.plain().Value() }

// Scan is like [NullID.Scan].
func (n *NullOf[T]) Scan(src any) error { return n.plain().Scan(src) }

// GormDataType is like [NullID.GormDataType].
func (n NullOf[T]) GormDataType() string { return n.plain().GormDataType() }

// MarshalBSONValue is like [NullID.MarshalBSONValue].
func (n NullOf[T]) MarshalBSONValue() (typ byte, data []byte, err error) {
	return n.plain().MarshalBSONValue()
}

// UnmarshalBSONValue is like [NullID.UnmarshalBSONValue].
func (n *NullOf[T]) UnmarshalBSONValue(typ byte, data []byte) error {
	return n.plain().UnmarshalBSONValue(typ, data)
}

// ProxyBSON is like [NullID.ProxyBSON].
func (n NullOf[T]) ProxyBSON() (any, error) { return n.plain().ProxyBSON() }

// GetBSON is like [NullID.GetBSON].
func (n NullOf[T]) GetBSON() (any, error) { return n.plain().GetBSON() }
