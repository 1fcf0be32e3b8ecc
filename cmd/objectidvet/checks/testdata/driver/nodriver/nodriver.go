package nodriver

import (
	"fixtures/other"
	"github.com/objectid/objectid"
)

func read(result other.Result) objectid.ID {
	return result.InsertedID.(objectid.ID) // want `^if this value is the driver's bson.ObjectID, this assertion panics; write switch v := result.InsertedID.\(type\) { case objectid.ID: got = v; case bson.ObjectID: got = objectid.ID\(v\); default: panic\("not an ID"\) }$`
}
