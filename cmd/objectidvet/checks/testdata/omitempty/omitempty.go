package omitempty

import (
	"fixtures/other"
	"github.com/objectid/objectid"
)

type Wrong struct {
	Plain  objectid.ID                 `json:"plain,omitempty"`                   // want `^omitempty never leaves objectid.ID out of JSON; write json:"plain,omitempty,omitzero"$`
	Typed  other.UserID                `bson:"typed,omitempty" json:",omitempty"` // want `other.UserID`
	Null   objectid.NullID             `json:"null,omitempty,string"`             // want `objectid.NullID`
	NullOf objectid.NullOf[other.User] `json:",omitempty"`                        // want `objectid.NullOf`
	Quoted objectid.Binary             "json:\",omitempty\""                      // want `objectid.Binary`
}

type Right struct {
	Pointer  *objectid.ID  `json:",omitempty"`
	List     []objectid.ID `json:",omitempty"`
	Both     objectid.ID   `json:",omitempty,omitzero"`
	BSON     objectid.ID   `json:"id" bson:",omitempty"`
	Named    objectid.ID   `json:"omitempty"`
	Stranger other.ID      `json:",omitempty"`
	NoTag    objectid.ID
}
