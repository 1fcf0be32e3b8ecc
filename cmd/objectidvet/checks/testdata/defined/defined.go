package defined

import (
	"database/sql/driver"

	"fixtures/other"
	"github.com/objectid/objectid"
)

type User struct {
	ID     UserID
	Parent NullUserID
}

type (
	UserID     objectid.Of[User]     // want `^UserID loses the JSON, BSON and SQL encodings of objectid.Of\[User\]; write type UserID = objectid.Of\[User\]$`
	NullUserID objectid.NullOf[User] // want `write type NullUserID = objectid.NullOf\[User\]`
	FromAlias  other.UserID          // want `write type FromAlias = other.UserID`
	Key[T any] objectid.Of[T]        // want `write type Key\[T any\] = objectid.Of\[T\]$`

	Plain objectid.ID     // want `write type Plain = objectid.Of\[T\]`
	Null  objectid.NullID // want `write type Null = objectid.NullOf\[T\]`
	Raw   objectid.Binary // want `^Raw is stored in SQL as hex digits, not as 12 bytes; write type Raw = objectid.Binary$`

	WithMethod objectid.Of[User] // want `write type WithMethod struct{ objectid.Of\[User\] }`
)

func (WithMethod) Kind() string { return "user" }

type (
	Alias    = objectid.Of[User]
	Wrapper  struct{ objectid.ID }
	List     []objectid.ID
	Stranger other.ID
	OwnText  objectid.ID
	OwnValue objectid.Binary
)

func (*OwnText) MarshalText() ([]byte, error) { return nil, nil }
func (OwnValue) Value() (driver.Value, error) { return nil, nil }
