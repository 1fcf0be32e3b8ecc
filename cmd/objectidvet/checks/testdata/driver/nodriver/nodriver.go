package nodriver

import (
	"fixtures/other"
	"github.com/objectid/objectid"
)

func read(result other.Result) objectid.ID {
	return result.InsertedID.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; in that case, write objectid.ID\(result.InsertedID.\(bson.ObjectID\)\)$`
}
