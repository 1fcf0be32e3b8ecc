package nodriver

import (
	"fixtures/other"
	"github.com/objectid/objectid"
)

func read(result other.Result) objectid.ID {
	return result.InsertedID.(objectid.ID) // want `bson.ObjectID, .*panics`
}
