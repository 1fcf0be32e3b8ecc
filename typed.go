package objectid

import (
	"database/sql/driver"
	"fmt"
	"reflect"
	"time"
	"unsafe"
)

// Of is the ID of one kind of thing, so that the compiler refuses a user's ID where
// an order's is wanted. T is only a label. Give it a name with an alias:
//
//	type UserID = objectid.Of[User]
//
// Keep the equals sign: without it, the new type has no methods. An Of[T] converts
// to and from [ID] for free, and is stored exactly as an ID is.
type Of[T any] [12]byte

// NewOf is like [New].
func NewOf[T any]() Of[T] { return Of[T](New()) }

// ParseOf is like [Parse].
func ParseOf[T any](s string) (Of[T], error) {
	id, err := Parse(s)
	return Of[T](id), err
}

// MustParseOf is like [MustParse].
func MustParseOf[T any](s string) Of[T] { return Of[T](MustParse(s)) }

// AsIDs returns the memory of ids as plain IDs, with no copy. So Fill(AsIDs(users))
// fills users, and Sort(AsIDs(users)) sorts it.
func AsIDs[T any](ids []Of[T]) []ID {
	return unsafe.Slice((*ID)(unsafe.SliceData(ids)), cap(ids))[:len(ids)]
}

// OrNull is like [ID.OrNull].
func (id Of[T]) OrNull() NullOf[T] { return NullOf[T]{id, ID(id).OrNull().Valid} }

// ID returns id without its label.
func (id Of[T]) ID() ID { return ID(id) }

// Format is like [ID.Format].
func (id Of[T]) Format(f fmt.State, verb rune) {
	if isGoSyntax(f, verb) {
		printAs(f, 's', fmt.Sprintf("objectid.Of[%v](%#v)", reflect.TypeFor[T](), ID(id)))
		return
	}
	ID(id).Format(f, verb)
}

// Timestamp is like [ID.Timestamp].
func (id Of[T]) Timestamp() time.Time { return ID(id).Timestamp() }

// Machine is like [ID.Machine].
func (id Of[T]) Machine() [3]byte { return ID(id).Machine() }

// PID is like [ID.PID].
func (id Of[T]) PID() uint16 { return ID(id).PID() }

// Counter is like [ID.Counter].
func (id Of[T]) Counter() uint32 { return ID(id).Counter() }

// IsZero is like [ID.IsZero].
func (id Of[T]) IsZero() bool { return ID(id).IsZero() }

// Compare is like [ID.Compare].
func (id Of[T]) Compare(other Of[T]) int { return ID(id).Compare(ID(other)) }

// Equal is like [ID.Equal].
func (id Of[T]) Equal(other Of[T]) bool { return id == other }

// Less is like [ID.Less].
func (id Of[T]) Less(other Of[T]) bool { return ID(id).Less(ID(other)) }

// Next is like [ID.Next].
func (id Of[T]) Next() Of[T] { return Of[T](ID(id).Next()) }

// Prev is like [ID.Prev].
func (id Of[T]) Prev() Of[T] { return Of[T](ID(id).Prev()) }

// Hex is like [ID.Hex].
func (id Of[T]) Hex() string { return ID(id).Hex() }

// String is like [ID.String].
func (id Of[T]) String() string { return ID(id).String() }

// AppendText is like [ID.AppendText].
func (id Of[T]) AppendText(b []byte) ([]byte, error) { return ID(id).AppendText(b) }

// MarshalText is like [ID.MarshalText].
func (id Of[T]) MarshalText() ([]byte, error) { return ID(id).MarshalText() }

// UnmarshalText is like [ID.UnmarshalText].
func (id *Of[T]) UnmarshalText(b []byte) error { return (*ID)(id).UnmarshalText(b) }

// UnmarshalParam is like [ID.UnmarshalParam].
func (id *Of[T]) UnmarshalParam(s string) error { return (*ID)(id).UnmarshalParam(s) }

// UnmarshalFlag is like [ID.UnmarshalFlag].
func (id *Of[T]) UnmarshalFlag(s string) error { return (*ID)(id).UnmarshalFlag(s) }

// AppendBinary is like [ID.AppendBinary].
func (id Of[T]) AppendBinary(b []byte) ([]byte, error) { return ID(id).AppendBinary(b) }

// MarshalBinary is like [ID.MarshalBinary].
func (id Of[T]) MarshalBinary() ([]byte, error) { return ID(id).MarshalBinary() }

// UnmarshalBinary is like [ID.UnmarshalBinary].
func (id *Of[T]) UnmarshalBinary(b []byte) error { return (*ID)(id).UnmarshalBinary(b) }

// ScanRedis is like [ID.ScanRedis].
func (id *Of[T]) ScanRedis(s string) error { return (*ID)(id).ScanRedis(s) }

// UnmarshalJSON is like [ID.UnmarshalJSON].
func (id *Of[T]) UnmarshalJSON(b []byte) error { return (*ID)(id).UnmarshalJSON(b) }

// Value is like [ID.Value].
func (id Of[T]) Value() (driver.Value, error) { return ID(id).Value() }

// Scan is like [ID.Scan].
func (id *Of[T]) Scan(src any) error { return (*ID)(id).Scan(src) }

// GormDataType is like [ID.GormDataType].
func (id Of[T]) GormDataType() string { return ID(id).GormDataType() }

// MarshalBSONValue is like [ID.MarshalBSONValue].
func (id Of[T]) MarshalBSONValue() (typ byte, data []byte, err error) {
	return ID(id).MarshalBSONValue()
}

// UnmarshalBSONValue is like [ID.UnmarshalBSONValue].
func (id *Of[T]) UnmarshalBSONValue(typ byte, data []byte) error {
	return (*ID)(id).UnmarshalBSONValue(typ, data)
}

// ProxyBSON is like [ID.ProxyBSON].
func (id Of[T]) ProxyBSON() (any, error) { return ID(id).ProxyBSON() }

// GetBSON is like [ID.GetBSON].
func (id Of[T]) GetBSON() (any, error) { return ID(id).GetBSON() }
