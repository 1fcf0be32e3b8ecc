package embedded

import (
	"sync"
	"time"

	"fixtures/other"
	"github.com/objectid/objectid"
)

type Plain struct { // want `^embedding objectid.ID drops Name from JSON and Name from BSON; name the field: ID objectid.ID$`
	objectid.ID `bson:"_id"`
	Name        string
}

type Typed struct { // want `embedding other.UserID drops Name`
	Name string
	other.UserID
}

type Pointer[T any] struct { // want `embedding \*objectid.NullOf\[T\] drops audit from JSON;`
	*objectid.NullOf[T]
	audit
}

type audit struct{ Author string }

var unnamed []struct { // want `embedding objectid.Binary drops Name`
	objectid.Binary
	Name string
}

type Alone struct{ objectid.ID }

type Indirect struct { // want `embedding Alone drops Name`
	Alone
	Name string
}

type Named struct {
	ID   objectid.ID
	Name string
}

type NothingToLose struct {
	objectid.ID
	sync.Mutex
	cached  string
	Skipped string `json:"-" bson:"-"`
}

type OnlyBSON struct { // want `drops Hash from BSON;`
	objectid.ID
	Hash string `json:"-" bson:"hash"`
}

type OnlyJSON struct { // want `drops Hash from JSON;`
	objectid.ID
	Hash string `json:"hash" bson:"-"`
}

type OneEach struct { // want `drops Shown from JSON and Hash from BSON;`
	objectid.NullID
	Hash  string `json:"-"`
	Shown string `bson:"-"`
}

type OwnBoth struct {
	objectid.ID
	Name string
}

func (OwnBoth) MarshalText() ([]byte, error)            { return nil, nil }
func (OwnBoth) MarshalBSONValue() (byte, []byte, error) { return 0, nil, nil }

// JSON prefers the MarshalJSON of an optional ID, and BSON prefers MarshalBSONValue.
type OwnButUnused struct { // want `drops Name from JSON and Name from BSON;`
	objectid.NullID
	Name string
}

func (OwnButUnused) MarshalText() ([]byte, error) { return nil, nil }
func (OwnButUnused) MarshalBSON() ([]byte, error) { return nil, nil }

type OwnJSON struct { // want `drops Name from BSON;`
	objectid.ID
	Name string
}

func (*OwnJSON) MarshalJSON() ([]byte, error) { return nil, nil }

type OtherMarshaler struct { // want `drops Name from BSON;`
	objectid.ID
	time.Time
	Name string
}

type TwoIDs struct {
	objectid.ID
	other.UserID
}

type Stranger struct {
	other.ID
	Name string
}
