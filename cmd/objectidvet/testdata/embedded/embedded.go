package embedded

import (
	"sync"
	"time"

	"fixtures/other"
	"github.com/objectid/objectid"
)

type Plain struct { // want `^embedding objectid.ID drops Name from JSON and BSON; name the field: ID objectid.ID$`
	objectid.ID `bson:"_id"`
	Name        string
}

type Typed struct { // want `embedding other.UserID drops Name`
	Name string
	other.UserID
}

type Pointer[T any] struct { // want `embedding \*objectid.NullOf\[T\] drops audit`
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
	Skipped string `json:"-"`
}

type OwnJSON struct {
	objectid.ID
	Name string
}

func (*OwnJSON) MarshalJSON() ([]byte, error) { return nil, nil }

type OtherMarshaler struct {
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
